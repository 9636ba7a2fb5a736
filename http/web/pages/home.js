// The front page: a board, the way into a game, the live games and the leaders.

import { Drawing, pieceIcon, sideIcon } from "../board/drawing.js";
import { get } from "../lib/api.js";
import { fill, h, patch, setTitle } from "../lib/dom.js";
import { gameAddress } from "../lib/links.js";
import { START_FEN, parseFen } from "../lib/position.js";
import { isReadOnly, refreshSession, session } from "../lib/session.js";
import { keepFresh } from "../lib/time.js";
import { choices, form } from "../parts/controls.js";
import { showLiveGames } from "../parts/live-games.js";
import { ensureAccount, nameField } from "../parts/name-field.js";
import { leaderTable } from "./leaderboard.js";
import { lastWish, seekGame } from "./queue.js";

const LEVELS = ["Beginner", "Casual", "Club", "Strong", "Master"];
const LIVE_GAMES = 4;
const LEADERS = 8;
const REFRESH_MS = 5000;

/** @param {FormData} data */
async function play(data) {
  await ensureAccount(data);
  const opponent = String(data.get("opponent"));
  const wantSide = String(data.get("side"));
  await seekGame(Number(opponent) ? { level: Number(opponent), wantSide } : { wantOpponent: opponent, wantSide });
}

function playForm() {
  const { level, wantOpponent, wantSide } = lastWish();
  const opponent = String(level ?? wantOpponent);
  const input = { name: "opponent" };
  return form(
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
      "or someone in the queue",
      input,
      [
        ["human", "Another person"],
        ["ai", "A bot"],
      ],
      opponent,
    ),
    choices(
      "Your side",
      { name: "side" },
      [
        ["attackers", [sideIcon("attackers"), "Attackers"]],
        ["defenders", [pieceIcon("K"), "Defenders"]],
        ["any", "Either"],
      ],
      wantSide,
    ),
  );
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

/** @param {Page} page */
export async function showHome({ root, signal }) {
  setTitle("Viking chess");
  await refreshSession();
  const drawing = new Drawing({ hasCoordinates: true });
  drawing.show({ position: parseFen(START_FEN) });
  const live = h("section.card", heading("Live games", "#/watch", "Watch more"));
  const leaders = h("div");
  fill(
    root,
    h(
      "div.home",
      h("div.board", { role: "img", "aria-label": "The board at the start of a game" }, drawing.element),
      h(
        "section.card.invitation",
        h("h1", isReadOnly ? "Watch Viking chess" : "Play Viking chess"),
        h(
          "p.muted",
          "Sixteen attackers hunt a king, who runs for a corner. ",
          h("a", { href: "#/rules" }, "Learn the rules"),
          " in a minute.",
        ),
        wayIn(),
      ),
      live,
      h("section.card", heading("Leaders", "#/leaderboard", "All players"), leaders),
    ),
  );
  await Promise.all([
    showLiveGames(live, LIVE_GAMES, signal),
    keepFresh(REFRESH_MS, signal, async () =>
      patch(leaders, leaderTable(await get("Leaderboard", { limit: LEADERS }, signal))),
    ),
  ]);
}
