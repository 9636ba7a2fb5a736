// All that is known of the ply that is shown, or the moves that are being tried from it.

import { h, patch } from "../lib/dom.js";
import { STATUSES, capitalised, counted, durationText, endingOf, moveText, scoreText } from "../lib/words.js";

/** @typedef {import("./state.js").GameState} GameState */

const LONGEST_LINE = 6;

/** @type {Record<string, string>} */
const INTERRUPTIONS = {
  stall: "The server stalled",
  restart: "The server restarted",
  journal_fault: "The server could not write its journal",
};

/** @param {GameState} state */
function tried({ variation, ply, ruling }) {
  return [
    h("h3", `Trying moves from ply ${ply}`),
    h("p", variation.map(moveText).join(" ")),
    ruling && ruling.status !== "active" && h("p", `${STATUSES[ruling.status]}. ${endingOf(ruling)}.`),
  ];
}

/** @param {GameState} state */
function verdict(state) {
  const { blunder, score, bestScore, bestLine } = state.judgements[state.ply - 1];
  if (!state.isMistake(state.ply)) return h("p", `Score ${scoreText(score)}.`);
  const turned = blunder ? "The game turned on this blunder" : "The game turned on this move";
  const better = `Better is ${bestLine.slice(0, LONGEST_LINE).join(" ")} (${scoreText(bestScore)}).`;
  return h("p", h("b.loss", state.ply === state.turningPly ? turned : "Blunder"), ` (${scoreText(score)}). ${better}`);
}

/** @param {GameState} state */
function played(state) {
  const { record, ply, lastPly, judgements } = state;
  const { moves, rejected, interruptions, turnFetched, engineFailure: failure } = record.replay;
  const last = moves[ply - 1];
  const refusals = rejected.filter((refusal) => refusal.ply === ply);
  const [judgement, next] = [judgements[ply - 1], judgements[ply]];
  return [
    h("h3", last ? `Ply ${ply}: ${moveText(record.scenes[ply])} in ${durationText(last.elapsedMs)}` : "The start"),
    last?.captured.length > 0 && h("p", `Took ${last.captured.join(" and ")}.`),
    last?.note && h("p.note", h("bdi", last.note)),
    judgement && verdict(state),
    state.isMistake(ply + 1) &&
      h("p.muted", `The next move is a ${next.blunder ? "blunder" : "mistake"}. The arrow shows ${next.bestLine[0]}.`),
    turnFetched !== null &&
      ply === lastPly &&
      h("p.refusal", `The loser ${turnFetched ? "had" : "never"} fetched this turn.`),
    refusals.map(({ side, move, code, error }) =>
      h(
        "p.refusal",
        `Refused from the ${side}: `,
        move !== null && [h("code", h("bdi", move)), " "],
        error ?? `${capitalised(code.replaceAll("_", " "))}.`,
      ),
    ),
    interruptions
      .filter((interruption) => interruption.ply === ply)
      .map(({ cause, lengthMs }) =>
        h("p.muted", `${INTERRUPTIONS[cause] ?? "Play was interrupted"}: ${durationText(lengthMs)}, on no clock.`),
      ),
    failure &&
      ply === lastPly && [
        h("p.refusal", `The ${failure.side}' engine ${failure.cause}.`),
        failure.output.length > 0 &&
          h(
            "details",
            h("summary", `Its last ${counted(failure.output.length, "line")}`),
            h("pre", failure.output.join("\n")),
          ),
      ],
  ];
}

/** @param {GameState} state */
export function plyPanel(state) {
  const words = h("div");
  const back = h("button", { type: "button", onclick: () => state.goTo(state.ply) }, "Back to the game");
  const hint = h("p.muted", "Move a piece to try another line.");
  function draw() {
    patch(words, state.variation.length ? tried(state) : played(state));
    back.hidden = !state.variation.length;
    hint.hidden = state.isPlaying || !back.hidden || state.ruling?.legalMoves.length === 0;
  }
  return { element: h("section.card.ply", words, back, hint), draw };
}
