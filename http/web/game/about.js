// The game's terms, and the ways to take it elsewhere.

import { apiUrl } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { gameAddress, openingLink, tournamentAddress, withQuery } from "../lib/links.js";
import { organiser } from "../lib/organiser.js";
import { toFen } from "../lib/position.js";
import { isReadOnly } from "../lib/session.js";
import { DEFAULT_VARIANT, VARIANTS, unlessDefault } from "../lib/variants.js";
import { counts, dateText, grouped } from "../lib/words.js";
import { voidingForm } from "../organiser/voiding.js";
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
  const { gameId, variant, tournamentId, replayOf, opening } = state.record.replay;
  const started = eventOf(state.record, "GameStarted");
  const [fen, link, rating] = [h("code"), h("code"), h("span")];
  /** @param {string} format @param {string} label */
  const download = (format, label) =>
    h("a", { href: apiUrl("Replay", { gameId, format }), download: `game-${gameId}.${format}` }, label);
  const voiding = voidingForm(state.record.replay);
  const playOn = h("a.button", "Play on from here");
  const element = h(
    "section.card.about",
    h("h1", `Game ${gameId}`),
    h(
      "p.muted",
      h("a", { href: withQuery("#/rules", { variant: unlessDefault(variant) }) }, VARIANTS[variant].title),
      " · ",
      rating,
      started && ` · ${clockTerms(started)} · ${dateText(started.time)}`,
      opening && [" · ", h("span.unbroken", "Opening ", openingLink(opening))],
      tournamentId && [" · ", h("a", { href: tournamentAddress(tournamentId) }, `Tournament ${tournamentId}`)],
      replayOf && [" · ", h("a", { href: gameAddress(replayOf) }, `Replay of game ${replayOf}`)],
    ),
    playOn,
    copyable("the FEN", fen),
    copyable("the link", link),
    h(
      "p",
      "Download as ",
      variant === DEFAULT_VARIANT && [download("otg", "OpenTafl"), " or "],
      download("jsonl", "JSON Lines"),
      ", for ",
      h("code", "hnefatafl replay"),
    ),
    voiding,
  );
  function draw() {
    const { replay } = state.record;
    patch(rating, !counts(replay) ? "Counts for nothing" : replay.rated ? "Rated" : "Unrated");
    voiding.hidden = !organiser.key || replay.voided;
    playOn.hidden = isReadOnly || state.isPlaying || (state.ruling?.status ?? "active") !== "active";
    playOn.href = withQuery("#/challenge/new", { fen: toFen(state.scene.position), variant: unlessDefault(variant) });
    patch(fen, toFen(state.scene.position));
    patch(link, new URL(gameAddress(gameId, state.chosenPly), location.href).href);
  }
  return { element, draw };
}
