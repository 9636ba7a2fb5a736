// The standings with their error bars, and the progress of an SPRT.

import { h, svg } from "../lib/dom.js";
import { playerLink } from "../lib/links.js";
import { counted, grouped, signed } from "../lib/words.js";
import { TALLY_COLUMNS, table } from "../parts/table.js";

/** Where a value lies between two ends, kept just inside them. @param {number} value @param {number} low @param {number} high */
const placeBetween = (value, low, high) =>
  `${(4 + 92 * Math.min(1, Math.max(0, (value - low) / (high - low)))).toFixed(1)}%`;

/** @param {Entrant} entrant @param {number} reach The Elo at each end of the scale. */
function errorBar({ eloDiff, eloError }, reach) {
  if (eloDiff === null) return null;
  const x = (/** @type {number} */ elo) => placeBetween(elo, -reach, reach);
  return svg(
    "svg.error-bar",
    { "aria-hidden": "true" },
    svg("line.zero", { x1: "50%", x2: "50%", y2: "100%" }),
    eloError !== null &&
      svg("line.interval", { x1: x(eloDiff - eloError), x2: x(eloDiff + eloError), y1: "50%", y2: "50%" }),
    svg("circle", { cx: x(eloDiff), cy: "50%", r: 4 }),
  );
}

/** @param {Rating} rating */
const eloText = ({ eloDiff, eloError }) =>
  eloDiff === null ? "–" : [signed(eloDiff), eloError !== null && h("small.muted", ` ±${Math.round(eloError)}`)];

/** @type {import("../parts/table.js").Column<Entrant>} */
const AGAINST_FIRST = ["Over the first", ({ againstFirst }) => (againstFirst ? eloText(againstFirst) : "–"), "number"];

/** @param {Tournament} tournament */
export function standingsTable({ standings, format }) {
  const reach = Math.max(1, ...standings.map(({ eloDiff, eloError }) => Math.abs(eloDiff ?? 0) + (eloError ?? 0)));
  return table(
    standings,
    [
      ["#", ({ rank }) => rank, "rank"],
      [
        "Player",
        ({ displayName, withdrawn }) => [playerLink(displayName), withdrawn && [" ", h("span.badge", "withdrawn")]],
      ],
      ["Points", ({ points }) => h("b", grouped(points)), "number"],
      ...TALLY_COLUMNS,
      ["Elo", eloText, "number"],
      ["95%", (entrant) => errorBar(entrant, reach), "bar"],
      [
        h("abbr", { title: "Likelihood of superiority" }, "LOS"),
        ({ los }) => (los === null ? "–" : `${(100 * los).toFixed(1)}%`),
        "number wide",
      ],
      ...(format === "gauntlet" ? [AGAINST_FIRST] : []),
    ],
    "Nobody has joined yet.",
  );
}

/** @param {Sprt} sprt */
export function sprtProgress({ candidate, baseline, model, elo0, elo1, llr, lowerBound, upperBound, pairs, result }) {
  const x = (/** @type {number} */ value) => placeBetween(value, lowerBound, upperBound);
  const state = result ? `${result} is accepted` : "Undecided";
  const unit = model === "normalized" ? "normalised Elo" : "Elo";
  const player = (/** @type {string | null} */ name, /** @type {string} */ missing) =>
    name === null ? missing : h("bdi", name);
  return h(
    "figure.sprt",
    h("p", player(candidate, "The first to join"), " is tested against ", player(baseline, "the other entrant"), "."),
    h("p", h("b", state), ` after ${counted(pairs, "pair")}, with a log-likelihood ratio of ${signed(llr, 2)}.`),
    svg(
      "svg",
      { "aria-hidden": "true" },
      svg("line.track", { x1: x(lowerBound), x2: x(upperBound), y1: "50%", y2: "50%" }),
      svg("line.interval", { x1: x(0), x2: x(llr), y1: "50%", y2: "50%" }),
      svg("line.zero", { x1: x(0), x2: x(0), y2: "100%" }),
      svg("circle", { cx: x(llr), cy: "50%", r: 8 }),
    ),
    h(
      "figcaption",
      h("span", `H0, ${signed(elo0, 1)} ${unit}, at ${signed(lowerBound, 2)}`),
      h("span", `H1, ${signed(elo1, 1)} ${unit}, at ${signed(upperBound, 2)}`),
    ),
  );
}
