// One challenge: for its maker to wait on, and for another to accept.

import { get, post } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { gameAddress, playerLink } from "../lib/links.js";
import { otherSide } from "../lib/position.js";
import { isReadOnly, session } from "../lib/session.js";
import { VARIANTS } from "../lib/variants.js";
import { dateText } from "../lib/words.js";
import { actionButton, attempt, copyable, form, problemLine } from "../parts/controls.js";
import { diagram } from "../parts/diagram.js";
import { ensureAccount, nameField } from "../parts/name-field.js";

const WAIT_SECONDS = 20;

/** @type {Record<string, string>} */
const OUTCOMES = {
  declined: "The challenge was declined.",
  withdrawn: "The challenge was withdrawn.",
  expired: "The challenge has expired.",
  accepted: "Someone else has taken this challenge.",
};

/** @param {string | null} name */
const isMe = (name) => name === session.me?.displayName;

/** @param {Challenge} challenge */
function terms({ variant, challenger, wantSide, timeControl, moveTimeMs, rated, startFen, expiresAt }) {
  const side = wantSide === "any" ? null : isMe(challenger) ? wantSide : otherSide(wantSide);
  return [
    startFen !== VARIANTS[variant].startFen && diagram(startFen, variant, "The position to play from"),
    h("p", side ? `You play the ${side}.` : "The sides are drawn by lot."),
    h(
      "p.muted",
      `${VARIANTS[variant].title} · `,
      `${timeControl ? `${timeControl} s` : `${moveTimeMs} ms a move`} · ${rated ? "rated" : "unrated"}`,
      ` · open until ${dateText(expiresAt)}`,
    ),
  ];
}

/** @param {Challenge} challenge @param {(route: string, values?: object) => Promise<unknown>} answer */
function whileOpen(challenge, answer) {
  const { challenger, opponent, rematchOf, variant } = challenge;
  const problem = problemLine();
  const decline = (/** @type {string} */ label) =>
    actionButton(label, () => attempt(problem, () => answer("DeclineChallenge")));
  if (isMe(challenger)) {
    return [
      h("h1", "Waiting for ", opponent === null ? "your friend" : playerLink(opponent)),
      opponent === null && [
        h("p", "Send this link. The first to accept it plays you, and the clock starts at once."),
        copyable("the link", h("code", location.href)),
      ],
      terms(challenge),
      problem,
      decline("Withdraw"),
    ];
  }
  if (isReadOnly || (opponent !== null && !isMe(opponent))) {
    return [
      h("h1", playerLink(challenger), " challenges ", opponent === null ? "anyone" : playerLink(opponent)),
      !isReadOnly && h("p", "If that is you, ", h("a", { href: "#/account" }, "sign in"), " to answer."),
    ];
  }
  const accept = form(
    "Accept",
    (data) => ensureAccount(data).then(() => answer("AcceptChallenge", { variant })),
    nameField(),
  );
  return [
    h("h1", playerLink(challenger), rematchOf ? " offers a rematch" : " challenges you"),
    terms(challenge),
    accept,
    problem,
    opponent !== null && h("p", decline("Decline")),
  ];
}

/** @param {Challenge} challenge */
function onceClosed({ status, gameId }) {
  return [
    h("h1", OUTCOMES[status] ?? status),
    h(
      "p.actions",
      gameId && h("a.button.primary", { href: gameAddress(gameId) }, "Watch the game"),
      h("a.button", { href: "#/" }, "To the front page"),
    ),
  ];
}

/** @param {Page} page */
export async function showChallenge({ root, id: challengeId, signal }) {
  setTitle("A challenge");
  const card = h("section.card.narrow.challenge");
  let challenge = await get("Challenge", { challengeId }, signal);
  if (challenge.status === "open")
    fill(
      card,
      whileOpen(challenge, (route, values) => post(route, { challengeId, ...values })),
    );
  fill(root, card);
  // An answer from this page ends the wait like any other.
  while (challenge.status === "open") challenge = await get("Challenge", { challengeId, wait: WAIT_SECONDS }, signal);
  if (challenge.gameId && [challenge.challenger, challenge.opponent].some(isMe))
    return location.replace(gameAddress(challenge.gameId));
  fill(card, onceClosed(challenge));
}
