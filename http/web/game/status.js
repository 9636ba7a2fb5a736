// Whose move it is or how the game ended, and what a player can do about it.

import { sendChallenge } from "../challenge/form.js";
import { ApiError, post } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { tournamentAddress } from "../lib/links.js";
import { escapes, squaresOf } from "../lib/position.js";
import { VARIANTS } from "../lib/variants.js";
import { STATUSES, capitalised, counted, counts, endingOf, moveText, resultOf, signed } from "../lib/words.js";
import { lastWish, seekGame } from "../pages/queue.js";
import { actionButton, attempt, guardedButton } from "../parts/controls.js";
import { eventOf, isOver } from "./record.js";

/** @typedef {import("./state.js").GameState} GameState */

const WARN_AT_PLIES_LEFT = 10;

/** @param {GameState} state */
function cause({ record: { replay }, mySide }) {
  if (replay.endReason !== "timeout") return endingOf(replay);
  const late = replay.status === "attackers_win" ? "defenders" : "attackers";
  return late === mySide ? "Your time ran out" : `The ${late}' time ran out`;
}

/** @param {GameState} state */
function ending(state) {
  const { record, mySide } = state;
  const { status, voided, voidReason } = record.replay;
  if (!counts(record.replay))
    return [
      h("h2", resultOf(record.replay)),
      h("p", "It counts for nothing", voided && voidReason ? [": ", h("bdi", voidReason)] : "."),
    ];
  const rated = eventOf(record, "GameRated");
  const mine = status === `${mySide}_win` ? "You win" : "You lose";
  const change = mySide && rated?.[`${mySide}EloChange`];
  return [
    h("h2", mySide && status !== "draw" ? mine : STATUSES[status]),
    h(
      "p",
      `${cause(state)}.`,
      mySide && change !== undefined && ` Your rating is ${rated?.[`${mySide}Elo`]} (${signed(change)}).`,
    ),
  ];
}

/** @param {GameState} state */
function turn({ record, ply, lastPly, mySide, isMyTurn, isSending }) {
  const last = record.scenes[lastPly];
  const mine = isMyTurn ? "Your move" : isSending ? "Sending your move" : "Waiting for your opponent";
  const pliesLeft = (VARIANTS[record.replay.variant].drawnAtQuietPlies ?? Infinity) - last.position.quietPlies;
  return [
    h("h2", mySide ? mine : `${capitalised(last.position.side)} to move`),
    h("p", mySide && `You play the ${mySide}. `, last.move && `Last move: ${moveText(last)}.`),
    ply < lastPly && h("p.warning", `The board shows ply ${ply}. The game is at ply ${lastPly}.`),
    pliesLeft <= WARN_AT_PLIES_LEFT &&
      h(
        "p.warning",
        `The game is drawn after ${counted(pliesLeft, "more move")} without a capture, counting both sides'.`,
      ),
    record.replay.paused && h("p.warning", "The tournament is paused, and no clock runs."),
  ];
}

/** @param {GameState} state */
function warning({ scene }) {
  const exits = escapes(scene.position).map((move) => squaresOf(move)[1]);
  return exits.length > 0 && h("p.warning", `The king has an open line to ${exits.join(" and ")}.`);
}

/** The same kind of opponent, and the same side unless it was drawn by lot. @param {Replay} replay @param {Side} side @returns {Wish} */
function wishAfter(replay, side) {
  const level = /^House-(\d)$/.exec(replay[side === "attackers" ? "defenders" : "attackers"])?.[1];
  const { wantOpponent = "human", wantSide } = lastWish();
  return {
    ...(level ? { level: Number(level) } : { wantOpponent }),
    variant: replay.variant,
    wantSide: wantSide === "any" ? "any" : side,
  };
}

/** @param {number} gameId */
async function resign(gameId) {
  try {
    await post("Resign", { gameId });
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "game_over")) throw error;
  }
}

/** What a player can do once the game is over. @param {GameState} state @param {HTMLElement} problem */
function waysOn(state, problem) {
  const { replay } = state.record;
  if (replay.tournamentId)
    return [h("a.button.primary", { href: tournamentAddress(replay.tournamentId) }, "Back to the tournament")];
  const again = () => attempt(problem, () => seekGame(wishAfter(replay, state.mySide ?? "attackers")));
  const buttons = [actionButton("Rematch", () => attempt(problem, () => sendChallenge({ rematchOf: replay.gameId })))];
  if (eventOf(state.record, "GameStarted")?.origin === "queue") buttons.unshift(actionButton("Play again", again));
  buttons[0].classList.add("primary");
  return buttons;
}

/** @param {GameState} state @param {HTMLElement} problem */
export function statusPanel(state, problem) {
  const words = h("div", { role: "status", tabindex: -1 });
  const back = actionButton(state.mySide ? "Back to the game" : "Follow the game", () => state.goTo(Infinity));
  const resigning = guardedButton("Resign", () => attempt(problem, () => resign(state.record.replay.gameId)));
  const next = waysOn(state, problem);
  const element = h("section.card.status", words, back, resigning, next, problem);
  back.classList.add("primary");

  function draw() {
    const focused = document.activeElement;
    patch(words, isOver(state.record) ? ending(state) : turn(state), warning(state));
    element.classList.toggle("my-turn", state.isMyTurn);
    back.hidden = isOver(state.record) || state.ply === state.lastPly;
    resigning.hidden = !state.isPlaying;
    for (const each of next) each.hidden = !state.mySide || state.isPlaying;
    // Not a button, which a key that is still held would press.
    if ([back, resigning].some((button) => button === focused && button.hidden)) words.focus();
  }

  return { element, draw };
}
