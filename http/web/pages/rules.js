import { Drawing } from "../board/drawing.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { escapes, parseFen, play } from "../lib/position.js";
import { isReadOnly } from "../lib/session.js";
import { variantNamed } from "../lib/variants.js";
import { variantTabs } from "../parts/variant-choice.js";
import { COURSES } from "./lessons.js";

/** @param {Lesson} lesson @param {Variant} variant */
function illustrated({ title, text, fen, view, move, captured = [], targets }, variant) {
  const drawing = new Drawing(variant, { view });
  const position = parseFen(fen, variant);
  const scene = move ? play(position, move, captured) : { position };
  const [selected = null, ...reach] = targets?.split(" ") ?? [];
  drawing.show(scene);
  drawing.showChoice(selected, reach);
  drawing.showArrows(escapes(scene.position));
  return h("section.card", h("div.board", drawing.element), h("h2", title), h("p", text));
}

/** @param {Page} page */
export function showRules({ root, query }) {
  const variant = variantNamed(query.get("variant"));
  const { lessons, draws } = COURSES[variant];
  setTitle("Rules");
  fill(
    root,
    h("h1", "The rules"),
    variantTabs(variant, "#/rules"),
    h(
      "div.lessons",
      lessons.map((lesson) => illustrated(lesson, variant)),
    ),
    h(
      "section.card",
      h("h2", "Other endings"),
      h("p", `You lose if you cannot move, resign or run out of time. ${draws}; a ply is one side's move.`),
      !isReadOnly && h("a.button.primary", { href: "#/" }, "Play a game"),
    ),
  );
}
