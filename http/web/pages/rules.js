import { Drawing } from "../board/drawing.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { START_FEN, escapes, parseFen, play } from "../lib/position.js";
import { isReadOnly } from "../lib/session.js";

/**
 * Each picture shows `view` of the board after `move`, which takes `captured`.
 * @type {{title: string, text: string, fen: string, view?: [string, string], move?: string, captured?: string[], targets?: string}[]}
 */
export const LESSONS = [
  {
    title: "Two unequal sides",
    text: "The sixteen dark attackers move first, and win by capturing the king. He and his eight light defenders win when he reaches a corner.",
    fen: START_FEN,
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

/** @param {typeof LESSONS[number]} lesson */
function illustrated({ title, text, fen, view, move, captured = [], targets }) {
  const drawing = new Drawing({ view });
  const scene = move ? play(parseFen(fen), move, captured) : { position: parseFen(fen) };
  const [selected = null, ...reach] = targets?.split(" ") ?? [];
  drawing.show(scene);
  drawing.showChoice(selected, reach);
  drawing.showArrows(escapes(scene.position));
  return h("section.card", h("div.board", drawing.element), h("h2", title), h("p", text));
}

/** @param {Page} page */
export function showRules({ root }) {
  setTitle("Rules");
  fill(
    root,
    h("h1", "The rules"),
    h("div.lessons", LESSONS.map(illustrated)),
    h(
      "section.card",
      h("h2", "Other endings"),
      h(
        "p",
        "You lose if you cannot move, resign or run out of time. Fifty plies in a row without a capture are a draw; a ply is one side's move.",
      ),
      !isReadOnly && h("a.button.primary", { href: "#/" }, "Play a game"),
    ),
  );
}
