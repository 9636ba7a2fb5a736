import { fill, h, setTitle } from "../lib/dom.js";
import { playerLink, tournamentAddress } from "../lib/links.js";
import { gameList } from "../parts/game-list.js";

/** @param {Page} page */
export async function showGames(page) {
  setTitle("Games");
  const { player, opponent, tournamentId } = Object.fromEntries(page.query);
  const title = h(
    "h1",
    "Games",
    player && [" of ", playerLink(player)],
    opponent && [" against ", playerLink(opponent)],
    tournamentId && [" in ", h("a", { href: tournamentAddress(Number(tournamentId)) }, `tournament ${tournamentId}`)],
  );
  fill(page.root, h("section.card", title, await gameList("#/games", page)));
}
