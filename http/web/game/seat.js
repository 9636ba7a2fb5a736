// A player's name, rating, captures and clock.

import { pieceIcon, sideIcon } from "../board/drawing.js";
import { h, patch } from "../lib/dom.js";
import { playerLink } from "../lib/links.js";
import { otherSide } from "../lib/position.js";
import { clockText, signed } from "../lib/words.js";
import { eventOf, isOver } from "./record.js";

/** @typedef {import("./state.js").GameState} GameState */

const TICK_MS = 100;
const SHORT_OF_TIME_MS = 10_000;

/** Null in a game without a clock. @param {GameState} state @param {Side} side */
function timeLeft({ record, clockPly: ply, lastPly }, side) {
  const { moveTimeoutMs, incrementMs, atTable } = eventOf(record, "GameStarted") ?? {};
  if (!moveTimeoutMs) return null;
  if (ply === lastPly) {
    const isRunning = !isOver(record) && !atTable && !record.replay.paused && record.scenes[ply].position.side === side;
    return Math.max(0, record.replay.timeLeftMs[side] - (isRunning ? performance.now() - record.readAt : 0));
  }
  if (typeof incrementMs !== "number") return moveTimeoutMs;
  const own = record.replay.moves.slice(0, ply).filter((_, i) => record.scenes[i].position.side === side);
  return own.reduce((left, { elapsedMs }) => Math.max(0, left - elapsedMs) + incrementMs, moveTimeoutMs);
}

/** @param {Scene} scene @param {Piece} piece */
const countOf = ({ position }, piece) => [...position.pieces.values()].filter((each) => each === piece).length;

/** @param {GameState} state @param {Side} side @param {AbortSignal} signal */
export function seatPanel(state, side, signal) {
  const who = h("div.who");
  const clock = h("div.clock", { role: "timer", "aria-label": `The ${side}' clock` });
  const prey = otherSide(side) === "attackers" ? "A" : "D";

  function tick() {
    const ms = timeLeft(state, side);
    const hasTurn =
      state.record.scenes[state.clockPly].position.side === side &&
      !(isOver(state.record) && state.ply === state.lastPly);
    patch(clock, ms !== null && clockText(ms));
    clock.classList.toggle("running", hasTurn);
    clock.classList.toggle("short", ms !== null && ms < SHORT_OF_TIME_MS);
  }

  function draw() {
    const { record } = state;
    const change = record.replay.voided ? undefined : eventOf(record, "GameRated")?.[`${side}EloChange`];
    const taken = countOf(record.scenes[0], prey) - countOf(state.scene, prey);
    patch(
      who,
      h("span", { role: "img", "aria-label": side }, sideIcon(side)),
      playerLink(record.replay[side]),
      h("span.muted", eventOf(record, "GameStarted")?.[`${side}Elo`]),
      change !== undefined && h("span", { class: change < 0 ? "loss" : "gain" }, signed(change)),
      taken > 0 && h("span.prey", { role: "img", "aria-label": `${taken} taken` }, pieceIcon(prey), `×${taken}`),
    );
    tick();
  }

  const timer = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return { element: h("div.seat", who, clock), draw };
}
