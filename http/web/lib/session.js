// Who is signed in. The key is in a cookie that no script can read.

import { ApiError, connection, get, post } from "./api.js";
import { recall, remember } from "./storage.js";

/** Whether the server only shows a data folder. Everyone is then a spectator. */
export const isReadOnly = "readOnly" in document.body.dataset;

export const session = {
  /** @type {Profile | null} */
  me: null,
  /** A key that this page has just been given. It is kept nowhere else. */
  newKey: "",
  onChange: () => {},
  ready: Promise.resolve(),
};

/** @param {Profile | null} me */
function become(me) {
  session.me = me;
  remember("signedIn", me !== null);
  if (me) remember("name", me.displayName);
  else session.newKey = "";
  session.onChange();
}

async function fetchMe() {
  try {
    become(await get("Me", {}, new AbortController().signal));
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "unauthorized")) throw error;
  }
}

/** Asks only if there should be a cookie, since a browser logs each 401 as an error. */
export async function refreshSession() {
  if (!isReadOnly && recall("signedIn", false)) await fetchMe();
}

/** @param {string} displayName @param {string} registrationCode */
export async function register(displayName, registrationCode) {
  session.newKey = (await post("Register", { displayName, kind: "human", registrationCode })).apiKey;
  await fetchMe();
  if (!session.me) throw new ApiError("unauthorized", "This browser refuses the server's cookie, which playing needs.");
}

/** @param {string} apiKey */
export async function signIn(apiKey) {
  await post("Login", { apiKey });
  await fetchMe();
}

export async function replaceKey() {
  session.newKey = (await post("ReplaceKey")).apiKey;
}

export async function signOut() {
  await post("Logout");
  become(null);
}

connection.onUnknownKey = () => become(null);
session.ready = refreshSession();
