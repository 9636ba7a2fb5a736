import { get } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { playerLink, withQuery } from "../lib/links.js";
import { unlessDefault, variantNamed } from "../lib/variants.js";
import { grouped } from "../lib/words.js";
import { TALLY_COLUMNS, chosenOffset, pager, table } from "../parts/table.js";
import { variantTabs } from "../parts/variant-choice.js";

const PAGE_SIZE = 50;

/** @param {Replies["Leaderboard"]} leaders @param {typeof TALLY_COLUMNS} [more] @param {Variant | null} [variant] */
export function leaderTable(leaders, more = [], variant = null) {
  return table(
    leaders,
    [
      ["#", ({ rank }) => rank, "rank"],
      ["Player", ({ displayName }) => playerLink(displayName, variant)],
      ["Elo", ({ elo }) => h("b", elo), "number"],
      ["Rated games", ({ wins, losses, draws }) => grouped(wins + losses + draws), "number"],
      ...more,
    ],
    "Nobody has finished a rated game yet.",
  );
}

/** @param {Page} page */
export async function showLeaderboard({ root, query, signal }) {
  setTitle("Leaderboard");
  const offset = chosenOffset(query);
  const shown = variantNamed(query.get("variant"));
  const variant = unlessDefault(shown);
  const leaders = await get("Leaderboard", { variant: query.get("variant"), limit: PAGE_SIZE + 1, offset }, signal);
  const from = (/** @type {number} */ first) => withQuery("#/leaderboard", { variant, offset: Math.max(0, first) });
  const name = h("input", {
    type: "search",
    required: true,
    placeholder: "Find a player",
    "aria-label": "Find a player",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    location.hash = withQuery("#/player", { name: name.value, variant });
  };
  fill(
    root,
    h(
      "section.card",
      h("header", h("h1", "Leaderboard"), h("form", { role: "search", onsubmit }, name)),
      variantTabs(shown, "#/leaderboard"),
      leaderTable(leaders.slice(0, PAGE_SIZE), TALLY_COLUMNS, variant),
      pager({
        Previous: offset > 0 && from(offset - PAGE_SIZE),
        Next: leaders.length > PAGE_SIZE && from(offset + PAGE_SIZE),
      }),
    ),
  );
}
