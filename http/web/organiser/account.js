// What the organiser can do to one account.

import { ApiError, get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { act, organiser } from "../lib/organiser.js";
import {
  actionButton,
  attempt,
  copyable,
  field,
  form,
  guardedButton,
  problemLine,
  reasonField,
  select,
} from "../parts/controls.js";

/** @param {{ displayName: string, apiKey: string }} issued */
const keyNotice = ({ displayName, apiKey }) => [
  h("p", "The key of ", h("bdi", displayName), ". It is shown this once."),
  copyable("the key", h("code", apiKey)),
];

/** @param {Account} player @param {() => Promise<unknown>} refresh */
export function accountPanel(player, refresh) {
  const [heading, result, problem] = [h("h2"), h("div", { role: "status" }), problemLine()];
  const reason = reasonField();

  /** @param {string} route @param {object} [values] */
  const send = (route, values) =>
    act(route, { player: player.displayName, reason: reason.querySelector("input")?.value, ...values });

  /** @param {Account} changed */
  function show(changed) {
    player = changed;
    fill(heading, h("bdi", player.displayName), player.banned && [" ", h("span.badge", "banned")]);
    ban.hidden = player.banned;
    lift.hidden = !player.banned;
  }

  /** @param {string} route @param {object} values */
  const change = (route, values) => send(route, values).then(show).then(refresh);
  const issue = guardedButton("Issue a new key", () =>
    attempt(problem, async () => fill(result, keyNotice(await send("IssueKey")))),
  );
  const ban = guardedButton("Ban", () => attempt(problem, () => change("BanPlayer", { banned: true })));
  const lift = actionButton("Lift the ban", () => attempt(problem, () => change("BanPlayer", { banned: false })));
  const rename = form(
    "Rename",
    (data) => change("RenamePlayer", { displayName: data.get("displayName") }),
    field("New name", h("input", { name: "displayName", required: true, autocomplete: "off" })),
  );
  show(player);
  return h("section.card.account", heading, reason, h("div.actions", rename, issue, ban, lift), problem, result);
}

/** It looks the name up first, since IssueKey would replace the key of an account that has it. @param {() => Promise<unknown>} refresh */
export function newAccountForm(refresh) {
  const result = h("div", { role: "status" });
  /** @param {FormData} data */
  async function create(data) {
    const player = String(data.get("player")).trim();
    const { players } = await get(
      "Players",
      { name: player, limit: 1000 },
      new AbortController().signal,
      organiser.key,
    );
    const folded = (/** @type {string} */ name) => name.normalize("NFKC").toLowerCase();
    const holder = players.find(({ displayName }) => folded(displayName) === folded(player));
    if (holder) throw new ApiError("name_taken", `The name ${holder.displayName} is taken. Manage gives it a new key.`);
    fill(result, keyNotice(await act("IssueKey", { player, kind: data.get("kind"), create: true })));
    await refresh();
  }
  const fields = [
    field("Name", h("input", { name: "player", required: true, autocomplete: "off" })),
    field("Kind", select("kind", { ai: "Bot", human: "Person" })),
  ];
  return [h("div.actions", form("Create", create, fields)), result];
}
