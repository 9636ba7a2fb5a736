import { fill, h, setTitle } from "../lib/dom.js";
import { playerLink } from "../lib/links.js";
import { markKey, replaceKey, session, signOut } from "../lib/session.js";
import { actionButton, attempt, copyable, form, guardedButton, problemLine } from "../parts/controls.js";
import { ensureAccount, nameField } from "../parts/name-field.js";
import { signInForm } from "../parts/sign-in.js";

/** @param {() => void} redraw */
function newKey(redraw) {
  const confirm = () => {
    markKey(false);
    redraw();
  };
  return [
    h(
      "p",
      "Save your key now: it is gone once this page is reloaded. It signs you in elsewhere, and works with the API.",
    ),
    copyable("your key", h("code", session.newKey)),
    session.isKeyUnsaved && actionButton("I have saved it", confirm),
  ];
}

/** @param {Profile} me @param {() => void} redraw */
function signedIn(me, redraw) {
  const problem = problemLine();
  const replace = () => attempt(problem, () => replaceKey().then(redraw));
  const isKeyGone = session.isKeyUnsaved && !session.newKey;
  return h(
    "section.card.narrow",
    h("h1", "Your account"),
    h("p", "You are ", playerLink(me.displayName), ". This browser stays signed in for a year."),
    session.newKey && newKey(redraw),
    h("p.muted", "If your key is lost or someone else has it, replace it. That signs out every other browser and bot."),
    guardedButton("Replace my key", replace),
    h(
      session.isKeyUnsaved ? "p.warning" : "p.muted",
      session.isKeyUnsaved && "You have not saved your key. ",
      "After you sign out, only your key brings this name back.",
    ),
    h(
      "div.actions",
      isKeyGone && actionButton("Get a new key first", replace),
      guardedButton(session.isKeyUnsaved ? "Sign out anyway" : "Sign out", () =>
        attempt(problem, () => signOut().then(redraw)),
      ),
    ),
    problem,
  );
}

/** @param {() => void} redraw */
function signedOut(redraw) {
  const cards = [
    h(
      "section.card.narrow",
      h("h1", "Pick a name"),
      form("Take this name", (data) => ensureAccount(data).then(redraw), nameField()),
    ),
    h("section.card.narrow", h("h2", "Been here before?"), signInForm(redraw)),
  ];
  return session.lapse ? cards.reverse() : cards;
}

/** @param {Page} page */
export function showAccount(page) {
  const redraw = () => showAccount(page);
  setTitle("Account");
  fill(
    page.root,
    session.me ? signedIn(session.me, redraw) : signedOut(redraw),
    h("p.pager", h("a", { href: "#/organiser" }, "The organiser's page")),
  );
}
