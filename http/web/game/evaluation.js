// The graph of the house's scores. The attackers' part is dark, like their pieces.

import { h, patch, svg } from "../lib/dom.js";
import { counted, moveText, signed } from "../lib/words.js";
import { isOver } from "./record.js";

/** @typedef {import("./state.js").GameState} GameState */

/** In cp: where the scale turns from linear to logarithmic, how far from even it always reaches, and its end. */
const [LINEAR_UP_TO, LEAST_REACH, FORCED_WIN] = [200, 100, 7000];
const TICKS = [-FORCED_WIN, -2000, -500, 0, 500, 2000, FORCED_WIN];
const MARGIN_PERCENT = 9;

/** @param {Score} score */
const plotted = ({ cp = 0, mate }) =>
  mate === undefined ? Math.max(-FORCED_WIN, Math.min(FORCED_WIN, cp)) : Math.sign(mate) * FORCED_WIN;

/**
 * A symmetric log scale, fitted to the game, since in many one side leads throughout. It gives percent from the top.
 * @param {number[]} values
 */
function scaleFor(values) {
  const height = (/** @type {number} */ value) => Math.asinh(value / LINEAR_UP_TO);
  const [least, most] = [Math.min(-LEAST_REACH, ...values), Math.max(LEAST_REACH, ...values)];
  const percentEach = (100 - 2 * MARGIN_PERCENT) / (height(most) - height(least));
  return {
    y: (/** @type {number} */ value) => MARGIN_PERCENT + (height(most) - height(value)) * percentEach,
    ticks: TICKS.filter((tick) => tick >= least && tick <= most),
  };
}

/** @param {number} tick */
const tickText = (tick) => (Math.abs(tick) === FORCED_WIN ? "#" : signed(tick / 100));

/** @param {GameState} state @param {number} blunders */
function summary(state, blunders) {
  const { judgements, lastPly, turningPly, record } = state;
  if (judgements.length < lastPly) return `Analysing: ${judgements.length} of ${lastPly}…`;
  const count = `${counted(blunders, "blunder")}.`;
  if (turningPly === null) return `${count} Higher is better for the attackers.`;
  const move = `${record.scenes[turningPly - 1].position.moveNumber}. ${moveText(record.scenes[turningPly])}`;
  return [
    h("b.loss", { "aria-hidden": "true" }, "◉ "),
    "The game turned on ",
    h("button.link", { type: "button", onclick: () => state.goTo(turningPly) }, move),
    ". ",
    blunders > 0 && count,
  ];
}

/** @param {GameState} state */
export function evaluationPanel(state) {
  const axis = svg("svg.axis", { "aria-hidden": "true" });
  const graph = h("div.graph", { role: "img", title: "Higher is better for the attackers" });
  const caption = h("figcaption");
  const element = h("figure.evaluation", axis, graph, caption);

  /** @param {PointerEvent} event */
  function seek(event) {
    const { left, width } = graph.getBoundingClientRect();
    if (event.buttons === 1) state.goTo(Math.round(((event.clientX - left) / width) * state.lastPly));
  }
  graph.addEventListener("pointerdown", seek);
  graph.addEventListener("pointermove", seek);

  function draw() {
    const { judgements, lastPly, turningPly } = state;
    element.hidden = !isOver(state.record) || lastPly === 0;
    if (element.hidden) return;
    const values = judgements.length
      ? [judgements[0].bestScore, ...judgements.map(({ score }) => score)].map(plotted)
      : [0];
    const { y, ticks } = scaleFor(values);
    const blunders = judgements.flatMap(({ blunder }, i) => (blunder ? [i + 1] : []));
    const x = (/** @type {number} */ ply) => `${(100 * ply) / lastPly}%`;
    const at = (/** @type {number} */ ply) => ({ cx: x(ply), cy: `${y(values[ply])}%` });
    const curve = `M0 100${values.map((value, ply) => `L${ply} ${y(value).toFixed(1)}`).join("")}`;
    patch(
      axis,
      ticks.map((tick) => svg("text", { x: "100%", y: `${y(tick)}%` }, tickText(tick))),
    );
    patch(
      graph,
      svg(
        "svg",
        { viewBox: `0 0 ${lastPly} 100`, preserveAspectRatio: "none" },
        svg("rect.defenders", { width: judgements.length, height: 100 }),
        svg("path.attackers", { d: `${curve}V100z` }),
      ),
      svg(
        "svg",
        svg("line.even", { x2: "100%", y1: `${y(0)}%`, y2: `${y(0)}%` }),
        svg("line.cursor", { x1: x(state.ply), x2: x(state.ply), y2: "100%" }),
        blunders.map((ply) => svg("circle.blunder", at(ply), { r: 3.5 })),
        turningPly !== null && svg("circle.turning-point", at(turningPly), { r: 6.5 }),
      ),
    );
    graph.ariaLabel = `Evaluation graph. Plies with blunders: ${blunders.join(", ") || "none"}.`;
    patch(caption, summary(state, blunders.length));
  }
  return { element, draw };
}
