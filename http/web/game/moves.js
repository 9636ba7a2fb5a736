// The move list.

import { h, patch, reveal } from "../lib/dom.js";
import { otherSide } from "../lib/position.js";
import { durationText, moveText } from "../lib/words.js";

/** @typedef {import("./state.js").GameState} GameState */

/** @typedef {{ ply: number, side: Side, moveNumber: number, kind: "move" | "aside", words: Child }} Cell A press leads to `ply`. */

/** @param {string} sign @param {string} meaning */
const mark = (sign, meaning) => h("b", { role: "img", "aria-label": meaning, title: meaning }, sign);

/** The move that made this ply. @param {GameState} state @param {number} ply @returns {Cell} */
function moveCell({ record, judgements, turningPly }, ply) {
  const { elapsedMs, note } = record.replay.moves[ply - 1];
  const { side, moveNumber } = record.scenes[ply - 1].position;
  const words = [
    moveText(record.scenes[ply]),
    judgements[ply - 1]?.blunder && mark("??", "Blunder"),
    ply === turningPly && mark("◉", "The game turned on this move"),
    h("small", note !== null && h("span", { title: note }, "✎ "), durationText(elapsedMs)),
  ];
  return { ply, side, moveNumber, kind: "move", words };
}

/** What happened while this ply's position stood, each under the side that it befell. @param {GameRecord} record @param {number} ply */
function asideCells({ replay, scenes }, ply) {
  const { side: toMove, moveNumber } = scenes[ply].position;
  /** @param {Side} side @param {string} words @returns {Cell} */
  const cell = (side, words) => ({ ply, side, moveNumber, kind: "aside", words });
  const refusals = [otherSide(toMove), toMove].flatMap((side) => {
    const count = replay.rejected.filter((refusal) => refusal.ply === ply && refusal.side === side).length;
    return count ? [cell(side, `⊘ ${count} refused`)] : [];
  });
  const wasInterrupted = replay.interruptions.some((interruption) => interruption.ply === ply);
  return wasInterrupted ? [...refusals, cell(toMove, "‖ interrupted")] : refusals;
}

/** The attackers have the left column and the defenders the right. @param {GameState} state */
function rows(state) {
  const cells = state.record.scenes.flatMap((_, ply) => [
    ...(ply > 0 ? [moveCell(state, ply)] : []),
    ...asideCells(state.record, ply),
  ]);
  if (!cells.length) return h("p.empty", "No moves yet.");
  return cells.map(({ ply, side, moveNumber, kind, words }, i) => [
    (side === "attackers" || cells[i - 1]?.side !== "attackers") && h("span.count", moveNumber),
    h("button", { type: "button", class: `${kind} ${side}`, tabindex: -1, "data-ply": ply }, words),
  ]);
}

/** @param {GameState} state */
export function movesPanel(state) {
  const element = h("div.card.moves", { role: "group", "aria-label": "Moves", tabindex: 0 });
  element.addEventListener("click", ({ target }) => {
    const ply = /** @type {Element} */ (target).closest("button")?.dataset.ply;
    if (ply) state.goTo(Number(ply));
  });
  /** @type {unknown[]} */
  let drawn = [];
  let revealedPly = 0;

  function draw() {
    element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (drawn[0] !== state.record || drawn[1] !== state.judgements || drawn[2] !== state.turningPly) {
      drawn = [state.record, state.judgements, state.turningPly];
      patch(element, rows(state));
    }
    const current = element.querySelector(`[data-ply="${state.ply}"]`);
    current?.setAttribute("aria-current", "step");
    if (revealedPly !== state.ply) reveal(element, current ?? element.children[0]);
    revealedPly = state.ply;
  }
  return { element, draw };
}
