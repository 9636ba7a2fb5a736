import { get } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { gameAddress, withQuery } from "../lib/links.js";
import { isReadOnly, session } from "../lib/session.js";
import { unlessDefault, variantNamed } from "../lib/variants.js";
import { grouped } from "../lib/words.js";
import { gameList } from "../parts/game-list.js";
import { ratingGraph } from "../parts/rating-graph.js";
import { variantTabs } from "../parts/variant-choice.js";
import { reportCard } from "../report/card.js";

const GAMES_IN_GRAPH = 1000;

/** @param {Page} page */
export async function showPlayer(page) {
  const name = page.query.get("name");
  const variant = variantNamed(page.query.get("variant"));
  const [player, games] = await Promise.all([
    get("Player", { name, variant: page.query.get("variant"), limit: GAMES_IN_GRAPH }, page.signal),
    gameList("#/player", page, { player: name, variant }),
  ]);
  setTitle(player.displayName);
  const { elo, wins, draws, losses, currentGameId } = player;
  const figures = {
    Elo: elo,
    "Rated wins": grouped(wins),
    "Rated draws": grouped(draws),
    "Rated losses": grouped(losses),
  };
  const gamesCard = h("section.card", h("h2", "Games"), games);
  fill(
    page.root,
    h(
      "section.card",
      h(
        "header",
        h("h1", h("bdi", player.displayName), " ", h("span.badge", player.kind === "ai" ? "bot" : "person")),
        currentGameId && h("a", { href: gameAddress(currentGameId) }, "Playing now"),
        !isReadOnly &&
          player.displayName !== session.me?.displayName &&
          h(
            "a.button.primary",
            { href: withQuery("#/challenge/new", { opponent: player.displayName, variant: unlessDefault(variant) }) },
            "Challenge",
          ),
      ),
      variantTabs(variant, "#/player", { name }),
      h(
        "dl.figures",
        Object.entries(figures).map(([label, value]) => h("div", h("dt", label), h("dd", value))),
      ),
      ratingGraph(player.ratingHistory),
      wins + draws + losses > GAMES_IN_GRAPH &&
        h("p.muted", `The graph has the last ${grouped(GAMES_IN_GRAPH)} rated games.`),
    ),
    reportCard({ player: name, variant }, page.signal),
    gamesCard,
  );
  // A link that narrows the list is a link to the list, so nothing that loads later may stand above it.
  if ([...page.query.keys()].some((key) => key !== "name" && key !== "variant")) {
    page.root.children[0].after(gamesCard);
    gamesCard.scrollIntoView();
  }
}
