// Squares, FEN and the effect of a move. The server alone says what is legal and what a move takes.

import { VARIANTS } from "./variants.js";

export const SIZE = 9;
export const THRONE = "e5";

/** Column and row count from the top left, as the board is drawn. @param {number} column @param {number} row */
export const squareAt = (column, row) => `${"abcdefghi"[column]}${SIZE - row}`;

/** @param {string} square */
export const placeOf = (square) => [square.charCodeAt(0) - "a".charCodeAt(0), SIZE - Number(square[1])];

/** Rank 9 first. */
export const RANKS = Array.from({ length: SIZE }, (_, row) =>
  Array.from({ length: SIZE }, (_, column) => squareAt(column, row)),
);

/** @param {string} move */
export const squaresOf = (move) => [move.slice(0, 2), move.slice(2)];

/** @param {Side} side @returns {Side} */
export const otherSide = (side) => (side === "attackers" ? "defenders" : "attackers");

/** @param {string} fen @param {Variant} variant @returns {Position} */
export function parseFen(fen, variant) {
  const [board, side, quietPlies = 0, moveNumber = 1] = fen.split(" ");
  const cells = [...board.replace(/\d/g, (run) => ".".repeat(Number(run))).replaceAll("/", "")];
  const pieces = new Map(
    RANKS.flat().flatMap((square, i) => (cells[i] === "." ? [] : [[square, /** @type {Piece} */ (cells[i])]])),
  );
  return {
    variant,
    pieces,
    side: side === "d" ? "defenders" : "attackers",
    quietPlies: Number(quietPlies),
    moveNumber: Number(moveNumber),
  };
}

/** @param {Position} position */
export function toFen({ pieces, side, quietPlies, moveNumber }) {
  const board = RANKS.map((rank) => rank.map((square) => pieces.get(square) ?? ".").join("")).join("/");
  return `${board.replace(/\.+/g, (run) => String(run.length))} ${side[0]} ${quietPlies} ${moveNumber}`;
}

/** @param {Position} before @param {string} move @param {string[]} captured @returns {Scene} */
export function play(before, move, captured) {
  const [from, to] = squaresOf(move);
  const pieces = new Map(
    [...before.pieces]
      .filter(([square]) => !captured.includes(square))
      .map(([square, piece]) => [square === from ? to : square, piece]),
  );
  const position = {
    variant: before.variant,
    pieces,
    side: otherSide(before.side),
    quietPlies: captured.length ? 0 : before.quietPlies + 1,
    moveNumber: before.moveNumber + (before.side === "defenders" ? 1 : 0),
  };
  return { position, move, taken: [...before.pieces].filter(([square]) => captured.includes(square)) };
}

/** The moves by which the king could escape, if it were his turn. @param {Position} position */
export function escapes({ variant, pieces }) {
  const { exits, camps, kingsWalls } = VARIANTS[variant];
  const king = [...pieces].find(([, piece]) => piece === "K")?.[0];
  if (!king || exits.includes(king)) return [];
  const stops = [...pieces.keys(), ...camps, ...kingsWalls].filter((square) => square !== king);
  // Along one rank or file, the names of the squares sort in their order.
  const isOpen = (/** @type {string} */ exit) => {
    const [low, high] = [king, exit].sort();
    const shared = [0, 1].find((part) => king[part] === exit[part]);
    return shared !== undefined && !stops.some((at) => at[shared] === king[shared] && at >= low && at <= high);
  };
  return exits.filter(isOpen).map((exit) => king + exit);
}
