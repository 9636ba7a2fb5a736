// Requests to the public API, and the state of the connection to it.

import { withQuery } from "./links.js";
import { pause } from "./time.js";

/** How long a reply may take, beyond the request's `wait`. */
const PATIENCE_MS = 15_000;
const SEARCH_SECONDS = 120;
const RETRY_MS = 1000;

export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {number} [gameId] */
  constructor(code, message, gameId) {
    super(message);
    this.code = code;
    this.gameId = gameId;
  }
}

/** What to tell the visitor while a request is being sent again, for each error that passes. */
const TROUBLES = new Map([
  ["unreachable", "The connection to the server is lost. Trying again…"],
  ["unavailable", "The server is busy. Trying again…"],
  ["rate_limited", "The server asks for fewer requests. Trying again…"],
]);

export const connection = {
  /** Given a sentence, or "" once all is well. @type {(trouble: string) => void} */
  onChange: () => {},
  onUnknownKey: () => {},
};

/** Run once, at the next reply that is no trouble. @type {Set<() => void>} */
const awaitingRecovery = new Set();

/** If the error is one that passes, calls back once it has. @param {ApiError} error @param {() => void} then */
export function whenPassed(error, then) {
  if (TROUBLES.has(error.code)) awaitingRecovery.add(then);
}

/** A key in a header wins over the cookie. @param {string} [key] @returns {RequestInit} */
const withKey = (key) => (key ? { headers: { "X-Api-Key": key } } : {});

/** @type {Map<object, string>} */
const troubled = new Map();

/** @param {object} request @param {string} [trouble] */
function report(request, trouble) {
  if (troubled.get(request) === trouble) return;
  if (trouble) troubled.set(request, trouble);
  else troubled.delete(request);
  connection.onChange([...troubled.values()][0] ?? "");
}

/** Relative, so that a proxy can serve the app under a path. @param {string} route @param {Values} [values] */
export const apiUrl = (route, values = {}) => withQuery(`api/Hnefatafl/${route}`, values);

/** @param {string} url @param {RequestInit} options @param {number} waitSeconds @param {AbortSignal} [signal] */
async function send(url, options, waitSeconds, signal) {
  const timeout = AbortSignal.timeout(PATIENCE_MS + 1000 * waitSeconds);
  let response, reply;
  try {
    response = await fetch(url, {
      ...options,
      cache: "no-store",
      signal: AbortSignal.any([timeout, signal ?? timeout]),
    });
    reply = await response.json();
  } catch {
    // A proxy's own error page comes here too.
    signal?.throwIfAborted();
    throw new ApiError("unreachable", "The server cannot be reached.");
  }
  if (!TROUBLES.has(reply.code)) {
    for (const then of awaitingRecovery) then();
    awaitingRecovery.clear();
  }
  if (response.ok) return reply;
  const isAboutSession = url === apiUrl("Login") || url === apiUrl("Me");
  if (reply.code === "unauthorized" && !options.headers && !isAboutSession) connection.onUnknownKey();
  throw new ApiError(reply.code, reply.error, reply.gameId);
}

/**
 * Repeats a request that is safe to repeat, until the server answers it.
 * @template T @param {(isRetry: boolean) => Promise<T>} request @param {AbortSignal} signal
 */
export async function persist(request, signal) {
  try {
    for (let isRetry = false; ; isRetry = true) {
      try {
        return await request(isRetry);
      } catch (error) {
        if (!(error instanceof ApiError && TROUBLES.has(error.code))) throw error;
        report(request, TROUBLES.get(error.code));
        await pause(RETRY_MS, signal);
      }
    }
  } finally {
    report(request);
  }
}

/**
 * @template {keyof Replies} Route
 * @param {Route} route @param {Values} values @param {AbortSignal} signal @param {string} [key]
 * @returns {Promise<Replies[Route]>}
 */
export function get(route, values, signal, key) {
  return persist((isRetry) => {
    // A retry is not held, so that the page learns at once that the server is back.
    const wait = isRetry ? undefined : values.wait;
    // A busy server searches slowly, and a retry would only begin again.
    const seconds = values.analyse ? SEARCH_SECONDS : Number(wait ?? 0);
    return send(apiUrl(route, { ...values, wait }), withKey(key), seconds, signal);
  }, signal);
}

/** Sent once. @param {string} route @param {object} [body] @param {string} [key] */
export function post(route, body = {}, key = undefined) {
  return send(apiUrl(route), { method: "POST", body: JSON.stringify(body), ...withKey(key) }, 0);
}
