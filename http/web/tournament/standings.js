// The standings with their error bars, and the progress of an SPRT.

import { h, svg } from "../lib/dom.js";
import { playerLink } from "../lib/links.js";
import { counted, durationText, grouped, signed } from "../lib/words.js";
import { TALLY_COLUMNS, table } from "../parts/table.js";

/** Where a value lies between two ends, kept just inside them. @param {number} value @param {number} low @param {number} high */
const placeBetween = (value, low, high) =>
  `${(4 + 92 * Math.min(1, Math.max(0, (value - low) / (high - low)))).toFixed(1)}%`;

/** On a scale from `low` to `high` Elo. @param {Entrant} entrant @param {number} low @param {number} high */
export function errorBar({ eloDiff, eloError }, low, high) {
  if (eloDiff === null) return null;
  const x = (/** @type {number} */ elo) => placeBetween(elo, low, high);
  return svg(
    "svg.error-bar",
    { "aria-hidden": "true" },
    low === -high && svg("line.zero", { x1: "50%", x2: "50%", y2: "100%" }),
    eloError !== null &&
      svg("line.interval", { x1: x(eloDiff - eloError), x2: x(eloDiff + eloError), y1: "50%", y2: "50%" }),
    svg("circle", { cx: x(eloDiff), cy: "50%", r: 4 }),
  );
}

/** @param {Rating} rating */
export const eloText = ({ eloDiff, eloError }) =>
  eloDiff === null ? "–" : [signed(eloDiff), eloError !== null && h("small.muted", ` ±${Math.round(eloError)}`)];

/** @type {import("../parts/table.js").Column<Entrant>} */
const AGAINST_FIRST = ["Over the first", ({ againstFirst }) => (againstFirst ? eloText(againstFirst) : "–"), "number"];

/** @type {import("../parts/table.js").Column<Entrant>} */
const BYES = ["Byes", ({ byes }) => byes, "number"];

/** @type {Record<string, string>} */
const TIE_BREAKS = { headToHead: "Head to head", sonnebornBerger: "Sonneborn–Berger", buchholz: "Buchholz" };

/** @param {Entrant[]} standings */
export const byPlace = (standings) => [...standings].sort((one, other) => one.place - other.place);

/** @param {Entrant} entrant @param {boolean} isWaiting Whether play is yet to start, or to go on. */
function badgeOf({ withdrawn, connected }, isWaiting) {
  if (withdrawn) return [" ", h("span.badge", "withdrawn")];
  return isWaiting && [" ", connected ? h("span.badge.open", "connected") : h("span.badge", "not connected")];
}

/** @param {Tournament} tournament */
export function gradingTable({ standings, tieBreakOrder }) {
  /** @type {import("../parts/table.js").Column<Entrant>[]} */
  const tieBreaks = tieBreakOrder.map((name) => [
    TIE_BREAKS[name] ?? name,
    (entrant) => entrant.tieBreaks[name] ?? "–",
    "number",
  ]);
  return [
    table(byPlace(standings), [
      ["#", ({ place }) => place, "rank"],
      ["Player", ({ displayName }) => playerLink(displayName)],
      ...tieBreaks,
      ["Timeouts", ({ timeouts }) => timeouts, "number"],
      ["Forfeits", ({ forfeits }) => forfeits, "number"],
      ["Refused moves", ({ refusedMoves }) => refusedMoves, "number"],
      ["Thinking time", ({ thinkingMs }) => (thinkingMs === null ? "–" : durationText(thinkingMs)), "number unbroken"],
    ]),
    h(
      "p.muted",
      "Equal points are placed by the tie-breaks, from left to right. Of two entrants who are both absent, neither wins a game unplayed.",
    ),
  ];
}

/** @param {Tournament} tournament */
export function standingsTable({ standings, format, status, paused }) {
  const reach = Math.max(1, ...standings.map(({ eloDiff, eloError }) => Math.abs(eloDiff ?? 0) + (eloError ?? 0)));
  return table(
    byPlace(standings),
    [
      ["#", ({ place }) => place, "rank"],
      ["Player", (entrant) => [playerLink(entrant.displayName), badgeOf(entrant, status === "open" || paused)]],
      ["Points", ({ points }) => h("b", grouped(points)), "number"],
      ...TALLY_COLUMNS,
      ...(format === "swiss" ? [BYES] : []),
      ["Elo", eloText, "number"],
      ["95%", (entrant) => errorBar(entrant, -reach, reach), "bar"],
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
    result &&
      h(
        "p",
        h(
          "b",
          player(candidate, ""),
          result === "H1" ? ` gains more than ${elo0} ${unit} over ` : ` gains less than ${elo1} ${unit} over `,
          player(baseline, ""),
          ".",
        ),
      ),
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
