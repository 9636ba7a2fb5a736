// What the game page shows, and all that the visitor can do to it. The panels only draw this.

import { ApiError, get, persist, post } from "../lib/api.js";
import { parseFen, play, squaresOf, toFen } from "../lib/position.js";
import { session } from "../lib/session.js";
import { recall, remember, thisTab } from "../lib/storage.js";
import { VARIANTS } from "../lib/variants.js";
import { isOver } from "./record.js";

/** @returns {{ gameId: number, ply: number, move: string, fen: string } | null} */
const unsentMove = () => recall("unsentMove", null, thisTab);

export class GameState {
  /** @type {Judgement[]} */
  judgements = [];
  /** The ply of the move on which a lost game turned, once all are judged. @type {number | null} */
  turningPly = null;
  /** Moves tried from the ply that is shown. @type {Scene[]} */
  variation = [];
  /** The ply that is shown, or null to keep up with the game. @type {number | null} */
  chosenPly;
  /** The visitor's move, until the log has it. @type {Scene | null} */
  #sent = null;
  /** The rules' latest word, and the question that it answers. @type {{question: string, reply: Replies["Position"]} | null} */
  #ruling = null;
  #signal;
  #onChange;

  /** @param {GameRecord} record @param {number | null} ply @param {AbortSignal} signal @param {() => void} onChange */
  constructor(record, ply, signal, onChange) {
    this.record = record;
    this.chosenPly = ply !== null && ply <= this.lastPly ? ply : null;
    this.#signal = signal;
    this.#onChange = onChange;
    /** @type {Side | undefined} */
    this.mySide = /** @type {const} */ (["attackers", "defenders"]).find(
      (side) => record.replay[side] === session.me?.displayName,
    );
  }

  get lastPly() {
    return this.record.scenes.length - 1;
  }

  get ply() {
    return this.chosenPly ?? this.lastPly;
  }

  /** A player who looks back must still see the clocks that run. */
  get clockPly() {
    return this.isPlaying ? this.lastPly : this.ply;
  }

  get isSending() {
    return this.#sent !== null;
  }

  get isPlaying() {
    return this.mySide !== undefined && !isOver(this.record);
  }

  get isMyTurn() {
    return this.isPlaying && !this.#sent && this.record.scenes[this.lastPly].position.side === this.mySide;
  }

  get scene() {
    return this.variation.at(-1) ?? (this.ply === this.lastPly ? this.#sent : null) ?? this.record.scenes[this.ply];
  }

  get ruling() {
    return this.#ruling?.question === JSON.stringify(this.#question()) ? this.#ruling.reply : null;
  }

  get legalMoves() {
    if (!this.isPlaying) return this.ruling?.legalMoves ?? [];
    return this.isMyTurn && this.ply === this.lastPly ? this.record.replay.legalMoves : [];
  }

  /** Whether a better move is shown for the one that made this ply. @param {number} ply */
  isMistake(ply) {
    return ply === this.turningPly || (this.judgements[ply - 1]?.blunder ?? false);
  }

  /** @param {GameRecord} record */
  update(record) {
    if (record.scenes.length > this.record.scenes.length || isOver(record)) {
      this.#sent = null;
      // A player who is looking back must not miss the turn.
      if (this.isPlaying) this.chosenPly = null;
    }
    this.record = record;
    this.#onChange();
  }

  /** @param {number} ply */
  goTo(ply) {
    this.chosenPly = ply >= this.lastPly && !isOver(this.record) ? null : Math.max(0, Math.min(ply, this.lastPly));
    this.variation = [];
    this.#onChange();
  }

  /** Going back takes back a tried move first. @param {number} plies */
  step(plies) {
    if (plies !== -1 || !this.variation.pop()) return this.goTo(this.ply + plies);
    this.#onChange();
  }

  /** Plays a move in the visitor's own game, and tries it in any other. @param {string} move */
  move(move) {
    return this.isPlaying ? this.#send(move) : this.#try(move);
  }

  /** Sends a move that a reload has cut off, if it is still the turn for it. */
  async resend() {
    const unsent = unsentMove();
    const { gameId, fen } = this.record.replay;
    if (!this.isMyTurn || unsent?.gameId !== gameId || unsent.ply !== this.lastPly || unsent.fen !== fen) return;
    this.chosenPly = null;
    await this.#send(unsent.move);
  }

  /** Asks for the moves that can be tried here, if they are not known. */
  async fetchRuling() {
    if (this.isPlaying || this.ruling) return;
    const question = this.#question();
    const reply = await get("Position", question, this.#signal);
    if (JSON.stringify(question) !== JSON.stringify(this.#question())) return;
    this.#ruling = { question: JSON.stringify(question), reply };
    this.#onChange();
  }

  /** Has the house judge the game, a few moves at a time, and then find the move on which it turned. */
  async analyse() {
    while (this.judgements.length < this.lastPly) {
      const { analysis } = await get(
        "Analysis",
        { gameId: this.record.replay.gameId, ply: this.judgements.length },
        this.#signal,
      );
      this.judgements = [...this.judgements, ...analysis];
      this.#onChange();
    }
    const { replay } = this.record;
    if (replay.status === "draw") return;
    // The loser's report on this game alone.
    const player = replay.status === "attackers_win" ? replay.defenders : replay.attackers;
    const values = { player, variant: replay.variant, before: replay.gameId + 1, limit: 1, analyse: "true" };
    const { analysis } = await get("Report", values, this.#signal);
    this.turningPly = analysis?.turningPoints[0]?.ply ?? null;
    this.#onChange();
  }

  /** Asks about the position that is shown, by the whole game if a repetition would count. @param {string[]} more */
  #question(...more) {
    const { variant, startFen } = this.record.replay;
    if (!VARIANTS[variant].historyMatters) return { variant, fen: toFen(this.scene.position), moves: more.join(" ") };
    const moves = [...this.record.scenes.slice(1, this.ply + 1), ...this.variation].map(({ move }) => move);
    return { variant, fen: startFen, moves: [...moves, ...more].join(" ") };
  }

  /** @param {string} move */
  async #send(move) {
    const body = { gameId: this.record.replay.gameId, ply: this.lastPly, move };
    remember("unsentMove", { ...body, fen: this.record.replay.fen }, thisTab);
    this.#sent = play(this.scene.position, move, []);
    this.#onChange();
    try {
      await persist(() => post("Move", body), this.#signal);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#sent = null;
      this.#onChange();
      // The page says how the game has ended, and has the game as it stands.
      if (!["game_over", "stale_ply"].includes(error.code)) throw error;
    } finally {
      if (!this.#signal.aborted && unsentMove()?.ply === body.ply) remember("unsentMove", null, thisTab);
    }
  }

  /** @param {string} move */
  async #try(move) {
    const [before, ply] = [this.scene, this.ply];
    const ruling = await get("Position", this.#question(move), this.#signal);
    if (this.scene !== before) return;
    const { pieces } = parseFen(ruling.fen, before.position.variant);
    const captured = [...before.position.pieces.keys()].filter(
      (square) => !pieces.has(square) && square !== squaresOf(move)[0],
    );
    this.chosenPly = ply;
    this.variation.push(play(before.position, move, captured));
    this.#ruling = { question: JSON.stringify(this.#question()), reply: ruling };
    this.#onChange();
  }
}
