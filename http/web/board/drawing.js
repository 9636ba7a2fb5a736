// The picture of a board, in SVG. A square is 100 units wide.

import { fill, svg } from "../lib/dom.js";
import { RANKS, SIZE, placeOf, squaresOf } from "../lib/position.js";
import { VARIANTS } from "../lib/variants.js";

const UNIT = 100;
const SLIDE_MS = 160;

/** @param {string} square */
const centreOf = (square) => placeOf(square).map((place) => (place + 0.5) * UNIT);

/** @param {string} square @param {...Child} shapes */
const at = (square, ...shapes) => svg("g", { transform: `translate(${centreOf(square)})` }, shapes);

/** @param {string} kind */
const tile = (kind) => svg(`rect.${kind}`, { x: -UNIT / 2, y: -UNIT / 2, width: UNIT, height: UNIT });

/** The looped square of Norse carving, on the king's squares. */
const knot = () =>
  svg("path.knot", { d: "M-11-22a11 11 0 1 0-11 11h44a11 11 0 1 0-11-11v44a11 11 0 1 0 11-11h-44a11 11 0 1 0 11 11z" });

/** A tent with crossed poles, on the squares of a camp. */
const tent = () => svg("path.tent", { d: "M9-29-26 24h52L-9-29M-10 24 0 5l10 19" });

/** @param {Piece} piece */
function pieceShape(piece) {
  if (piece === "K") {
    const crown = svg("path.emblem", { d: "M-20 16-25-14l15 12L0-23 10-2l15-12-5 30z" });
    return svg("g.piece.king", svg("circle.shield", { r: 42 }), crown);
  }
  const kind = piece === "A" ? "attacker" : "defender";
  return svg(
    `g.piece.${kind}`,
    svg("circle.shield", { r: 36 }),
    svg("circle.rim", { r: 26 }),
    svg("circle.emblem", { r: 8 }),
  );
}

/** A piece by itself, to stand beside text. @param {Piece} piece */
export const pieceIcon = (piece) =>
  svg("svg.icon", { viewBox: "-45 -45 90 90", "aria-hidden": "true" }, pieceShape(piece));

/** @param {Side} side */
export const sideIcon = (side) => pieceIcon(side === "attackers" ? "A" : "D");

/** @param {string} move @param {string} kind */
function arrow(move, kind) {
  const [[x, y], [toX, toY]] = squaresOf(move).map(centreOf);
  const length = Math.hypot(toX - x, toY - y);
  const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const d = `M44-7H${length - 28}v-13L${length + 6} 0l-34 20v-13H44z`;
  return svg(`path.arrow.${kind}`, { d, transform: `translate(${x} ${y}) rotate(${turn})` });
}

/** @param {VariantFacts} variant @param {boolean} hasCoordinates */
function ground({ kingsSquares, camps }, hasCoordinates) {
  const side = SIZE * UNIT;
  const lines = RANKS.slice(1).map((_, i) => `M${(i + 1) * UNIT} 0v${side}M0 ${(i + 1) * UNIT}h${side}`);
  return [
    svg("rect.ground", { width: side, height: side }),
    kingsSquares.map((square) => at(square, tile("royal"), knot())),
    camps.map((square) => at(square, tile("camp"), tent())),
    svg("path.lines", { d: lines.join("") }),
    hasCoordinates && RANKS.map(([square]) => at(square, svg("text", { x: -46, y: -31 }, square[1]))),
    hasCoordinates && RANKS[SIZE - 1].map((square) => at(square, svg("text", { x: 34, y: 45 }, square[0]))),
  ];
}

export class Drawing {
  #marks = svg("g");
  #pieces = svg("g");
  #arrows = svg("g");
  #hints = svg("g");
  #selection = svg("g");
  /** @type {Map<string, SVGElement>} */
  #shapes = new Map();

  /**
   * @param {Variant} variant
   * @param {{hasCoordinates?: boolean, view?: [string, string]}} [options] `view` is the top left and bottom right.
   */
  constructor(variant, { hasCoordinates = false, view = ["a9", "i1"] } = {}) {
    const [[left, top], [right, bottom]] = view.map(placeOf);
    const viewBox = [left, top, right - left + 1, bottom - top + 1].map((length) => length * UNIT).join(" ");
    const layers = [
      ground(VARIANTS[variant], hasCoordinates),
      this.#marks,
      this.#selection,
      this.#arrows,
      this.#pieces,
      this.#hints,
    ];
    this.element = svg("svg.drawing", { viewBox, "aria-hidden": "true" }, layers);
  }

  /** @param {Scene} scene @param {boolean} [slides] Whether the last move is seen being made. */
  show({ position, move, taken = [] }, slides = false) {
    const cross = () => svg("path.cross", { d: "M-17-17l34 34m0-34-34 34" });
    fill(
      this.#marks,
      move && squaresOf(move).map((square) => at(square, tile("last"))),
      taken.map(([square, piece]) => at(square, svg("g.taken", pieceShape(piece)), cross())),
    );
    this.#shapes = new Map([...position.pieces].map(([square, piece]) => [square, pieceShape(piece)]));
    fill(
      this.#pieces,
      [...this.#shapes].map(([square, shape]) => at(square, shape)),
    );
    if (!move || !slides || matchMedia("(prefers-reduced-motion)").matches) return;
    const [[x, y], [toX, toY]] = squaresOf(move).map(centreOf);
    const frames = { translate: [`${x - toX}px ${y - toY}px`, "0 0"] };
    this.#shapes.get(squaresOf(move)[1])?.animate(frames, { duration: SLIDE_MS, easing: "ease-out" });
  }

  /** @param {string[]} threats @param {string[]} [advice] */
  showArrows(threats, advice = []) {
    fill(
      this.#arrows,
      threats.map((move) => arrow(move, "threat")),
      advice.map((move) => arrow(move, "advice")),
    );
  }

  /** @param {string | null} selected @param {string[]} targets */
  showChoice(selected, targets) {
    fill(this.#selection, selected && at(selected, tile("selected")));
    fill(
      this.#hints,
      targets.map((square) => at(square, svg("circle.target", { r: 14 }))),
    );
  }

  /** Draws a piece away from its square, by so many pixels. @param {string} square @param {number} x @param {number} y */
  carry(square, x, y) {
    const shape = this.#shapes.get(square);
    if (!shape?.parentNode) return;
    const scale = (SIZE * UNIT) / this.element.getBoundingClientRect().width;
    shape.style.translate = `${x * scale}px ${y * scale}px`;
    this.#pieces.append(shape.parentNode);
  }
}
