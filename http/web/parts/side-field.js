import { pieceIcon, sideIcon } from "../board/drawing.js";
import { choices } from "./controls.js";

/** @param {string} chosen */
export const sideField = (chosen) =>
  choices(
    "Your side",
    { name: "side" },
    [
      ["attackers", [sideIcon("attackers"), "Attackers"]],
      ["defenders", [pieceIcon("K"), "Defenders"]],
      ["any", "Either"],
    ],
    chosen,
  );
