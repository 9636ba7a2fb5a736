// Challenges come, and the games of those and of tournaments begin, by themselves. So every page tells of them, in a
// hidden tab too.

import { ApiError, get } from "../lib/api.js";
import { h, patch, setTitleNews } from "../lib/dom.js";
import { challengeAddress, gameAddress } from "../lib/links.js";
import { session, watchSession } from "../lib/session.js";
import { pause } from "../lib/time.js";

const REFRESH_MS = 1500;
const MOST_GAMES = 8;
const MOST_CHALLENGES = 3;

/** @param {string} address */
const isElsewhere = (address) => location.hash.split("?")[0] !== address;

/** What is not on the page already. It asks for no Turns, or a ladder would pair the visitor. @param {AbortSignal} signal */
async function news(signal) {
  if (session.me) await watchSession();
  const { me } = session;
  if (!me) return { games: [], challenges: [] };
  const [{ games }, { incoming }] = await Promise.all([
    get("Games", { player: me.displayName, variant: "any", status: "active", limit: MOST_GAMES }, signal),
    get("Challenges", { variant: "any", limit: MOST_CHALLENGES }, signal),
  ]);
  return {
    games: games.filter(({ gameId }) => gameId !== me.currentGameId && isElsewhere(gameAddress(gameId))),
    challenges: incoming.filter(({ challengeId }) => isElsewhere(challengeAddress(challengeId))),
  };
}

/** @param {HTMLElement} banner @param {{ games: GameRow[], challenges: Challenge[] }} news */
function announce(banner, { games, challenges }) {
  setTitleNews(games.length ? "Your game has begun" : challenges.length ? "A challenge" : "");
  patch(
    banner,
    games.length > 0 && "Your game has begun. ",
    games.map(({ gameId }) => h("a.button.primary", { href: gameAddress(gameId) }, `Play your game ${gameId}`)),
    challenges.map(({ challengeId, challenger, rematchOf }) =>
      h(
        "a.button.primary",
        { href: challengeAddress(challengeId) },
        h("bdi", challenger),
        rematchOf ? " offers a rematch" : " challenges you",
      ),
    ),
  );
}

/** Until the visitor leaves the page. @param {HTMLElement} banner @param {AbortSignal} signal */
export async function watchOwnGames(banner, signal) {
  announce(banner, { games: [], challenges: [] });
  await session.ready.catch(() => {});
  while (!signal.aborted) {
    try {
      const latest = await news(signal);
      signal.throwIfAborted();
      announce(banner, latest);
    } catch (error) {
      if (!signal.aborted && !(error instanceof ApiError)) throw error;
    }
    if (!signal.aborted) await pause(REFRESH_MS, signal).catch(() => {});
  }
}
