// A tournament's games begin by themselves, so every page tells of them, in a hidden tab too.

import { ApiError, get } from "../lib/api.js";
import { h, patch, setTitleNews } from "../lib/dom.js";
import { gameAddress } from "../lib/links.js";
import { refreshSession, session } from "../lib/session.js";
import { pause } from "../lib/time.js";

const REFRESH_MS = 1500;
const MOST_SHOWN = 8;

/** Those that are not on the page already. @param {AbortSignal} signal */
async function gamesElsewhere(signal) {
  if (!session.me) return [];
  try {
    const { games } = await get(
      "Games",
      { player: session.me.displayName, status: "active", limit: MOST_SHOWN },
      signal,
    );
    return games.filter(
      ({ gameId, tournamentId }) => tournamentId && location.hash.split("?")[0] !== gameAddress(gameId),
    );
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // The organiser may have changed the name.
    await refreshSession();
    return [];
  }
}

/** @param {HTMLElement} banner @param {GameRow[]} games */
function announce(banner, games) {
  setTitleNews(games.length ? "Your game has begun" : "");
  patch(
    banner,
    games.length > 0 && "Your game has begun. ",
    games.map(({ gameId }) => h("a.button.primary", { href: gameAddress(gameId) }, `Play your game ${gameId}`)),
  );
}

/** Until the visitor leaves the page. @param {HTMLElement} banner @param {AbortSignal} signal */
export async function watchOwnGames(banner, signal) {
  announce(banner, []);
  try {
    for (await session.ready; ; await pause(REFRESH_MS, signal)) {
      const games = await gamesElsewhere(signal);
      signal.throwIfAborted();
      announce(banner, games);
    }
  } catch (error) {
    if (!signal.aborted && !(error instanceof ApiError)) throw error;
  }
}
