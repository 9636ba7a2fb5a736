// Signing in with a key, and what every page says about the visitor's account.

import { fill, h } from "../lib/dom.js";
import { session, signIn } from "../lib/session.js";
import { field, form } from "./controls.js";

/** @param {() => void} then */
export function signInForm(then) {
  const key = h("input", { name: "key", type: "password", required: true, autocomplete: "current-password" });
  return form("Sign in", () => signIn(key.value).then(then), field("Your key", key));
}

/** Drawn again only when it changes, since it may hold a form. @param {HTMLElement} banner */
export function showAccountNotice(banner) {
  const isOnAccountPage = location.hash.startsWith("#/account");
  const mustSave = session.me !== null && session.isKeyUnsaved && !isOnAccountPage;
  const state = [session.lapse, mustSave, isOnAccountPage].join();
  if (banner.dataset.state === state) return;
  banner.dataset.state = state;
  fill(
    banner,
    session.lapse !== "" && [h("p", session.lapse), !isOnAccountPage && signInForm(session.onSwitch)],
    mustSave && h("p", h("a", { href: "#/account" }, "Save your key"), ", or your name lives in this browser alone."),
  );
}
