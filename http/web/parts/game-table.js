import { h } from "../lib/dom.js";
import { gameAddress, openingLink, playerLink } from "../lib/links.js";
import { unlessDefault } from "../lib/variants.js";
import { counts, dateText, durationText, endingOf, resultOf } from "../lib/words.js";
import { table } from "./table.js";
import { variantBadge } from "./variant-choice.js";

/** @param {GameRow} game @param {Side} side */
const seat = (game, side) =>
  h(
    "span",
    { class: counts(game) && game.status === `${side}_win` && "winner" },
    playerLink(game[side], unlessDefault(game.variant)),
  );

/** A player's totals leave the unrated games out, so those are marked. @param {GameRow} game */
const result = (game) => [
  h("a.quiet", { href: gameAddress(game.gameId) }, resultOf(game)),
  counts(game) && !game.rated && [" ", h("span.badge", "unrated")],
];

/** @param {GameRow[]} games */
export function gameTable(games) {
  const element = table(
    games,
    [
      ["Game", (game) => [h("a", { href: gameAddress(game.gameId) }, `#${game.gameId}`), variantBadge(game)]],
      ["Attackers", (game) => seat(game, "attackers")],
      ["Defenders", (game) => seat(game, "defenders")],
      ["Result", result, "result"],
      ["Ending", endingOf, "ending detail wide"],
      ["Plies", ({ totalMoves }) => totalMoves, "number wide"],
      ["Took", ({ durationMs }) => durationMs !== null && durationText(durationMs), "took number detail"],
      ["Started", ({ startedAt }) => h("time", { datetime: startedAt }, dateText(startedAt)), "started detail"],
      ["Opening", ({ opening }) => opening !== null && openingLink(opening), "detail"],
    ],
    "No games to show.",
  );
  element.classList.add("games");
  return element;
}
