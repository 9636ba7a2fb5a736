// Who is signed in. The key is in a cookie that no script can read.

import { ApiError, connection, get, post } from "./api.js";
import { keepOrganiserKey } from "./organiser.js";
import { recall, remember } from "./storage.js";

/** Whether the server only shows a data folder. Everyone is then a spectator. */
export const isReadOnly = "readOnly" in document.body.dataset;

export const session = {
  /** @type {Profile | null} */
  me: null,
  /** A key that this page has just been given. It is kept nowhere else. */
  newKey: "",
  /** Why the server refuses this browser's key, if it is banned. */
  refusal: "",
  onChange: () => {},
  ready: Promise.resolve(),
};

/** @param {Profile | null} me */
function become(me) {
  session.me = me;
  session.refusal = "";
  remember("signedIn", me !== null);
  if (me) remember("name", me.displayName);
  else session.newKey = "";
  session.onChange();
}

async function fetchMe() {
  try {
    become(await get("Me", {}, new AbortController().signal));
  } catch (error) {
    if (!(error instanceof ApiError && ["unauthorized", "forbidden"].includes(error.code))) throw error;
    if (error.code === "unauthorized") return;
    // The cookie stays, since a ban can be lifted.
    Object.assign(session, { me: null, refusal: error.message });
    session.onChange();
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
  if (!(await post("Login", { apiKey })).organiser) return fetchMe();
  await post("Logout");
  keepOrganiserKey(apiKey.trim());
  location.hash = "#/organiser";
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
