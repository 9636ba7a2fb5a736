// The rules of each variant, in words and pictures.

import { VARIANTS } from "../lib/variants.js";

/** @type {Lesson[]} */
const HNEFATAFL = [
  {
    title: "Two unequal sides",
    text: "The sixteen dark attackers move first, and win by capturing the king. He and his eight light defenders win when he reaches a corner.",
    fen: VARIANTS.hnefatafl.startFen,
  },
  {
    title: "Every piece moves like a rook",
    text: "Go any distance along a rank or file, but not past another piece. The five marked squares are the king's: nobody else may stop on a corner, or stop on or cross the throne.",
    fen: "9/9/2D6/9/2A6/9/6K2/9/9 a",
    targets: "c5 c6 c4 c3 c2 c1 b5 a5 d5",
  },
  {
    title: "Capture from two sides",
    text: "Land next to an enemy who has one of your pieces behind him, and he is taken. One move can take three. Moving in between two enemies yourself is safe.",
    fen: "9/9/9/9/3A5/9/1AD6/6K2/9 a",
    view: ["a5", "e1"],
    move: "d5d3",
    captured: ["c3"],
  },
  {
    title: "The king's squares are hostile",
    text: "A corner or the empty throne can stand in for your second piece, whichever side you play. The edge of the board cannot.",
    fen: "9/9/6K2/9/9/2D6/9/9/1A7 d",
    view: ["a5", "e1"],
    move: "c4c1",
    captured: ["b1"],
  },
  {
    title: "The king takes four",
    text: "To capture him, close all four of his sides. The edge, a corner and the empty throne each close one, so three attackers or even two can be enough.",
    fen: "9/9/9/9/9/2A6/1AKA5/4A4/7D1 a",
    view: ["a5", "e1"],
    move: "e2c2",
    captured: ["c3"],
  },
  {
    title: "Watch his open lines",
    text: "A king on the edge with a clear way to a corner wins on his next move. The board warns of that with a red arrow. Two open lines cannot both be blocked.",
    fen: "9/9/9/9/9/1A7/3D5/9/3K1A3 a",
    view: ["a5", "e1"],
  },
];

/** @type {Lesson[]} */
const ASHTON = [
  {
    title: "The defenders begin",
    text: "The king and his eight light defenders move first, and win when he reaches the edge. The sixteen dark attackers start in four camps, and win by capturing him.",
    fen: VARIANTS.ashton.startFen,
  },
  {
    title: "Camps and the throne are walls",
    text: "Every piece moves like a rook. None may enter a camp or the throne, not even the king. An attacker who is still in his camp may move along it, but cannot come back.",
    fen: "9/9/3D5/9/3A1K3/9/9/9/9 a",
    targets: "d5 d6 c5 d4 d3 d2",
  },
  {
    title: "Capture against a piece or a wall",
    text: "Land next to an enemy who has your piece, the throne or a camp behind him, and he is taken. The one exception: the middle of a camp's back row takes no attacker.",
    fen: "9/9/6K2/9/2A6/9/9/3D5/9 a",
    view: ["a5", "e1"],
    move: "c5c2",
    captured: ["d2"],
  },
  {
    title: "In the open, two take the king",
    text: "Away from the throne he is captured like a soldier: between two attackers, or between one and a camp.",
    fen: "9/9/9/9/3A5/9/1AK6/9/7D1 a",
    view: ["a5", "e1"],
    move: "d5d3",
    captured: ["c3"],
  },
  {
    title: "At the throne he is strong",
    text: "On the throne he must be closed in by four attackers, and next to it by three.",
    fen: "9/9/9/9/9/3AK4/4A4/5A3/7D1 a",
    view: ["c6", "g2"],
    move: "f2f4",
    captured: ["e4"],
  },
  {
    title: "Watch his open lines",
    text: "Any edge square outside a camp will do, so a king with a clear line to one wins on his next move. The board warns of that with a red arrow.",
    fen: "9/9/2A6/9/9/9/2KD5/9/7A1 a",
    view: ["a5", "e1"],
  },
];

/** @type {Record<Variant, {lessons: Lesson[], draws: string}>} */
export const COURSES = {
  hnefatafl: { lessons: HNEFATAFL, draws: "Fifty plies in a row without a capture are a draw" },
  ashton: {
    lessons: ASHTON,
    draws: "The game is drawn as soon as a position comes back with the same side to move, or after 1,000 plies",
  },
};
