// Shows the page that the address names, and keeps the masthead up to date.

import { showChallenge } from "./challenge/page.js";
import { showChallengeForm } from "./challenge/form.js";
import { showGame } from "./game/page.js";
import { ApiError, connection } from "./lib/api.js";
import { fill, find, h, patch, setTitle } from "./lib/dom.js";
import { isReadOnly, session } from "./lib/session.js";
import { recall, remember } from "./lib/storage.js";
import { showOrganiser } from "./organiser/page.js";
import { showAccount } from "./pages/account.js";
import { showGames } from "./pages/games.js";
import { showHome } from "./pages/home.js";
import { showLeaderboard } from "./pages/leaderboard.js";
import { showPlayer } from "./pages/player.js";
import { showQueue } from "./pages/queue.js";
import { showReference } from "./pages/reference.js";
import { showRules } from "./pages/rules.js";
import { showWatch } from "./pages/watch.js";
import { watchOwnGames } from "./parts/own-games.js";
import { showAccountNotice } from "./parts/sign-in.js";
import { showCreation } from "./tournament/create.js";
import { showTournaments } from "./tournament/list.js";
import { showTournament } from "./tournament/page.js";

/** @type {Record<string, (page: Page) => void | Promise<void>>} */
const PAGES = {
  "/": showHome,
  "/account": showAccount,
  "/api": showReference,
  "/challenge/N": showChallenge,
  "/challenge/new": showChallengeForm,
  "/game/N": showGame,
  "/games": showGames,
  "/leaderboard": showLeaderboard,
  "/organiser": showOrganiser,
  "/player": showPlayer,
  "/queue": showQueue,
  "/rules": showRules,
  "/tournament/N": showTournament,
  "/tournaments": showTournaments,
  "/tournaments/new": showCreation,
  "/watch": showWatch,
};

const PLAYERS_PAGES = ["/account", "/challenge/new", "/organiser", "/queue", "/tournaments/new"];

const main = find("main");
let visit = new AbortController();

/** @param {HTMLElement} root @param {unknown} error */
function showFailure(root, error) {
  if (!(error instanceof ApiError)) console.error(error);
  const title = error instanceof ApiError && error.code === "not_found" ? "Not found" : "This page cannot be shown";
  const cause = error instanceof Error ? error.message : String(error);
  setTitle(title);
  fill(
    root,
    h(
      "section.card.narrow",
      h("h1", title),
      h("p", { role: "alert" }, cause),
      h("a", { href: "#/" }, "To the front page"),
    ),
  );
}

/** The address changes a moment before `hashchange` ends a page, which must not change it back meanwhile. */
function addressReplacer() {
  let own = location.hash;
  return (/** @type {string} */ address) => {
    if (location.hash !== own || address === own) return;
    history.replaceState(null, "", address);
    own = location.hash;
  };
}

async function navigate() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const replaceAddress = addressReplacer();
  const [, typedPath, query] = /^#?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  const path = `/${typedPath.toLowerCase().split("/").filter(Boolean).join("/")}`;
  for (const link of find("nav").children) link.ariaCurrent = link.getAttribute("href") === `#${path}` ? "page" : null;

  // Each visit has a root of its own, so that a late reply cannot draw on the next page.
  const root = h("div");
  fill(main, root);
  scrollTo(0, 0);
  showAccountNotice(find("#account-notice"));
  void watchOwnGames(find("#own-games"), signal);
  try {
    const show = PAGES[path.replace(/\d+$/, "N")];
    if (!show) throw new ApiError("not_found", "There is no page at this address.");
    if (isReadOnly && PLAYERS_PAGES.includes(path)) throw new ApiError("forbidden", "This server is read-only.");
    await session.ready;
    signal.throwIfAborted();
    await show({ root, id: Number(/\d*$/.exec(path)), query: new URLSearchParams(query), signal, replaceAddress });
  } catch (error) {
    if (!signal.aborted) showFailure(root, error);
  }
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  remember("theme", style.colorScheme);
}

document.documentElement.style.colorScheme = recall("theme", "");
find("#theme").addEventListener("click", switchTheme);
if (isReadOnly) {
  fill(find("nav a"), "Home");
  find("#account").replaceWith(h("span", { id: "account" }, h("span.badge", "read-only")));
}
connection.onChange = (trouble) => fill(find("#connection"), trouble);
session.onChange = () => {
  patch(find("#account"), h("bdi", session.me?.displayName ?? "Sign in"));
  patch(find("#refusal"), session.refusal || null);
  showAccountNotice(find("#account-notice"));
};
session.onSwitch = () => void navigate();
addEventListener("hashchange", () => {
  void navigate();
  main.focus({ preventScroll: true });
});
void navigate();
