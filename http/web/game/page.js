// One page plays, watches and replays a game.

import { Board } from "../board/board.js";
import { ApiError } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { gameAddress } from "../lib/links.js";
import { escapes, otherSide } from "../lib/position.js";
import { attempt, problemLine } from "../parts/controls.js";
import { aboutPanel } from "./about.js";
import { evaluationPanel } from "./evaluation.js";
import { eventsPanel } from "./events.js";
import { movesPanel } from "./moves.js";
import { plyPanel } from "./ply.js";
import { follow, isOver } from "./record.js";
import { seatPanel } from "./seat.js";
import { GameState } from "./state.js";
import { statusPanel } from "./status.js";
import { stepperPanel } from "./stepper.js";

/** Safari refuses more than 100 changes of address in 10 s. */
const ADDRESS_DELAY_MS = 150;

/** @param {URLSearchParams} query */
function chosenPly(query) {
  const text = query.get("ply")?.trim();
  if (!text) return null;
  if (!/^\d+$/.test(text)) throw new ApiError("bad_request", `ply must be a whole number, 0 or more, not “${text}”.`);
  return Number(text);
}

/** @param {GameState} state @param {HTMLElement} problem */
function boardPanel(state, problem) {
  let shownPlies = NaN;
  let draggedMove = "";
  const board = new Board(state.record.replay.variant, (move, wasDragged) => {
    draggedMove = wasDragged ? move : "";
    void attempt(problem, () => state.move(move));
  });
  function draw() {
    const { position, move } = state.scene;
    const plies = 2 * position.moveNumber + (position.side === "defenders" ? 1 : 0);
    board.show(state.scene, state.legalMoves, plies === shownPlies + 1 && move !== draggedMove);
    shownPlies = plies;
    const hasBetter = !state.variation.length && state.isMistake(state.ply + 1);
    board.drawing.showArrows(escapes(position), hasBetter ? [state.judgements[state.ply].bestLine[0]] : []);
  }
  return { element: board.element, draw };
}

/** Builds the page around the first record. @param {Page} page @param {GameRecord} record */
function open({ root, id, query, signal, replaceAddress }, record) {
  const problem = problemLine();
  const state = new GameState(record, chosenPly(query), signal, draw);
  const near = state.mySide ?? "defenders";
  const columns = {
    table: [seatPanel(state, otherSide(near), signal), boardPanel(state, problem), seatPanel(state, near, signal)],
    play: [statusPanel(state, problem), stepperPanel(state, signal), evaluationPanel(state), movesPanel(state)],
  };
  const cards = [plyPanel(state), aboutPanel(state), eventsPanel(state)];
  let addressTimer = 0;
  signal.addEventListener("abort", () => clearTimeout(addressTimer));

  function draw() {
    if (signal.aborted) return;
    for (const panel of [...columns.table, ...columns.play, ...cards]) panel.draw();
    setTitle(state.isMyTurn ? "Your move" : `${record.replay.attackers} – ${record.replay.defenders}`);
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => replaceAddress(gameAddress(id, state.chosenPly)), ADDRESS_DELAY_MS);
    state.fetchRuling().catch((error) => attempt(problem, () => Promise.reject(error)));
  }

  fill(
    root,
    h(
      "div.game",
      Object.entries(columns).map(([name, panels]) =>
        h(
          "div",
          { class: name },
          panels.map(({ element }) => element),
        ),
      ),
      cards.map(({ element }) => element),
    ),
  );
  void attempt(problem, () => state.resend());
  return { state, problem };
}

/** @param {Page} page */
export async function showGame(page) {
  /** @type {ReturnType<open> | undefined} */
  let view;
  let analysis;
  for await (const record of follow(page.id, page.signal, () => view?.state.isPlaying ?? false)) {
    const { state, problem } = (view ??= open(page, record));
    state.update(record);
    // That also clears any refusal, which was about the game in play.
    if (isOver(record)) analysis ??= attempt(problem, () => state.analyse());
  }
}
