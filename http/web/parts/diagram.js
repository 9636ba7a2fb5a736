import { Drawing } from "../board/drawing.js";
import { h } from "../lib/dom.js";
import { parseFen } from "../lib/position.js";

/** A board that takes no input. @param {string} fen @param {string} label */
export function diagram(fen, label) {
  const drawing = new Drawing({ hasCoordinates: true });
  drawing.show({ position: parseFen(fen) });
  return h("div.board", { role: "img", "aria-label": label }, drawing.element);
}
