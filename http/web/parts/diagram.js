import { Drawing } from "../board/drawing.js";
import { h } from "../lib/dom.js";
import { parseFen } from "../lib/position.js";

/** A board that takes no input. @param {string} fen @param {Variant} variant @param {string} label */
export function diagram(fen, variant, label) {
  const drawing = new Drawing(variant, { hasCoordinates: true });
  drawing.show({ position: parseFen(fen, variant) });
  return h("div.board", { role: "img", "aria-label": label }, drawing.element);
}
