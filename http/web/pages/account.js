import { fill, h, setTitle } from "../lib/dom.js";
import { playerLink } from "../lib/links.js";
import { replaceKey, session, signIn, signOut } from "../lib/session.js";
import { attempt, copyable, field, form, guardedButton, problemLine } from "../parts/controls.js";
import { ensureAccount, nameField } from "../parts/name-field.js";

/** @param {Profile} me @param {() => void} redraw */
function signedIn(me, redraw) {
  const problem = problemLine();
  return h(
    "section.card.narrow",
    h("h1", "Your account"),
    h("p", "You are ", playerLink(me.displayName), ". This browser stays signed in for a year."),
    session.newKey && [
      h(
        "p",
        "Save your key now: it is gone once this page is reloaded. It signs you in elsewhere, and works with the API.",
      ),
      copyable("your key", h("code", session.newKey)),
    ],
    h("p.muted", "If your key is lost or someone else has it, replace it. That signs out every other browser and bot."),
    guardedButton("Replace my key", () => attempt(problem, () => replaceKey().then(redraw))),
    h("p.muted", "After you sign out, only your key brings this name back."),
    guardedButton("Sign out", () => attempt(problem, () => signOut().then(redraw))),
    problem,
  );
}

/** @param {() => void} redraw */
function signedOut(redraw) {
  const key = field(
    "Your key",
    h("input", { name: "key", type: "password", required: true, autocomplete: "current-password" }),
  );
  return [
    h(
      "section.card.narrow",
      h("h1", "Pick a name"),
      form("Take this name", (data) => ensureAccount(data).then(redraw), nameField()),
    ),
    h(
      "section.card.narrow",
      h("h2", "Been here before?"),
      form("Sign in", (data) => signIn(String(data.get("key"))).then(redraw), key),
    ),
  ];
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
