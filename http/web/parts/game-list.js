// A page of games, with the filters that narrow it.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { withQuery } from "../lib/links.js";
import { isReadOnly } from "../lib/session.js";
import { VARIANT_TITLES, unlessDefault } from "../lib/variants.js";
import { ENDINGS, STATUSES } from "../lib/words.js";
import { copyable } from "./controls.js";
import { diagram } from "./diagram.js";
import { choiceFilter, dayFilter, filteredList, textFilter } from "./filters.js";
import { gameTable } from "./game-table.js";
import { pager } from "./table.js";

const PAGE_SIZE = 30;
const SIDES = { attackers: "Attackers", defenders: "Defenders" };
const RESULTS = { win: "Won", loss: "Lost", draw: "Drawn" };

/** One for each value of `Games`. @param {boolean} isOfOnePlayer @returns {Record<string, import("./filters.js").Filter>} */
function gameFilters(isOfOnePlayer) {
  const needs = isOfOnePlayer ? undefined : "player";
  const status = choiceFilter("Status", STATUSES);
  return {
    ...(!isOfOnePlayer && { player: textFilter("Player") }),
    side: { ...choiceFilter("Side", SIDES), needs },
    opponent: { ...textFilter("Opponent"), needs },
    result: { ...choiceFilter("Result", RESULTS), needs },
    status: isOfOnePlayer ? { ...status, control: undefined } : status,
    endReason: choiceFilter("Ending", ENDINGS),
    ...(!isOfOnePlayer && { variant: choiceFilter("Rules", VARIANT_TITLES) }),
    opening: {
      ...textFilter("Opening", { placeholder: "An id, or none" }),
      describe: (id) => (id.toLowerCase() === "none" ? "The usual start" : id),
    },
    since: dayFilter("Since", "first"),
    until: dayFilter("Until", "last"),
    tournamentId: { label: "Tournament" },
    before: { label: "Before game" },
  };
}

/** The position that a game's opening stands for. @param {GameRow} game @param {AbortSignal} signal */
async function openingOf({ gameId, variant, opening }, signal) {
  const { startFen: fen } = await get("Replay", { gameId, ply: 0 }, signal);
  const play = withQuery("#/challenge/new", { fen, variant: unlessDefault(variant) });
  return h(
    "div.opening",
    diagram(fen, variant, `The opening ${opening}`),
    h(
      "div",
      h("h3", `Opening ${opening}`),
      copyable("the FEN", h("code", fen)),
      !isReadOnly && h("a.button", { href: play }, "Play from here"),
    ),
  );
}

/**
 * @param {string} path @param {Page} page
 * @param {{ player?: string | null, variant?: Variant }} fixed The player and the variant of a player's page.
 * @param {(chosen: import("./filters.js").Chosen) => void} [onChoice]
 */
export async function gameList(path, page, fixed = {}, onChoice = () => {}) {
  const isOfOnePlayer = fixed.player !== undefined;
  const kept = isOfOnePlayer ? { name: fixed.player, variant: page.query.get("variant") } : {};
  const { fields, results } = await filteredList(page, {
    path,
    kept,
    filters: gameFilters(isOfOnePlayer),
    cursor: "before",
    async load(chosen, signal) {
      onChoice(chosen);
      const values = { ...chosen, variant: chosen.variant || "any", ...fixed, limit: PAGE_SIZE + 1 };
      const { games } = await get("Games", values, signal);
      const from = (/** @type {number | null} */ before) => withQuery(path, { ...kept, ...chosen, before });
      const older = games.length > PAGE_SIZE && from(games[PAGE_SIZE - 1].gameId);
      return [
        chosen.opening && games[0]?.opening && (await openingOf(games[0], signal)),
        gameTable(games.slice(0, PAGE_SIZE)),
        pager({ Newest: !!chosen.before && from(null), Older: older }),
      ];
    },
  });
  // On a phone the fields would fill the screen.
  return [
    h("details.narrowing", { open: matchMedia("(width >= 600px)").matches }, h("summary", "Filters"), fields),
    results,
  ];
}
