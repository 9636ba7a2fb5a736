// The front page: a board, the way into a game, the live games and the leaders.

import { PERSONS_CLOCK, sendChallenge } from "../challenge/form.js";
import { get } from "../lib/api.js";
import { fill, h, patch, setTitle } from "../lib/dom.js";
import { gameAddress, tournamentAddress, withQuery } from "../lib/links.js";
import { isReadOnly, refreshSession, session } from "../lib/session.js";
import { keepFresh } from "../lib/time.js";
import { DEFAULT_VARIANT, VARIANTS, unlessDefault, variantNamed } from "../lib/variants.js";
import { choices, form } from "../parts/controls.js";
import { diagram } from "../parts/diagram.js";
import { showLiveGames } from "../parts/live-games.js";
import { ensureAccount, nameField } from "../parts/name-field.js";
import { sideField } from "../parts/side-field.js";
import { variantField } from "../parts/variant-choice.js";
import { ladderLeaders } from "../tournament/ladder.js";
import { leaderTable } from "./leaderboard.js";
import { lastWish, seekGame } from "./queue.js";

const LEVELS = ["Beginner", "Casual", "Club", "Strong", "Master"];
const LIVE_GAMES = 4;
const LEADERS = 8;
const REFRESH_MS = 5000;
const OWN_GAME_MS = 500;

/** @param {FormData} data */
async function play(data) {
  await ensureAccount(data);
  const opponent = String(data.get("opponent"));
  const terms = { wantSide: String(data.get("side")), variant: variantNamed(data.get("variant")) };
  if (opponent === "friend") return sendChallenge({ ...terms, timeControl: PERSONS_CLOCK });
  await seekGame({ ...terms, ...(Number(opponent) ? { level: Number(opponent) } : { wantOpponent: opponent }) });
}

function playForm() {
  const { level, wantOpponent, wantSide, variant = DEFAULT_VARIANT } = lastWish();
  const opponent = String(level ?? wantOpponent);
  const input = { name: "opponent" };
  const sides = sideField(wantSide);
  const element = form(
    "Play",
    play,
    nameField(),
    choices(
      "Play the house",
      input,
      LEVELS.map((name, i) => [String(i + 1), [h("b", i + 1), " ", h("small", name)]]),
      opponent,
    ),
    choices(
      "or someone else",
      input,
      [
        ["human", ["Another person ", h("small", "in the queue")]],
        ["ai", ["A bot ", h("small", "in the queue")]],
        ["friend", ["A friend ", h("small", "by link")]],
      ],
      opponent,
    ),
    sides,
    variantField(variant),
  );
  // Two who want the same side never meet, so a side is kept only if it was chosen for this game.
  let isSideChosen = false;
  function followOpponent() {
    const side = Number(new FormData(element).get("opponent")) ? (level ? wantSide : "defenders") : "any";
    for (const each of sides.querySelectorAll("input")) each.checked = each.value === side;
  }
  sides.addEventListener("click", () => (isSideChosen = true));
  element.addEventListener("change", () => isSideChosen || followOpponent());
  followOpponent();
  return element;
}

function wayIn() {
  if (isReadOnly) {
    return [
      h("p", "This server is read-only: it shows games, and takes no players."),
      h("a.button.primary", { href: "#/tournaments" }, "Tournaments"),
    ];
  }
  const current = session.me?.currentGameId;
  return current ? h("a.button.primary", { href: gameAddress(current) }, "Return to your game") : playForm();
}

/** @param {string} title @param {string} href @param {string} more */
const heading = (title, href, more) => h("header", h("h2", title), h("a", { href }, more));

/** @param {HTMLElement} card @param {AbortSignal} signal */
async function showStandingLadder(card, signal) {
  const [{ tournamentId = 0 } = {}] = (await get("Tournaments", { standing: "true" }, signal)).tournaments;
  if (tournamentId) {
    const ladder = await get("Tournament", { tournamentId, limit: 1 }, signal);
    patch(
      card,
      heading("Bot ladder", tournamentAddress(tournamentId), "The whole ladder"),
      ladderLeaders(ladder, LEADERS),
    );
  }
  card.hidden = !tournamentId;
}

/** @param {Page} page */
export async function showHome({ root, signal }) {
  setTitle("Viking chess");
  await refreshSession();
  const way = h("div.way-in", wayIn());
  const ladder = h("section.card.ladder", { hidden: true });
  const live = h("section.card", heading("Live games", "#/watch", "Watch more"));
  const leaders = h("div");
  const [board, summary] = [h("div"), h("p.muted")];
  function showChosenVariant() {
    const chosen = way.querySelector("form");
    const variant = variantNamed(chosen && new FormData(chosen).get("variant"));
    const { startFen, goal } = VARIANTS[variant];
    const rules = h("a", { href: withQuery("#/rules", { variant: unlessDefault(variant) }) }, "Learn the rules");
    patch(board, diagram(startFen, variant, "The board at the start of a game"));
    patch(summary, `Sixteen attackers hunt a king, who runs for ${goal}. `, rules, " in a minute.");
  }
  way.addEventListener("change", showChosenVariant);
  showChosenVariant();
  fill(
    root,
    h(
      "div.home",
      board,
      h("section.card.invitation", h("h1", isReadOnly ? "Watch Viking chess" : "Play Viking chess"), summary, way),
      live,
      h("section.card", heading("Leaders", "#/leaderboard", "All players"), leaders),
      ladder,
    ),
  );
  let current = session.me?.currentGameId ?? null;
  await Promise.all([
    keepFresh(REFRESH_MS, signal, () => showStandingLadder(ladder, signal)),
    keepFresh(OWN_GAME_MS, signal, async () => {
      const before = current;
      current = session.me?.currentGameId ?? null;
      if (current === before) return;
      fill(way, wayIn());
      showChosenVariant();
    }),
    showLiveGames(live, LIVE_GAMES, signal),
    keepFresh(REFRESH_MS, signal, async () =>
      patch(leaders, leaderTable(await get("Leaderboard", { limit: LEADERS }, signal))),
    ),
  ]);
}
