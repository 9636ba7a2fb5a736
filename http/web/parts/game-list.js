// A page of games, with the filters that narrow it.

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { gameAddress, playerLink, withQuery } from "../lib/links.js";
import { VARIANT_TITLES, unlessDefault } from "../lib/variants.js";
import { ENDINGS, STATUSES, counts, endingOf, resultOf } from "../lib/words.js";
import { attempt, field, problemLine, select } from "./controls.js";
import { pager, table } from "./table.js";
import { variantBadge } from "./variant-choice.js";

const PAGE_SIZE = 30;
const RESULTS = { win: "Won", loss: "Lost", draw: "Drawn" };

/** @param {GameRow} game @param {Side} side */
const seat = (game, side) =>
  h(
    "span",
    { class: counts(game) && game.status === `${side}_win` && "winner" },
    playerLink(game[side], unlessDefault(game.variant)),
  );

/** A player's totals leave the unrated games out, so those are marked. @param {GameRow} game */
const result = (game) => [
  h("a.quiet.unbroken", { href: gameAddress(game.gameId) }, resultOf(game)),
  counts(game) && !game.rated && [" ", h("span.badge", "unrated")],
];

/** @param {GameRow[]} games */
export function gameTable(games) {
  return table(
    games,
    [
      ["Game", (game) => [h("a", { href: gameAddress(game.gameId) }, `#${game.gameId}`), variantBadge(game)]],
      ["Attackers", (game) => seat(game, "attackers")],
      ["Defenders", (game) => seat(game, "defenders")],
      ["Result", result],
      ["Ending", endingOf, "wide"],
      ["Plies", ({ totalMoves }) => totalMoves, "number wide"],
    ],
    "No games to show.",
  );
}

/** The filters are kept in the page's address. @param {string} path @param {Page} page @param {Values} [fixed] */
export async function gameList(path, { query, signal, replaceAddress }, fixed = {}) {
  const values = Object.fromEntries(query);
  const list = h("div");
  const problem = problemLine();
  let loading = new AbortController();

  async function load() {
    loading.abort();
    loading = new AbortController();
    const { games } = await get(
      "Games",
      { ...values, variant: values.variant || "any", ...fixed, limit: PAGE_SIZE + 1 },
      AbortSignal.any([signal, loading.signal]),
    );
    const from = (/** @type {number | null} */ before) => withQuery(path, { ...values, before });
    const older = games.length > PAGE_SIZE && from(games[PAGE_SIZE - 1].gameId);
    fill(list, gameTable(games.slice(0, PAGE_SIZE)), pager({ Newest: !!values.before && from(null), Older: older }));
  }

  /** @param {string} label @param {string} name @param {Record<string, string>} labels */
  function filter(label, name, labels) {
    const onchange = () => {
      Object.assign(values, { [name]: control.value, before: "" });
      replaceAddress(withQuery(path, values));
      return attempt(problem, load);
    };
    const control = select(name, { "": "Any", ...labels }, values[name], { onchange });
    return field(label, control);
  }

  await load();
  const result =
    fixed.player || values.player ? filter("Result", "result", RESULTS) : filter("Result", "status", STATUSES);
  const rules = !fixed.variant && filter("Rules", "variant", VARIANT_TITLES);
  return [h("div.filters", result, filter("Ending", "endReason", ENDINGS), rules), problem, list];
}
