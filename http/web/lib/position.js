// Squares, FEN and the effect of a move. The server alone says what is legal and what a move takes.

export const START_FEN = "3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3 a 0 1";
export const SIZE = 9;
export const THRONE = "e5";
export const CORNERS = ["a1", "a9", "i1", "i9"];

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

/** @param {string} fen @returns {Position} */
export function parseFen(fen) {
  const [board, side, quietPlies = 0, moveNumber = 1] = fen.split(" ");
  const cells = [...board.replace(/\d/g, (run) => ".".repeat(Number(run))).replaceAll("/", "")];
  const pieces = new Map(
    RANKS.flat().flatMap((square, i) => (cells[i] === "." ? [] : [[square, /** @type {Piece} */ (cells[i])]])),
  );
  return {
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
    pieces,
    side: otherSide(before.side),
    quietPlies: captured.length ? 0 : before.quietPlies + 1,
    moveNumber: before.moveNumber + (before.side === "defenders" ? 1 : 0),
  };
  return { position, move, taken: [...before.pieces].filter(([square]) => captured.includes(square)) };
}

/** The moves by which the king could reach a corner, if it were his turn. @param {Position} position */
export function escapes({ pieces }) {
  const king = [...pieces].find(([, piece]) => piece === "K")?.[0];
  if (!king || CORNERS.includes(king)) return [];
  // Along one rank or file, the names of the squares sort in their order.
  const isOpen = (/** @type {string} */ corner) => {
    const [low, high] = [king, corner].sort();
    const shared = [0, 1].find((part) => king[part] === corner[part]);
    return (
      shared !== undefined && ![...pieces.keys()].some((at) => at[shared] === king[shared] && at > low && at < high)
    );
  };
  return CORNERS.filter(isOpen).map((corner) => king + corner);
}
