// Follows one game in the log.

import { ApiError, get } from "../lib/api.js";
import { parseFen, play } from "../lib/position.js";
import { pause, whenVisible } from "../lib/time.js";

const EVENTS_A_PAGE = 1000;

/** Short, so that a tab that is hidden soon frees its connection. */
const WAIT_SECONDS = 5;

/** Two bots can move faster than anyone can watch. */
const LEAST_GAP_MS = 60;

/** @param {Replay} replay @param {Scene[]} known */
function scenesOf({ variant, startFen, moves }, known) {
  const scenes = known.length ? [...known] : [{ position: parseFen(startFen, variant) }];
  for (const { move, captured } of moves.slice(scenes.length - 1))
    scenes.push(play(scenes[scenes.length - 1].position, move, captured));
  return scenes;
}

/** @param {GameRecord} record @param {string} type */
export const eventOf = ({ events }, type) => events.find((event) => event.type === type);

/** @param {GameRecord} record */
export const isOver = ({ replay }) => replay.status !== "active";

/**
 * Gives the game as it stands, and again after each change, until it is over and rated.
 * @param {number} gameId @param {AbortSignal} signal @param {() => boolean} isNeededWhileHidden
 * @returns {AsyncGenerator<GameRecord>}
 */
export async function* follow(gameId, signal, isNeededWhileHidden) {
  let firstLogId = "";
  /** @param {LogEvent[]} known @param {number} wait @returns {Promise<LogEvent[]>} */
  async function readOn(known, wait) {
    const { logId, events } = await get(
      "Events",
      { gameId, after: known.at(-1)?.seq, limit: EVENTS_A_PAGE, wait },
      signal,
    );
    firstLogId ||= logId;
    if (logId !== firstLogId) throw new ApiError("not_found", "The server has begun a new log, without this game.");
    return events.length < EVENTS_A_PAGE ? [...known, ...events] : readOn([...known, ...events], 0);
  }

  /** @type {GameRecord | undefined} */
  let record;
  for (;;) {
    let events = await readOn(record?.events ?? [], record ? WAIT_SECONDS : 0);
    // Even without news, since a restart gives the side to move its time again.
    const replay = await get("Replay", { gameId }, signal);
    const readAt = performance.now();
    // Events that were read before the end lack their notes.
    const lacksNotes = record ? !isOver(record) : !events.some(({ type }) => type === "GameEnded");
    if (replay.status !== "active" && lacksNotes) events = await readOn([], 0);
    record = { replay, events, scenes: scenesOf(replay, record?.scenes ?? []), readAt };
    yield record;
    if (isOver(record) && (!replay.rated || replay.endReason === "cancelled" || eventOf(record, "GameRated"))) return;
    await pause(LEAST_GAP_MS, signal);
    if (!isNeededWhileHidden()) await whenVisible(signal);
  }
}
