// The organiser's key. It is kept for this tab alone, and beside any player's cookie, so that one person can be both.

import { ApiError, post } from "./api.js";
import { recall, remember, thisTab } from "./storage.js";

export const organiser = { key: recall("organiserKey", "", thisTab) };

/** An empty key signs out. @param {string} key */
export function keepOrganiserKey(key) {
  organiser.key = key;
  remember("organiserKey", key, thisTab);
}

/** @param {string} typed */
export async function signInAsOrganiser(typed) {
  const key = typed.trim();
  if (!/^[!-~]+$/.test(key)) throw new ApiError("unauthorized", "That is not the organiser's key.");
  // With no values, this changes nothing.
  await post("Settings", {}, key);
  keepOrganiserKey(key);
}

/** As the organiser, if this tab is signed in so, and else as the player. @param {string} route @param {object} body */
export const act = (route, body) => post(route, body, organiser.key);
