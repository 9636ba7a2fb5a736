// Asking for a game, and waiting for it.

import { pieceIcon } from "../board/drawing.js";
import { ApiError, get, post } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { gameAddress } from "../lib/links.js";
import { session } from "../lib/session.js";
import { recall, remember } from "../lib/storage.js";

const WAIT_SECONDS = 20;

/** The defenders have the easier game. @returns {Wish} */
export const lastWish = () => recall("wish", { level: 1, wantSide: "defenders" });

/** @param {Wish} wish */
export async function seekGame(wish) {
  remember("wish", wish);
  try {
    await post("Queue", wish);
    location.hash = "#/queue";
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "already_playing" && error.gameId)) throw error;
    location.hash = gameAddress(error.gameId);
  }
}

async function leave() {
  // An entry that cannot be withdrawn lapses within a minute.
  const { activeGameId } = await post("LeaveQueue").catch(() => ({}));
  if (activeGameId) location.hash = gameAddress(activeGameId);
}

/** @param {Page} page */
export async function showQueue({ root, signal }) {
  if (!session.me) return location.replace("#/");
  setTitle("Waiting for an opponent");
  signal.addEventListener("abort", leave);
  let status = await get("QueueStatus", {}, signal);
  if (status.queued) {
    const hint =
      lastWish().wantOpponent === "human" && h("p.muted", "A friend can open this site and choose “Another person”.");
    fill(
      root,
      h(
        "section.card.narrow.waiting",
        pieceIcon("K"),
        h("h1", "Waiting for an opponent"),
        hint,
        h("a.button", { href: "#/" }, "Cancel"),
      ),
    );
  }
  while (status.queued) status = await get("QueueStatus", { wait: WAIT_SECONDS }, signal);
  signal.removeEventListener("abort", leave);
  if (!status.gameId) throw new ApiError("wrong_state", "You are no longer in the queue.");
  location.replace(gameAddress(status.gameId));
}
