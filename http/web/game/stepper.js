// The buttons, the slider and the keys that choose a ply.

import { h, svg } from "../lib/dom.js";

/** @param {import("./state.js").GameState} state @param {AbortSignal} signal */
export function stepperPanel(state, signal) {
  /** @type {Record<string, () => void>} */
  const keys = {
    Home: () => state.goTo(0),
    ArrowLeft: () => state.step(-1),
    ArrowRight: () => state.step(1),
    End: () => state.goTo(Infinity),
  };
  /** @param {string} label @param {string} key @param {string} d */
  const button = (label, key, d) =>
    h(
      "button.plain",
      { type: "button", "aria-label": label, title: label, onclick: keys[key] },
      svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d })),
    );
  const slider = h("input", { type: "range", min: 0, "aria-label": "Ply" });
  slider.addEventListener("input", () => state.goTo(slider.valueAsNumber));

  addEventListener(
    "keydown",
    (event) => {
      if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || !(event.key in keys)) return;
      event.preventDefault();
      keys[event.key]();
    },
    { signal },
  );

  const element = h(
    "div.stepper",
    button("To the start", "Home", "M3 3h2v10H3zm10 0v10L6 8z"),
    button("One ply back", "ArrowLeft", "M11 3v10L4 8z"),
    slider,
    button("One ply on", "ArrowRight", "M5 3v10l7-5z"),
    button("To the end", "End", "M11 3h2v10h-2zM3 3v10l7-5z"),
  );
  function draw() {
    slider.max = String(state.lastPly);
    slider.valueAsNumber = state.ply;
  }
  return { element, draw };
}
