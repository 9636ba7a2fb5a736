// A visitor picks a name in the first form that needs one.

import { h } from "../lib/dom.js";
import { register, session } from "../lib/session.js";
import { recall } from "../lib/storage.js";
import { field } from "./controls.js";

export function nameField() {
  const input = h("input", {
    name: "displayName",
    required: true,
    autocomplete: "nickname",
    value: recall("name", ""),
  });
  return !session.me && field("Your name", input);
}

/** Opens an account under the name in the form, unless the visitor has one. @param {FormData} data */
export async function ensureAccount(data) {
  if (!session.me) await register(String(data.get("displayName") ?? recall("name", "")));
}
