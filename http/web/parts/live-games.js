// Small boards of the newest active games.

import { Drawing, sideIcon } from "../board/drawing.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { gameAddress } from "../lib/links.js";
import { parseFen } from "../lib/position.js";
import { keepFresh } from "../lib/time.js";

const REFRESH_MS = 1000;

/** @param {GameRow} game */
function tileOf(game) {
  const drawing = new Drawing(game.variant);
  const seat = (/** @type {Side} */ side) => h("span", sideIcon(side), h("bdi", game[side]));
  const label = `Game ${game.gameId}: ${game.attackers} against ${game.defenders}`;
  const element = h(
    "a.tile",
    { href: gameAddress(game.gameId), "aria-label": label },
    seat("attackers"),
    drawing.element,
    seat("defenders"),
  );
  return { element, drawing, plies: -1 };
}

/** Fills `parent` until the signal aborts. @param {HTMLElement} parent @param {number} limit @param {AbortSignal} signal */
export function showLiveGames(parent, limit, signal) {
  const grid = h("div.tiles");
  const nobody = h("p.empty", { hidden: true }, "Nobody is playing just now.");
  parent.append(grid, nobody);
  /** @type {Map<number, ReturnType<tileOf>>} */
  const tiles = new Map();

  /** @param {GameRow} game */
  async function update(game) {
    const tile = tiles.get(game.gameId) ?? tileOf(game);
    if (!tiles.has(game.gameId)) grid.append(tile.element);
    tiles.set(game.gameId, tile);
    if (tile.plies === game.totalMoves) return;
    const { fen, moves } = await get("Replay", { gameId: game.gameId }, signal);
    tile.drawing.show({ position: parseFen(fen, game.variant), move: moves.at(-1)?.move }, tile.plies >= 0);
    tile.plies = moves.length;
  }

  return keepFresh(REFRESH_MS, signal, async () => {
    const { games } = await get("Games", { variant: "any", status: "active", limit }, signal);
    for (const [id, tile] of tiles) {
      if (games.some(({ gameId }) => gameId === id)) continue;
      tile.element.remove();
      tiles.delete(id);
    }
    nobody.hidden = games.length > 0;
    await Promise.all(games.map(update));
  });
}
