// A board to move on: a drawing, under a grid of labelled squares that takes the mouse, touch and the keyboard.

import { h } from "../lib/dom.js";
import { RANKS, SIZE, THRONE, placeOf, squareAt, squaresOf, toFen } from "../lib/position.js";
import { VARIANTS } from "../lib/variants.js";
import { Drawing } from "./drawing.js";

const PIECE_NAMES = { A: "attacker", D: "defender", K: "king" };

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A pointer that has gone fewer pixels than this is clicking, not dragging. */
const LEAST_DRAG = 5;

export class Board {
  #variant;
  #cells = new Map(
    RANKS.flat().map((square) => [
      square,
      h("div", { role: "gridcell", "data-square": square, tabindex: square === THRONE ? 0 : -1 }),
    ]),
  );
  #onMove;
  #fen = "";
  /** @type {Map<string, Piece>} */
  #pieces = new Map();
  /** @type {string[]} */
  #legalMoves = [];
  /** @type {string | null} */
  #selected = null;
  /** @type {{from: string, x: number, y: number, wasSelected: boolean} | null} */
  #drag = null;

  /** @param {Variant} variant @param {(move: string, wasDragged: boolean) => void} onMove */
  constructor(variant, onMove) {
    this.drawing = new Drawing(variant, { hasCoordinates: true });
    this.#variant = VARIANTS[variant];
    this.#onMove = onMove;
    const rows = RANKS.map((rank) =>
      h(
        "div",
        { role: "row" },
        rank.map((square) => this.#cells.get(square)),
      ),
    );
    const grid = h("div.squares", rows, {
      role: "grid",
      "aria-label": "Board. Arrow keys go from square to square, and Enter picks a piece and then its target.",
      onpointerdown: (event) => this.#press(event),
      onpointermove: (event) => this.#pull(event),
      onpointerup: (event) => this.#release(event),
      onpointercancel: () => this.#drop(),
      onkeydown: (event) => this.#type(event),
      // A click leaves the focus where it is, so that the arrow keys still step through the game.
      onmousedown: (event) => event.preventDefault(),
      // A screen reader clicks without a pointer.
      onclick: (event) => event.detail === 0 && !event.pointerType && this.#choose(event.target.dataset.square),
    });
    this.element = h("div.board", this.drawing.element, grid);
  }

  /** @param {Scene} scene @param {string[]} legalMoves @param {boolean} slides */
  show(scene, legalMoves, slides) {
    this.#legalMoves = legalMoves;
    if (toFen(scene.position) !== this.#fen) {
      this.#fen = toFen(scene.position);
      this.#pieces = scene.position.pieces;
      this.#selected = this.#drag = null;
      this.drawing.show(scene, slides);
    }
    this.#select(this.#selected);
  }

  /** @param {string | null} square */
  #targetsOf(square) {
    return this.#legalMoves.map(squaresOf).flatMap(([from, to]) => (from === square ? [to] : []));
  }

  /** @param {string | null} square */
  #select(square) {
    const targets = this.#targetsOf(square);
    const movers = new Set(this.#legalMoves.map((move) => squaresOf(move)[0]));
    this.#selected = targets.length ? square : null;
    this.drawing.showChoice(this.#selected, targets);
    for (const [name, cell] of this.#cells) {
      const piece = this.#pieces.get(name);
      const isTarget = targets.includes(name);
      const words = [
        name,
        this.#variant.kingsSquares.includes(name) && (name === THRONE ? "throne" : "corner"),
        this.#variant.camps.includes(name) && "camp",
        piece ? PIECE_NAMES[piece] : "empty",
        isTarget && "legal move",
      ];
      cell.ariaLabel = words.filter(Boolean).join(", ");
      cell.ariaSelected = String(name === this.#selected);
      cell.classList.toggle("movable", movers.has(name));
      cell.classList.toggle("reachable", isTarget);
    }
  }

  /** @param {string} square @param {boolean} wasDragged */
  #moveTo(square, wasDragged) {
    const move = `${this.#selected}${square}`;
    if (!this.#legalMoves.includes(move)) return false;
    this.#select(null);
    this.#onMove(move, wasDragged);
    return true;
  }

  /** @param {string} square */
  #choose(square) {
    if (!this.#moveTo(square, false)) this.#select(square === this.#selected ? null : square);
  }

  /** "" if the pointer is off the board. @param {PointerEvent} event */
  #squareUnder({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const [column, row] = [clientX - left, clientY - top].map((offset) => Math.floor((offset / width) * SIZE));
    return RANKS[row]?.[column] ?? "";
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const square = this.#squareUnder(event);
    const wasSelected = square === this.#selected;
    if (this.#moveTo(square, false)) return;
    this.#select(square);
    if (!this.#selected) return;
    this.#drag = { from: square, x: event.clientX, y: event.clientY, wasSelected };
    this.#cells.get(square)?.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #pull(event) {
    if (!this.#drag || !event.isPrimary) return;
    const [x, y] = [event.clientX - this.#drag.x, event.clientY - this.#drag.y];
    if (Math.hypot(x, y) >= LEAST_DRAG) this.drawing.carry(this.#drag.from, x, y);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#drag || !event.isPrimary) return;
    const { from, wasSelected } = this.#drag;
    const square = this.#squareUnder(event);
    this.#drop();
    if (square === from ? wasSelected : !this.#moveTo(square, true)) this.#select(null);
  }

  #drop() {
    if (this.#drag) this.drawing.carry(this.#drag.from, 0, 0);
    this.#drag = null;
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const cell = /** @type {HTMLElement} */ (event.target);
    const square = cell.dataset.square ?? "";
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS) {
      const [column, row] = placeOf(square).map((place, axis) =>
        Math.min(Math.max(place + STEPS[event.key][axis], 0), SIZE - 1),
      );
      const next = this.#cells.get(squareAt(column, row)) ?? cell;
      cell.tabIndex = -1;
      next.tabIndex = 0;
      next.focus();
    } else if (event.key === "Enter" || event.key === " ") this.#choose(square);
    else if (event.key === "Escape") this.#select(null);
    else return;
    event.preventDefault();
  }
}
