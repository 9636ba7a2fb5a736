// The graph of the house's scores. The attackers' share is dark, like their pieces.

import { h, patch, svg } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { isOver } from "./record.js";

/** As the engine's `kScoreUnit`. */
const SCORE_UNIT = 400;

/** The attackers' expected share of the game's point, in percent. @param {Score} score */
function shareOf({ cp = 0, mate }) {
  const lead = mate === undefined ? cp / Math.hypot(SCORE_UNIT, cp) : Math.sign(mate);
  return 50 + 48 * lead;
}

/** @param {import("./state.js").GameState} state */
export function evaluationPanel(state) {
  const graph = h("div.graph", { role: "img" });
  const caption = h("figcaption");
  const element = h("figure.evaluation", graph, caption);

  /** @param {PointerEvent} event */
  function seek(event) {
    const { left, width } = graph.getBoundingClientRect();
    if (event.buttons === 1) state.goTo(Math.round(((event.clientX - left) / width) * state.lastPly));
  }
  graph.addEventListener("pointerdown", seek);
  graph.addEventListener("pointermove", seek);

  function draw() {
    const { judgements, lastPly } = state;
    element.hidden = !isOver(state.record) || lastPly === 0;
    if (element.hidden) return;
    const shares = judgements.length
      ? [judgements[0].bestScore, ...judgements.map(({ score }) => score)].map(shareOf)
      : [50];
    const blunders = judgements.flatMap(({ blunder }, i) => (blunder ? [i + 1] : []));
    const x = (/** @type {number} */ ply) => `${(100 * ply) / lastPly}%`;
    const curve = `M0 0${shares.map((share, ply) => `L${ply} ${share.toFixed(1)}`).join("")}`;
    patch(
      graph,
      svg(
        "svg",
        { viewBox: `0 0 ${lastPly} 100`, preserveAspectRatio: "none" },
        svg("rect.defenders", { width: judgements.length, height: 100 }),
        svg("path.attackers", { d: `${curve}V0z` }),
      ),
      svg(
        "svg",
        svg("line.even", { x2: "100%", y1: "50%", y2: "50%" }),
        svg("line.cursor", { x1: x(state.ply), x2: x(state.ply), y2: "100%" }),
        blunders.map((ply) => svg("circle.blunder", { cx: x(ply), cy: `${shares[ply]}%`, r: 3.5 })),
      ),
    );
    graph.ariaLabel = `Evaluation graph. Plies with blunders: ${blunders.join(", ") || "none"}.`;
    const isDone = judgements.length === lastPly;
    patch(
      caption,
      isDone
        ? `${counted(blunders.length, "blunder")}. Dark is the attackers' share.`
        : `Analysing: ${judgements.length} of ${lastPly}…`,
    );
  }
  return { element, draw };
}
