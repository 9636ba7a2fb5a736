// Forms, their fields, and buttons whose work can fail.

import { ApiError, whenPassed } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";

/** @typedef {import("../lib/dom.js").Attributes} Attributes */

const COPIED_MS = 1500;

/** The second of a double click may land on a button that has only just appeared. @param {MouseEvent} event */
const isSecondClick = (event) => event.detail > 1;

/** Where a refusal is shown. It takes no room while it is empty. */
export const problemLine = () => h("p.problem", { role: "alert" });

/** Runs the action, and shows why if the server refuses it. @param {HTMLElement} problem @param {() => Promise<unknown>} action */
export async function attempt(problem, action) {
  fill(problem);
  try {
    await action();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    if (!(error instanceof ApiError)) throw error;
    fill(problem, error.message);
    whenPassed(error, () => problem.textContent === error.message && fill(problem));
  }
}

/** @param {string} submitLabel @param {(data: FormData) => Promise<unknown>} submit @param {...Child} fields */
export function form(submitLabel, submit, ...fields) {
  const problem = problemLine();
  const button = h("button.primary", submitLabel);
  button.addEventListener("click", (event) => isSecondClick(event) && event.preventDefault());
  const element = h("form", fields, problem, button);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    await attempt(problem, () => submit(new FormData(element)));
    button.disabled = false;
  });
  return element;
}

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export const field = (label, control, hint) => h("label.field", h("span", label), control, hint && h("small", hint));

/** @param {boolean} [required] */
export const reasonField = (required = false) =>
  field("Reason", h("input", { name: "reason", maxlength: 200, required }), "It goes into the public log.");

/** @param {string} name @param {Record<string, string>} labels @param {string | null} [chosen] @param {Attributes} [more] */
export function select(name, labels, chosen, more = {}) {
  const options = Object.entries(labels).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", { name }, more, options);
}

/**
 * A row of radio buttons or check boxes that look like buttons.
 * @param {string} legend @param {Attributes} input @param {[string, Child][]} options @param {string} [chosen]
 */
export function choices(legend, input, options, chosen) {
  const boxes = options.map(([value, label]) =>
    h("label", h("input", { type: "radio", value, checked: value === chosen }, input), h("span", label)),
  );
  return h("fieldset.choices", h("legend", legend), h("div", boxes));
}

/** @param {string} label @param {() => unknown} act */
export function actionButton(label, act) {
  return h("button", { type: "button", onclick: (event) => isSecondClick(event) || act() }, label);
}

/** A button that asks once more before it acts. @param {string} label @param {() => unknown} act */
export function guardedButton(label, act) {
  const question = "Sure?";
  const button = h("button", { type: "button" }, label);
  button.addEventListener("blur", () => fill(button, label));
  button.addEventListener("click", (event) => {
    if (isSecondClick(event)) return;
    const isSure = button.textContent === question;
    fill(button, isSure ? label : question);
    if (isSure) act();
  });
  return button;
}

/** Shows `source`, and a button that copies its text. @param {string} what @param {HTMLElement} source */
export function copyable(what, source) {
  const button = h("button", { type: "button", "aria-label": `Copy ${what}`, onclick: copy }, "Copy");
  async function copy() {
    getSelection()?.selectAllChildren(source);
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
    } catch {
      // Over plain HTTP, only localhost has the clipboard.
      if (!document.execCommand("copy")) return;
    }
    fill(button, "Copied");
    setTimeout(() => fill(button, "Copy"), COPIED_MS);
  }
  return h("div.copyable", source, button);
}
