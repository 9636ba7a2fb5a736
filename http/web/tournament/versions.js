// One bot's ratings on a ladder, from version to version.

import { h, svg } from "../lib/dom.js";
import { dateText } from "../lib/words.js";

const MOST_LABELLED = 6;
const LONGEST_LABEL = 10;

/** The end of a label tells versions apart. @param {string | null} version */
function shortened(version) {
  const characters = [...(version ?? "–")];
  return characters.length > LONGEST_LABEL ? `…${characters.slice(1 - LONGEST_LABEL).join("")}` : characters.join("");
}

/** @param {Entrant[]} rows Those of one bot that have a rating. @param {Child} heading */
export function versionGraph(rows, heading) {
  const versions = rows
    .map(({ version, joinedAt, rating, eloError }) => ({
      version,
      time: joinedAt ?? "",
      rating: rating ?? 0,
      error: eloError ?? 0,
    }))
    .sort((one, other) => one.time.localeCompare(other.time));
  const low = Math.min(...versions.map(({ rating, error }) => rating - error)) - 1;
  const high = Math.max(...versions.map(({ rating, error }) => rating + error)) + 1;
  const x = (/** @type {number} */ i) => `${((100 * (i + 0.5)) / versions.length).toFixed(1)}%`;
  const y = (/** @type {number} */ rating) => `${(14 + (68 * (high - rating)) / (high - low)).toFixed(1)}%`;
  const texts = versions.map(
    ({ version, rating, error }) =>
      `${version ?? "No label"}: ${Math.round(rating)}${error ? ` ±${Math.round(error)}` : ""}`,
  );
  const labelStep = Math.ceil(versions.length / MOST_LABELLED);
  const marks = versions.map(({ version, rating, error, time }, i) => [
    i > 0 && svg("line.trend", { x1: x(i - 1), y1: y(versions[i - 1].rating), x2: x(i), y2: y(rating) }),
    svg("line.interval", { x1: x(i), x2: x(i), y1: y(rating - error), y2: y(rating + error) }),
    svg("circle", { cx: x(i), cy: y(rating), r: 4 }, svg("title", `${texts[i]}, from ${dateText(time)}`)),
    (versions.length - 1 - i) % labelStep === 0 && [
      svg("text", { x: x(i), y: y(rating + error), dy: -7 }, Math.round(rating)),
      svg("text", { x: x(i), y: "98%" }, shortened(version)),
    ],
  ]);
  return h(
    "figure.versions",
    h("h3", heading),
    svg("svg", { role: "img", "aria-label": texts.join("; ") }, marks),
    h(
      "figcaption",
      h("span", dateText(versions[0].time)),
      versions.length > 1 && h("span", dateText(versions[versions.length - 1].time)),
    ),
  );
}
