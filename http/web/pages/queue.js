// Asking for a game, and waiting for it.

import { pieceIcon } from "../board/drawing.js";
import { ApiError, apiUrl, get, post } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { gameAddress } from "../lib/links.js";
import { refreshSession, session } from "../lib/session.js";
import { recall, remember } from "../lib/storage.js";
import { DEFAULT_VARIANT, VARIANTS } from "../lib/variants.js";
import { actionButton, attempt, problemLine } from "../parts/controls.js";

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

/** @param {HTMLElement} root */
function showWaiting(root) {
  const wish = lastWish();
  const problem = problemLine();
  async function takeEitherSide() {
    await seekGame({ ...wish, wantSide: "any" });
    showWaiting(root);
  }
  fill(
    root,
    h(
      "section.card.narrow.waiting",
      pieceIcon("K"),
      h("h1", "Waiting for an opponent"),
      h("p", `You will meet only those who ask for ${VARIANTS[wish.variant ?? DEFAULT_VARIANT].title}.`),
      wish.wantSide !== "any" && [
        h("p", `You want the ${wish.wantSide}, so you will not meet anyone else who does.`),
        actionButton("Take either side", () => attempt(problem, takeEitherSide)),
      ],
      wish.wantOpponent === "human" &&
        h(
          "p.muted",
          "A friend can open this site and choose “Another person”, or you can ",
          h("a", { href: "#/challenge/new" }, "send a link"),
          ".",
        ),
      problem,
      h("a.button", { href: "#/" }, "Cancel"),
    ),
  );
}

/** @param {Page} page */
function showOut(page) {
  const problem = problemLine();
  const again = () => seekGame(lastWish()).then(() => showQueue(page));
  setTitle("Not in the queue");
  fill(
    page.root,
    h(
      "section.card.narrow",
      h("h1", "You are not in the queue"),
      h("p", "Your place is kept only while this page is open."),
      problem,
      h(
        "p.actions",
        actionButton("Queue again", () => attempt(problem, again)),
        h("a.button", { href: "#/" }, "To the front page"),
      ),
    ),
  );
}

/** @param {Page} page @returns {Promise<void>} */
export async function showQueue(page) {
  const { root, signal } = page;
  if (!session.me) return location.replace("#/");
  setTitle("Waiting for an opponent");
  const waiting = new AbortController();
  signal.addEventListener("abort", leave, { signal: waiting.signal });
  // A beacon outlives its tab, where a request would be dropped.
  addEventListener("pagehide", () => navigator.sendBeacon(apiUrl("LeaveQueue")), {
    signal: AbortSignal.any([signal, waiting.signal]),
  });
  let status = await get("QueueStatus", {}, signal);
  if (status.queued) showWaiting(root);
  while (status.queued) status = await get("QueueStatus", { wait: WAIT_SECONDS }, signal);
  waiting.abort();
  // The match that QueueStatus gives may be long over.
  await refreshSession();
  signal.throwIfAborted();
  const current = session.me?.currentGameId;
  return current ? location.replace(gameAddress(current)) : showOut(page);
}
