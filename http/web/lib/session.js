// Who is signed in. The key is in a cookie that no script can read, and that all the browser's tabs share.

import { ApiError, connection, get, post } from "./api.js";
import { keepOrganiserKey } from "./organiser.js";
import { recall, remember } from "./storage.js";
import { pause } from "./time.js";

/** Long enough for the cookie of a key that is being replaced to arrive. */
const SECOND_TRY_MS = 300;
const NEVER = new AbortController().signal;

/** Whether the server only shows a data folder. Everyone is then a spectator. */
export const isReadOnly = "readOnly" in document.body.dataset;

export const session = {
  /** @type {Profile | null} */
  me: null,
  /** A key that this page has just been given. It is kept nowhere else. */
  newKey: "",
  isKeyUnsaved: recall("keyUnsaved", false),
  /** Why the server refuses this browser's key, if it is banned. */
  refusal: "",
  /** Why the visitor has been signed out, if it was not by their wish in this tab. */
  lapse: "",
  onChange: () => {},
  /** The visitor has become another, or nobody, by no act on this page. */
  onSwitch: () => {},
  ready: Promise.resolve(),
};

let expectsCookie = recall("signedIn", false);

/** @param {boolean} isExpected */
function expectCookie(isExpected) {
  expectsCookie = isExpected;
  remember("signedIn", isExpected);
}

/** @param {boolean} isUnsaved */
export function markKey(isUnsaved) {
  session.isKeyUnsaved = isUnsaved;
  remember("keyUnsaved", isUnsaved);
  session.onChange();
}

/** @param {Profile | null} me @param {string} [lapse] */
function become(me, lapse = "") {
  if (session.me && me?.displayName !== session.me.displayName) session.newKey = "";
  Object.assign(session, { me, lapse, refusal: "" });
  expectCookie(me !== null);
  if (me) remember("name", me.displayName);
  session.onChange();
}

async function fetchMe(isSecondTry = false) {
  try {
    const me = await get("Me", {}, NEVER);
    if (expectsCookie) become(me);
  } catch (error) {
    if (!(error instanceof ApiError && ["unauthorized", "forbidden"].includes(error.code))) throw error;
    if (!expectsCookie) return;
    if (error.code === "forbidden") {
      // The cookie stays, since a ban can be lifted.
      Object.assign(session, { me: null, refusal: error.message });
      session.onChange();
    } else if (isSecondTry) {
      become(null, "You are signed out: your key has been replaced, or the server has forgotten it.");
    } else {
      await pause(SECOND_TRY_MS, NEVER);
      await fetchMe(true);
    }
  }
}

/** Asks only if there should be a cookie, since a browser logs each 401 as an error. */
export async function refreshSession() {
  expectsCookie = recall("signedIn", expectsCookie);
  if (!isReadOnly && expectsCookie) await fetchMe();
}

/** The same, for a change that the page has not asked for. */
export async function watchSession() {
  const before = session.me?.displayName;
  await refreshSession();
  if (session.me?.displayName !== before) session.onSwitch();
}

/** @param {string} displayName @param {string} registrationCode */
export async function register(displayName, registrationCode) {
  session.newKey = (await post("Register", { displayName, kind: "human", registrationCode })).apiKey;
  expectCookie(true);
  markKey(true);
  await fetchMe();
  if (session.me) return;
  become(null);
  throw new ApiError("unauthorized", "This browser refuses the server's cookie, which playing needs.");
}

/** @param {string} apiKey */
export async function signIn(apiKey) {
  const { organiser } = await post("Login", { apiKey }).catch((error) => {
    const isUnknown = error instanceof ApiError && error.code === "unauthorized";
    throw isUnknown ? new ApiError(error.code, "No player here has that key. Is it whole, and your latest?") : error;
  });
  if (organiser) {
    await post("Logout");
    keepOrganiserKey(apiKey.trim());
    become(null);
    location.hash = "#/organiser";
    return;
  }
  expectCookie(true);
  markKey(false);
  await fetchMe();
}

export async function replaceKey() {
  session.newKey = (await post("ReplaceKey")).apiKey;
  markKey(true);
}

export async function signOut() {
  await post("Logout");
  become(null);
}

/** @param {StorageEvent} event */
function followOtherTab({ key }) {
  session.isKeyUnsaved = recall("keyUnsaved", false);
  session.onChange();
  if (key !== "hnefatafl.signedIn" && key !== "hnefatafl.name") return;
  expectsCookie = recall("signedIn", false);
  if (expectsCookie) return void watchSession();
  if (!session.me) return;
  become(null, "You have been signed out in another tab.");
  session.onSwitch();
}

addEventListener("storage", followOtherTab);
connection.onUnknownKey = () => void watchSession();
session.ready = refreshSession();
