import { get } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { playerLink, withQuery } from "../lib/links.js";
import { grouped } from "../lib/words.js";
import { TALLY_COLUMNS, chosenOffset, pager, table } from "../parts/table.js";

const PAGE_SIZE = 50;

/** @param {Replies["Leaderboard"]} leaders @param {typeof TALLY_COLUMNS} [more] */
export function leaderTable(leaders, more = []) {
  return table(
    leaders,
    [
      ["#", ({ rank }) => rank, "rank"],
      ["Player", ({ displayName }) => playerLink(displayName)],
      ["Elo", ({ elo }) => h("b", elo), "number"],
      ["Games", ({ wins, losses, draws }) => grouped(wins + losses + draws), "number"],
      ...more,
    ],
    "Nobody has finished a rated game yet.",
  );
}

/** @param {Page} page */
export async function showLeaderboard({ root, query, signal }) {
  setTitle("Leaderboard");
  const offset = chosenOffset(query);
  const leaders = await get("Leaderboard", { limit: PAGE_SIZE + 1, offset }, signal);
  const from = (/** @type {number} */ first) => withQuery("#/leaderboard", { offset: Math.max(0, first) });
  const name = h("input", {
    type: "search",
    required: true,
    placeholder: "Find a player",
    "aria-label": "Find a player",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    location.hash = withQuery("#/player", { name: name.value });
  };
  fill(
    root,
    h(
      "section.card",
      h("header", h("h1", "Leaderboard"), h("form", { role: "search", onsubmit }, name)),
      leaderTable(leaders.slice(0, PAGE_SIZE), TALLY_COLUMNS),
      pager({
        Previous: offset > 0 && from(offset - PAGE_SIZE),
        Next: leaders.length > PAGE_SIZE && from(offset + PAGE_SIZE),
      }),
    ),
  );
}
