import { get } from "../lib/api.js";
import { fill, h, patch, setTitle } from "../lib/dom.js";
import { keepFresh } from "../lib/time.js";
import { gameTable } from "../parts/game-table.js";
import { showLiveGames } from "../parts/live-games.js";

const LIVE_GAMES = 12;
const LATEST_GAMES = 10;
const REFRESH_MS = 3000;

/** @param {Page} page */
export async function showWatch({ root, signal }) {
  setTitle("Watch");
  const live = h(
    "section.card",
    h("header", h("h1", "Live games"), h("a", { href: "#/games?status=active" }, "As a list")),
  );
  const latest = h("div");
  fill(
    root,
    live,
    h("section.card", h("header", h("h2", "Latest games"), h("a", { href: "#/games" }, "All games")), latest),
  );
  await Promise.all([
    showLiveGames(live, LIVE_GAMES, signal),
    keepFresh(REFRESH_MS, signal, async () =>
      patch(latest, gameTable((await get("Games", { variant: "any", limit: LATEST_GAMES }, signal)).games)),
    ),
  ]);
}
