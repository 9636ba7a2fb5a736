// A visitor picks a name in the first form that needs one.

import { ApiError } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { refreshSession, register, session } from "../lib/session.js";
import { recall } from "../lib/storage.js";
import { field } from "./controls.js";

export function nameField() {
  const input = h("input", {
    name: "displayName",
    required: true,
    autocomplete: "nickname",
    value: recall("name", ""),
  });
  const code = field("Registration code", h("input", { name: "registrationCode", autocomplete: "off" }));
  code.hidden = true;
  return !session.me && h("div.name-fields", field("Your name", input), code);
}

/** Only its refusal tells that a server is private. */
function askForCode() {
  const input = document.querySelector("[name=registrationCode]");
  if (!(input instanceof HTMLInputElement && input.parentElement)) return;
  input.parentElement.hidden = false;
  input.focus();
}

/** Opens an account under the name in the form, unless the visitor has one. @param {FormData} data */
export async function ensureAccount(data) {
  // Another tab may have only just taken a name, and its cookie would be lost.
  if (!session.me) await refreshSession();
  if (session.me) return;
  try {
    await register(String(data.get("displayName") ?? recall("name", "")), String(data.get("registrationCode") ?? ""));
  } catch (error) {
    if (error instanceof ApiError && error.code === "forbidden" && error.message.includes("code")) askForCode();
    throw error;
  }
}
