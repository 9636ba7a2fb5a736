// How the API's values are put to people.

import { squaresOf } from "./position.js";

/** @type {Record<string, string>} */
export const ENDINGS = {
  king_escaped: "The king escaped",
  king_captured: "The king was captured",
  no_legal_moves: "No move was left",
  no_capture_limit: "50 plies without a capture",
  repetition: "A position came back",
  ply_limit: "The limit of plies",
  resignation: "Resignation",
  timeout: "Time ran out",
  agreement: "Agreement",
  forfeit: "Forfeit",
  cancelled: "Cancelled",
  illegal_move: "Illegal move",
  engine_failure: "Engine failure",
};

export const STATUSES = {
  active: "In play",
  attackers_win: "Attackers win",
  defenders_win: "Defenders win",
  draw: "Draw",
};

/** @type {Record<string, string>} */
export const FORMATS = { round_robin: "Round robin", gauntlet: "Gauntlet", swiss: "Swiss", ladder: "Ladder" };

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {TournamentRow} tournament */
export const kindOf = ({ format, hasSprt }) => (hasSprt ? "SPRT" : (FORMATS[format] ?? format));

/** Whether it is known how many games it will have. @param {TournamentRow} tournament */
export const hasTotal = ({ format, hasSprt }) => !hasSprt && format !== "ladder";

/** @param {GameRow} game */
export const counts = ({ voided, endReason }) => !voided && endReason !== "cancelled";

/** @param {GameRow} game */
export const resultOf = (game) => (counts(game) ? STATUSES[game.status] : game.voided ? "Voided" : "Cancelled");

/** @param {Outcome} outcome */
export const endingOf = ({ endReason }) => (endReason === null ? "" : (ENDINGS[endReason] ?? endReason));

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} number @param {number} [decimals] */
export function signed(number, decimals = 0) {
  const size = Math.abs(number).toFixed(decimals);
  return Number(size) === 0 ? size : `${number < 0 ? "−" : "+"}${size}`;
}

/** Such as "e2–d2", or "a4–e4×" for a capture. @param {Scene} scene */
export const moveText = ({ move = "", taken = [] }) => squaresOf(move).join("–") + "×".repeat(taken.length);

/** @param {Score} score */
export const scoreText = ({ cp = 0, mate }) => (mate === undefined ? signed(cp / 100, 2) : `#${signed(mate)}`);

/** @param {number} ms */
export function durationText(ms) {
  if (ms < 1000) return `${ms} ms`;
  return ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : clockText(ms);
}

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const two = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, "0");
  if (seconds >= 3600) return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
  return `${Math.floor(seconds / 60)}:${two(seconds)}${seconds < 10 ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}

/** @param {string} time */
export const dateText = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
