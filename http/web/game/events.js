// The game's raw events, with those of the ply that is shown picked out.

import { h, patch, reveal } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

/** @param {LogEvent[]} events */
function rowsOf(events) {
  let ply = 0;
  return events.map(({ seq, type, ...fields }) => {
    if (type === "MovePlayed") ply += 1;
    return h("li", { "data-ply": ply }, h("b", `${seq} ${type}`), " ", JSON.stringify(fields));
  });
}

/** @param {import("./state.js").GameState} state */
export function eventsPanel(state) {
  const list = h("ol", { tabindex: 0, "aria-label": "Events" });
  const element = h(
    "details.card.events",
    { open: recall("eventsOpen", false), ontoggle },
    h("summary", "Events"),
    list,
  );
  list.addEventListener("click", ({ target }) => {
    const ply = /** @type {Element} */ (target).closest("li")?.dataset.ply;
    if (ply && getSelection()?.isCollapsed) state.goTo(Number(ply));
  });
  /** @type {LogEvent[]} */
  let drawn = [];
  let revealedPly = 0;

  function ontoggle() {
    remember("eventsOpen", element.open);
    draw();
  }

  function draw() {
    if (!element.open) return;
    for (const row of list.querySelectorAll("[aria-current]")) row.removeAttribute("aria-current");
    if (drawn !== state.record.events) patch(list, rowsOf(state.record.events));
    drawn = state.record.events;
    const current = list.querySelectorAll(`[data-ply="${state.ply}"]`);
    for (const row of current) row.setAttribute("aria-current", "step");
    if (revealedPly === state.ply || !current.length) return;
    reveal(list, current[0]);
    revealedPly = state.ply;
  }
  return { element, draw };
}
