import { get } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { playerLink, withQuery } from "../lib/links.js";
import { unlessDefault, variantNamed } from "../lib/variants.js";
import { grouped } from "../lib/words.js";
import { dayFilter, filteredList, textFilter, timeText } from "../parts/filters.js";
import { TALLY_COLUMNS, chosenOffset, pager, table } from "../parts/table.js";
import { variantTabs } from "../parts/variant-choice.js";

const PAGE_SIZE = 50;

/** @param {Replies["Leaderboard"]} leaders @param {typeof TALLY_COLUMNS} [more] @param {Variant | null} [variant] */
export function leaderTable(leaders, more = [], variant = null) {
  return table(
    leaders,
    [
      ["#", ({ rank }) => rank || "–", "rank"],
      ["Player", ({ displayName }) => playerLink(displayName, variant)],
      ["Elo", ({ elo }) => h("b", elo), "number"],
      ["Rated games", ({ wins, losses, draws }) => grouped(wins + losses + draws), "number"],
      ...more,
    ],
    "Nobody has finished a rated game yet.",
  );
}

/** @param {Page} page */
export async function showLeaderboard(page) {
  setTitle("Leaderboard");
  const path = "#/leaderboard";
  const shown = variantNamed(page.query.get("variant"));
  const variant = unlessDefault(shown);
  const tabs = h("div");
  const { fields, results } = await filteredList(page, {
    path,
    kept: { variant },
    filters: {
      search: textFilter("Find a player", { placeholder: "Part of a name" }),
      at: { ...dayFilter("As of", "last"), describe: (at) => (/^\d+$/.test(at) ? `event ${at}` : timeText(at)) },
    },
    cursor: "offset",
    async load(chosen, signal) {
      const { search, at } = chosen;
      const offset = chosenOffset(new URLSearchParams(chosen));
      fill(tabs, variantTabs(shown, path, { search, at }));
      const values = { variant: page.query.get("variant"), search, at, offset, limit: PAGE_SIZE + 1 };
      const leaders = await get("Leaderboard", values, signal);
      const from = (/** @type {number} */ first) =>
        withQuery(path, { variant, search, at, offset: Math.max(0, first) });
      return [
        leaders.length || !(search || at)
          ? leaderTable(leaders.slice(0, PAGE_SIZE), TALLY_COLUMNS, variant)
          : h(
              "p.empty",
              at
                ? `${search ? "No such player" : "Nobody"} had finished a rated game by then.`
                : "No player's name has that in it.",
            ),
        pager({
          Previous: offset > 0 && from(offset - PAGE_SIZE),
          Next: leaders.length > PAGE_SIZE && from(offset + PAGE_SIZE),
        }),
      ];
    },
  });
  fill(page.root, h("section.card", h("h1", "Leaderboard"), tabs, fields, results));
}
