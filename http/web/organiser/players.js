// The list of accounts, with who is connected and how busy.

import { get } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { playerLink } from "../lib/links.js";
import { organiser } from "../lib/organiser.js";
import { keepFresh } from "../lib/time.js";
import { dateText, grouped } from "../lib/words.js";
import { attempt, field, problemLine, select } from "../parts/controls.js";
import { table } from "../parts/table.js";

const PAGE_SIZE = 100;
const REFRESH_MS = 2000;

const VIEWS = {
  all: "All",
  connected: "Connected",
  away: "Not connected",
  banned: "Banned",
  busiest: "The busiest first",
};

/** @type {Record<string, Values>} */
const FILTERS = {
  connected: { connected: "true" },
  away: { connected: "false" },
  banned: { banned: "true" },
  busiest: { sort: "requestRate" },
};

/** @param {Account} player */
function stateOf({ banned, houseLevel, connected }) {
  if (banned) return h("span.badge", "banned");
  return houseLevel ? h("span.badge", "house") : connected && h("span.badge.open", "connected");
}

/** @type {import("../parts/table.js").Column<Account>[]} */
const COLUMNS = [
  ["Player", (player) => [playerLink(player.displayName), " ", stateOf(player)]],
  ["Elo", ({ elo }) => elo, "number wide"],
  ["Last seen", ({ lastSeen }) => (lastSeen ? dateText(lastSeen) : "–"), "wide"],
  ["Requests/s", ({ requestRate }) => grouped(requestRate), "number"],
  [
    "",
    ({ houseLevel, playerId, displayName }) =>
      !houseLevel && h("button", { type: "button", value: playerId, "aria-label": `Manage ${displayName}` }, "Manage"),
  ],
];

/** @param {AbortSignal} signal @param {(player: Account) => void} choose */
export function playerList(signal, choose) {
  const problem = problemLine();
  /** @type {Account[]} */
  let shown = [];
  let offset = 0;
  let latest = 0;
  /** @param {number} first */
  function showFrom(first) {
    offset = Math.max(0, first);
    void attempt(problem, refresh);
  }
  const name = h("input", { type: "search", oninput: () => showFrom(0) });
  const view = select("view", VIEWS, null, { onchange: () => showFrom(0) });
  const previous = h(
    "button",
    { type: "button", hidden: true, onclick: () => showFrom(offset - PAGE_SIZE) },
    "Previous",
  );
  const next = h("button", { type: "button", hidden: true, onclick: () => showFrom(offset + PAGE_SIZE) }, "Next");
  // One listener for all the rows, since `patch` keeps a row's old ones.
  const list = h("div");
  list.addEventListener("click", ({ target }) => {
    const player = shown.find(
      ({ playerId }) => target instanceof HTMLButtonElement && Number(target.value) === playerId,
    );
    if (player) choose(player);
  });

  async function refresh() {
    const request = ++latest;
    const values = { name: name.value.trim(), ...FILTERS[view.value], offset, limit: PAGE_SIZE };
    const { players, total } = await get("Players", values, signal, organiser.key);
    if (request !== latest) return;
    shown = players;
    patch(list, table(players, COLUMNS, "No such accounts."));
    previous.hidden = offset === 0;
    next.hidden = offset + PAGE_SIZE >= total;
  }

  const element = h(
    "div",
    h("div.filters", field("Find", name), field("Show", view)),
    problem,
    list,
    h("p.pager", previous, next),
  );
  return { element, refresh, follow: () => keepFresh(REFRESH_MS, signal, refresh) };
}
