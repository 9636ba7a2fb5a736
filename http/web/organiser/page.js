// The organiser's page: the accounts and the settings. A tournament or a game is repaired on its own page.

import { ApiError, get } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { act, keepOrganiserKey, organiser, signInAsOrganiser } from "../lib/organiser.js";
import { actionButton, attempt, field, form, problemLine } from "../parts/controls.js";
import { accountPanel, newAccountForm } from "./account.js";
import { playerList } from "./players.js";

/** @type {[keyof Replies["Settings"], string][]} */
const SETTINGS = [
  ["openRegistration", "Anyone may register"],
  ["openRatedTournaments", "Players may create rated tournaments"],
];

/** @param {Replies["Settings"]} settings */
function settingsCard(settings) {
  const problem = problemLine();
  const boxes = SETTINGS.map(([name, label]) => {
    const box = h("input", { type: "checkbox", checked: settings[name] });
    box.addEventListener("change", async () => {
      await attempt(problem, async () => Object.assign(settings, await act("Settings", { [name]: box.checked })));
      box.checked = settings[name];
    });
    return h("p", h("label", box, " ", label));
  });
  return h("section.card", h("h2", "Settings"), boxes, problem);
}

/** @param {() => unknown} then @param {string} why */
function signInCard(then, why) {
  const key = h("input", { name: "key", type: "password", required: true, autocomplete: "current-password" });
  return h(
    "section.card.narrow",
    h("h1", "Organiser"),
    why && h("p.problem", why),
    form(
      "Sign in",
      (data) => signInAsOrganiser(String(data.get("key"))).then(then),
      field(
        "The organiser's key",
        key,
        "It is in organiser.key in the data folder, unless the server was given one. This tab keeps it until it is closed.",
      ),
    ),
  );
}

/** @param {Page} page */
async function showSignedIn({ root, signal }) {
  const chosen = h("div");
  const players = playerList(signal, (player) => {
    fill(chosen, accountPanel(player, players.refresh));
    chosen.scrollIntoView({ block: "nearest" });
  });
  const signOut = () => {
    keepOrganiserKey("");
    dispatchEvent(new HashChangeEvent("hashchange"));
  };
  const settings = await get("Settings", {}, signal);
  fill(
    root,
    h(
      "section.card",
      h("header", h("h1", "Organiser"), actionButton("Sign out", signOut)),
      h(
        "p",
        "The page of each ",
        h("a", { href: "#/tournaments" }, "tournament"),
        " and ",
        h("a", { href: "#/games" }, "game"),
        " now has your controls too.",
      ),
    ),
    chosen,
    h("section.card.players", h("h2", "Accounts"), players.element),
    h("section.card", h("h2", "New account"), newAccountForm(players.refresh)),
    settingsCard(settings),
  );
  await players.follow();
}

/** @param {Page} page */
export async function showOrganiser(page) {
  setTitle("Organiser");
  let why = "";
  try {
    if (organiser.key) return await showSignedIn(page);
  } catch (error) {
    if (!(error instanceof ApiError && ["unauthorized", "forbidden"].includes(error.code))) throw error;
    keepOrganiserKey("");
    why = error.message;
  }
  fill(
    page.root,
    signInCard(() => dispatchEvent(new HashChangeEvent("hashchange")), why),
  );
}
