// Whose move it is or how the game ended, and what a player can do about it.

import { post } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { tournamentAddress } from "../lib/links.js";
import { escapes, squaresOf } from "../lib/position.js";
import { STATUSES, capitalised, counts, endingOf, moveText, resultOf, signed } from "../lib/words.js";
import { lastWish, seekGame } from "../pages/queue.js";
import { attempt, guardedButton } from "../parts/controls.js";
import { eventOf, isOver } from "./record.js";

/** @typedef {import("./state.js").GameState} GameState */

/** @param {GameState} state */
function ending({ record, mySide }) {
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
      `${endingOf(record.replay)}.`,
      mySide && change !== undefined && ` Your rating is ${rated?.[`${mySide}Elo`]} (${signed(change)}).`,
    ),
  ];
}

/** @param {GameState} state */
function turn({ record, lastPly, mySide, isMyTurn }) {
  const last = record.scenes[lastPly];
  const mine = isMyTurn ? "Your move" : "Waiting for your opponent";
  return [
    h("h2", mySide ? mine : `${capitalised(last.position.side)} to move`),
    h("p", mySide && `You play the ${mySide}. `, last.move && `Last move: ${moveText(last)}.`),
    record.replay.paused && h("p.warning", "The tournament is paused, and no clock runs."),
  ];
}

/** @param {GameState} state */
function warning({ scene }) {
  const corners = escapes(scene.position).map((move) => squaresOf(move)[1]);
  return corners.length > 0 && h("p.warning", `The king has an open line to ${corners.join(" and ")}.`);
}

/** The same kind of opponent, and the same side unless it was drawn by lot. @param {Replay} replay @param {Side} side @returns {Wish} */
function wishAfter(replay, side) {
  const level = /^House-(\d)$/.exec(replay[side === "attackers" ? "defenders" : "attackers"])?.[1];
  const { wantOpponent = "human", wantSide } = lastWish();
  return { ...(level ? { level: Number(level) } : { wantOpponent }), wantSide: wantSide === "any" ? "any" : side };
}

/** @param {GameState} state @param {HTMLElement} problem */
export function statusPanel(state, problem) {
  const { replay } = state.record;
  const { gameId, tournamentId } = replay;
  const words = h("div", { role: "status" });
  const resign = guardedButton("Resign", () => attempt(problem, () => post("Resign", { gameId })));
  const again = () => attempt(problem, () => seekGame(wishAfter(replay, state.mySide ?? "attackers")));
  const next = tournamentId
    ? h("a.button.primary", { href: tournamentAddress(tournamentId) }, "Back to the tournament")
    : h("button.primary", { type: "button", onclick: again }, "Play again");
  const element = h("section.card.status", words, resign, next, problem);

  function draw() {
    patch(words, isOver(state.record) ? ending(state) : turn(state), warning(state));
    element.classList.toggle("my-turn", state.isMyTurn);
    resign.hidden = !state.isPlaying;
    next.hidden = !state.mySide || state.isPlaying;
  }
  return { element, draw };
}
