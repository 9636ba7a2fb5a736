import { fill, h, setTitle } from "../lib/dom.js";
import { playerLink, tournamentAddress } from "../lib/links.js";
import { gameList } from "../parts/game-list.js";

/** @param {Page} page */
export async function showGames(page) {
  setTitle("Games");
  const title = h("h1");
  const list = await gameList("#/games", page, {}, ({ player, opponent, tournamentId }) =>
    fill(
      title,
      "Games",
      player && [" of ", playerLink(player)],
      opponent && [" against ", playerLink(opponent)],
      tournamentId && [" in ", h("a", { href: tournamentAddress(Number(tournamentId)) }, `tournament ${tournamentId}`)],
    ),
  );
  fill(page.root, h("section.card", title, list));
}
