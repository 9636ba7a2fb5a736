// What the report's panels share.

import { h, svg } from "../lib/dom.js";
import { gameAddress } from "../lib/links.js";

const EXAMPLES_SHOWN = 3;

/** @param {GamePly} at */
export const plyLink = ({ gameId, ply }) =>
  h(
    "a.unbroken",
    { href: gameAddress(gameId, ply), "aria-label": `Game ${gameId} at ply ${ply}` },
    `#${gameId}:${ply}`,
  );

/** @param {{examples: GamePly[]}} row */
export const exampleLinks = ({ examples }) => h("span.examples", examples.slice(0, EXAMPLES_SHOWN).map(plyLink));

/** Rounding never makes a share look like all or nothing. @param {number} share */
export const percent = (share) =>
  `${share > 0 && share < 1 ? Math.min(Math.max(Math.round(100 * share), 1), 99) : 100 * share}%`;

/** A dot with its error bar, on a scale from none to all. @param {GameGroup} group */
export function errorBar({ share, low, high }) {
  const at = (/** @type {number} */ part) => `${100 * part}%`;
  return svg(
    "svg.plot",
    { role: "img", "aria-label": `${percent(share)}, and likely from ${percent(low)} to ${percent(high)}` },
    svg("title", `${percent(low)} to ${percent(high)}`),
    svg("line.scale", { x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
    svg("line.scale", { x1: "50%", x2: "50%", y1: 0, y2: "100%" }),
    svg("line.range", { x1: at(low), x2: at(high), y1: "50%", y2: "50%" }),
    svg("circle", { cx: at(share), cy: "50%", r: 4.5 }),
  );
}

/** @param {number} value @param {number} largest */
export const bar = (value, largest) =>
  svg(
    "svg.plot",
    { "aria-hidden": "true" },
    svg("rect", { y: "20%", height: "60%", width: `${largest && (100 * value) / largest}%` }),
  );

/** @param {string} title @param {...Child} content */
export const panel = (title, ...content) => h("section", h("h3", title), content);
