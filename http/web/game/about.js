// The game's terms, and the ways to take it elsewhere.

import { apiUrl } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { gameAddress, tournamentAddress } from "../lib/links.js";
import { toFen } from "../lib/position.js";
import { dateText, grouped } from "../lib/words.js";
import { copyable } from "../parts/controls.js";
import { eventOf } from "./record.js";

/** @param {LogEvent} started */
function clockTerms({ moveTimeoutMs, incrementMs }) {
  if (!moveTimeoutMs) return "no clock";
  const seconds = grouped(moveTimeoutMs / 1000);
  return typeof incrementMs === "number" ? `${seconds} s + ${grouped(incrementMs / 1000)} s` : `${seconds} s a move`;
}

/** @param {import("./state.js").GameState} state */
export function aboutPanel(state) {
  const { gameId, rated, tournamentId } = state.record.replay;
  const started = eventOf(state.record, "GameStarted");
  const [fen, link] = [h("code"), h("code")];
  /** @param {string} format @param {string} label */
  const download = (format, label) =>
    h("a", { href: apiUrl("Replay", { gameId, format }), download: `game-${gameId}.${format}` }, label);
  const element = h(
    "section.card.about",
    h("h1", `Game ${gameId}`),
    h(
      "p.muted",
      rated ? "Rated" : "Unrated",
      started && ` · ${clockTerms(started)} · ${dateText(started.time)}`,
      tournamentId && [" · ", h("a", { href: tournamentAddress(tournamentId) }, `Tournament ${tournamentId}`)],
    ),
    copyable("the FEN", fen),
    copyable("the link", link),
    h("p", "Download as ", download("otg", "OpenTafl"), " or ", download("json", "JSON")),
  );
  function draw() {
    patch(fen, toFen(state.scene.position));
    patch(link, new URL(gameAddress(gameId, state.ply), location.href).href);
  }
  return { element, draw };
}
