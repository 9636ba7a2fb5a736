// What an entrant, the creator and the organiser can do to a tournament.

import { post } from "../lib/api.js";
import { fill, h, patch } from "../lib/dom.js";
import { act, organiser } from "../lib/organiser.js";
import { isReadOnly, session } from "../lib/session.js";
import { actionButton, attempt, field, form, guardedButton, problemLine, reasonField } from "../parts/controls.js";
import { ensureAccount, nameField } from "../parts/name-field.js";

/** @param {Tournament} tournament */
export const isLive = ({ status }) => status === "open" || status === "running";

/** @param {Tournament} tournament */
const hasMe = ({ standings }) =>
  standings.some(({ displayName, withdrawn }) => displayName === session.me?.displayName && !withdrawn);

/** A form that sends one of some names. It shows only while there are any. @param {string} label @param {string} verb @param {(player: string) => Promise<unknown>} send */
function entrantForm(label, verb, send) {
  const list = h("select", { name: "player", required: true });
  const element = form(verb, () => send(list.value), field(label, list));
  /** @param {string[]} names */
  function offer(names) {
    patch(
      list,
      h("option", { value: "" }, "Choose…"),
      names.map((name) => h("option", { value: name }, name)),
    );
    element.hidden = names.length === 0;
  }
  return { element, offer };
}

/** @param {(route: string, values?: object) => Promise<unknown>} send @param {HTMLElement} problem */
function repairs(send, problem) {
  const pause = h("input", { type: "checkbox" });
  const remove = entrantForm("Entrant to remove", "Remove", (player) => send("RemoveEntrant", { player }));
  const reinstate = entrantForm("Entrant to reinstate", "Reinstate", (player) =>
    send("ReinstateEntrant", { player, pause: pause.checked }),
  );
  const add = form(
    "Add",
    (data) => send("AddEntrant", { player: data.get("player") }),
    field("Player to add", h("input", { name: "player", required: true })),
  );
  const pausing = h("p", h("label", pause, " Pause on reinstating, so that bots can be started first"));
  const voidAll = guardedButton("Void the tournament", () => attempt(problem, () => send("VoidTournament")));
  const element = h(
    "details.repairs",
    h("summary", "Entrants and repairs"),
    reasonField(),
    h("div.actions", remove.element, reinstate.element, add),
    pausing,
    voidAll,
  );

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const { standings, status, removed, voided } = tournament;
    // On a ladder, a player has a row for each version.
    const withdrawals = new Map(standings.map(({ displayName }) => [displayName, true]));
    for (const { displayName, withdrawn } of standings) if (!withdrawn) withdrawals.set(displayName, false);
    const isLadder = tournament.format === "ladder";
    const names = (/** @type {boolean} */ out) =>
      [...withdrawals].filter(([, withdrawn]) => withdrawn === out).map(([name]) => name);
    remove.offer(isLive(tournament) ? names(false) : []);
    reinstate.offer(status === "open" || isLadder ? removed : status === "cancelled" || voided ? [] : names(true));
    pausing.hidden = reinstate.element.hidden || status === "open" || isLadder;
    add.hidden = !organiser.key || !isLive(tournament);
    voidAll.hidden = !organiser.key || voided;
  }
  return { element, draw };
}

/** @param {number} tournamentId @param {() => Promise<unknown>} refresh */
export function controls(tournamentId, refresh) {
  const problem = problemLine();
  /** @type {Variant | undefined} */
  let variant;

  /** @param {string} route @param {object} [values] */
  const asPlayer = (route, values) => post(route, { tournamentId, ...values }).then(refresh);

  /** @param {string} route @param {object} [values] */
  function steer(route, values) {
    return act(route, { tournamentId, reason: more.element.querySelector("input")?.value, ...values }).then(refresh);
  }

  const steering = (/** @type {string} */ route) => () => attempt(problem, () => steer(route));
  const name = nameField();
  const join = form("Join", (data) => ensureAccount(data).then(() => asPlayer("JoinTournament", { variant })), name);
  const start = actionButton("Start", steering("StartTournament"));
  const pause = actionButton("Pause", steering("PauseTournament"));
  const resume = actionButton("Resume", steering("ResumeTournament"));
  const leave = guardedButton("Leave", () => attempt(problem, () => asPlayer("LeaveTournament")));
  const cancel = guardedButton("Cancel the tournament", steering("CancelTournament"));
  const end = guardedButton("End the ladder", steering("CancelTournament"));
  const more = repairs(steer, problem);
  for (const button of [start, resume]) button.classList.add("primary");
  const element = h("div", h("div.actions", join, start, pause, resume, leave, cancel, end), more.element, problem);
  let lastState = "";

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const { status, paused, entrants, creator } = tournament;
    variant = tournament.variant;
    const steers = !isReadOnly && (!!organiser.key || creator === session.me?.displayName);
    const isLadder = tournament.format === "ladder";
    if (name) name.hidden = session.me !== null;
    join.hidden = isReadOnly || isLadder || status !== "open" || hasMe(tournament);
    start.hidden = !steers || status !== "open";
    pause.hidden = !steers || status !== "running" || paused;
    resume.hidden = !steers || !paused;
    leave.hidden = !isLive(tournament) || !hasMe(tournament);
    cancel.hidden = !steers || !isLive(tournament) || isLadder;
    end.hidden = !steers || !isLive(tournament) || !isLadder;
    more.element.hidden = !steers;
    more.draw(tournament);
    // A refusal was about the tournament as it stood.
    const state = [status, paused, entrants].join();
    if (state !== lastState) for (const line of element.querySelectorAll(".problem")) fill(line);
    lastState = state;
  }
  return { element, draw };
}
