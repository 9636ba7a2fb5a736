import { h, svg } from "../lib/dom.js";
import { counted, dateText } from "../lib/words.js";

const HEIGHT = 100;
const GRID_LINES = 4;

/** A player's rating from game to game. @param {RatingPoint[]} history The newest first. */
export function ratingGraph(history) {
  if (!history.length) return h("p.empty", "No rated games yet.");
  const oldest = history[history.length - 1];
  const ratings = [oldest.elo - oldest.eloChange, ...history.map(({ elo }) => elo).reverse()];
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  const step = 10 * Math.ceil((most - least + 1) / (GRID_LINES - 1) / 10);
  const top = Math.ceil(most / step) * step;
  const levels = Array.from({ length: GRID_LINES + 1 }, (_, i) => top - i * step);
  const y = (/** @type {number} */ elo) => ((top - elo) / (GRID_LINES * step)) * HEIGHT;
  const line = `M${ratings.map((elo, i) => `${i} ${y(elo).toFixed(2)}`).join("L")}`;
  const label = `From ${ratings[0]} to ${history[0].elo} over ${counted(history.filter(({ voided }) => !voided).length, "game")}; lowest ${least}, highest ${most}.`;
  return h(
    "figure.rating-graph",
    h(
      "div.levels",
      { "aria-hidden": "true" },
      levels.map((elo) => h("span", elo)),
    ),
    svg(
      "svg",
      { viewBox: `0 0 ${history.length} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": label },
      svg("path.grid", { d: levels.map((elo) => `M0 ${y(elo)}h${history.length}`).join("") }),
      svg("path.area", { d: `${line}V${HEIGHT}H0z` }),
      svg("path.line", { d: line }),
    ),
    h("figcaption", h("span", dateText(oldest.time)), h("span", dateText(history[0].time))),
  );
}
