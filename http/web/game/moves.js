// The move list.

import { h, patch, reveal } from "../lib/dom.js";
import { durationText, moveText } from "../lib/words.js";

/** @typedef {import("./state.js").GameState} GameState */

/** @param {GameState} state @param {number} ply */
function moveButton({ record, judgements }, ply) {
  const { elapsedMs, note } = record.replay.moves[ply - 1];
  const { side, moveNumber } = record.scenes[ply - 1].position;
  const wasRefused = record.replay.rejected.some((refusal) => refusal.ply === ply);
  const wasInterrupted = record.replay.interruptions.some((interruption) => interruption.ply === ply);
  const mark = (/** @type {string} */ sign, /** @type {string} */ meaning) =>
    h("b", { role: "img", "aria-label": meaning, title: meaning }, sign);
  return [
    (side === "attackers" || ply === 1) && h("span.count", moveNumber),
    h(
      "button",
      { type: "button", class: side, tabindex: -1, "data-ply": ply },
      moveText(record.scenes[ply]),
      judgements[ply - 1]?.blunder && mark("??", "Blunder"),
      wasRefused && mark("⊘", "A move was refused after this one"),
      wasInterrupted && mark("‖", "The server was interrupted after this move"),
      h("small", note !== null && h("span", { title: note }, "✎ "), durationText(elapsedMs)),
    ),
  ];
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
    if (drawn[0] !== state.record || drawn[1] !== state.judgements) {
      drawn = [state.record, state.judgements];
      patch(
        element,
        state.lastPly
          ? state.record.replay.moves.map((_, i) => moveButton(state, i + 1))
          : h("p.empty", "No moves yet."),
      );
    }
    const current = element.querySelector(`[data-ply="${state.ply}"]`);
    current?.setAttribute("aria-current", "step");
    if (revealedPly !== state.ply) reveal(element, current ?? element.children[0]);
    revealedPly = state.ply;
  }
  return { element, draw };
}
