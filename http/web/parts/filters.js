// The filters of a list. They live in the page's address, and each that is set shows as a button that clears it.

import { fill, h, patch } from "../lib/dom.js";
import { withQuery } from "../lib/links.js";
import { dateText } from "../lib/words.js";
import { attempt, field, problemLine, select } from "./controls.js";

/**
 * @typedef {object} Filter
 * @property {string} label
 * @property {HTMLInputElement | HTMLSelectElement} [control] Without one, only a link sets the filter.
 * @property {string} [needs] The filter without which it means nothing.
 * @property {(value: string) => string} [describe]
 * @property {(value: string) => string} [toControl]
 * @property {(entered: string) => string} [fromControl]
 *
 * @typedef {Record<string, string>} Chosen
 */

/** @param {string} label @param {import("../lib/dom.js").Attributes} [more] @returns {Filter} */
export const textFilter = (label, more = {}) => ({
  label,
  control: h("input", { type: "search", autocapitalize: "off", spellcheck: "false" }, more),
});

/** @param {string} label @param {Record<string, string>} labels @returns {Filter} */
export function choiceFilter(label, labels) {
  const keyOf = (/** @type {string} */ value) => Object.keys(labels).find((key) => key === value.toLowerCase()) ?? "";
  return {
    label,
    control: select("", { "": "Any", ...labels }),
    describe: (value) => labels[keyOf(value)] ?? value,
    toControl: keyOf,
  };
}

/** Whether a time has the form that the API writes. @param {string} value */
const isInstant = (value) => /T.+Z$/.test(value) && !Number.isNaN(Date.parse(value));

/** A time in any other form stands as it was typed. @param {string} value */
export const timeText = (value) =>
  isInstant(value) ? dateText(value) : value.replace(/^\d+-\d+-\d+([T ][\d:.]+)?$/, "$& UTC");

/** @param {string} instant */
function localDay(instant) {
  const time = new Date(instant);
  return new Date(time.getTime() - 60_000 * time.getTimezoneOffset()).toISOString().split("T")[0];
}

/**
 * A day in the visitor's time zone, as the pages' times are. The address has its first or last instant.
 * @param {string} label @param {"first" | "last"} end @returns {Filter}
 */
export const dayFilter = (label, end) => ({
  label,
  control: h("input", { type: "date", min: "1970-01-02", max: "2999-12-31" }),
  describe: timeText,
  toControl: (value) => (isInstant(value) ? localDay(value) : (/^\d{4}-\d\d-\d\d/.exec(value)?.[0] ?? "")),
  fromControl: (day) => new Date(`${day}T${end === "first" ? "00:00" : "23:59:59.999"}`).toISOString(),
});

/** Letter case does not matter in a name, as in the API. @param {URLSearchParams} query @param {string[]} names @returns {Chosen} */
function chosenIn(query, names) {
  const typed = (/** @type {string} */ name) => [...query].find(([key]) => key.toLowerCase() === name.toLowerCase());
  return Object.fromEntries(names.map((name) => [name, typed(name)?.[1].trim() ?? ""]));
}

/**
 * A list with its filters. A refusal of what was chosen takes the place of the list, so the filters can still be cleared.
 * @param {Page} page
 * @param {object} list
 * @param {string} list.path
 * @param {Values} list.kept The address's other values.
 * @param {Record<string, Filter>} list.filters
 * @param {string} list.cursor The value that says where the page begins, which any other change resets.
 * @param {(chosen: Chosen, signal: AbortSignal) => Promise<Child>} list.load
 */
export async function filteredList({ query, signal, replaceAddress }, { path, kept, filters, cursor, load }) {
  const entries = Object.entries(filters);
  const chosen = chosenIn(query, [...Object.keys(filters), cursor]);
  const [chips, problem, rows] = [h("p.chips"), problemLine(), h("div", { tabindex: -1 })];
  let loading = new AbortController();

  /** @param {string[]} names */
  function clear(...names) {
    rows.focus({ preventScroll: true });
    return change(Object.fromEntries(names.map((name) => [name, ""])));
  }

  function drawFilters() {
    for (const [name, { control, needs, toControl = String }] of entries) {
      if (!control) continue;
      if (control !== document.activeElement) control.value = toControl(chosen[name]);
      control.disabled = needs !== undefined && !chosen[needs];
    }
    const set = entries.filter(([name]) => chosen[name]);
    patch(
      chips,
      set.map(([name, { label, describe = String }]) =>
        h(
          "button.chip",
          { type: "button", name, title: "Clear this filter", onclick: () => clear(name) },
          `${label}: `,
          h("bdi", describe(chosen[name])),
        ),
      ),
      set.length > 1 &&
        h("button.link", { type: "button", onclick: () => clear(...Object.keys(filters)) }, "Clear all"),
    );
  }

  async function draw() {
    drawFilters();
    loading.abort();
    loading = new AbortController();
    await attempt(problem, async () =>
      fill(rows, await load({ ...chosen }, AbortSignal.any([signal, loading.signal]))),
    );
    if (problem.textContent) fill(rows);
  }

  /** @param {Chosen} changes */
  function change(changes) {
    Object.assign(chosen, changes, { [cursor]: "" });
    for (const [name, { needs }] of entries) if (needs && changes[needs] === "") chosen[name] = "";
    replaceAddress(withQuery(path, { ...kept, ...chosen }));
    return draw();
  }

  const fields = entries.map(([name, { label, control, fromControl = String }]) => {
    if (!control) return null;
    const enter = () => {
      // A date is invalid while its year is being typed.
      if (!control.validity.valid) return;
      const value = control.value.trim() && fromControl(control.value.trim());
      if (value !== chosen[name]) void change({ [name]: value });
    };
    control.addEventListener("change", enter);
    // The button that empties a search box sends no change.
    control.addEventListener("input", () => control.value || enter());
    return field(label, control);
  });
  await draw();
  return { fields: h("div.filters", { role: "search" }, fields), results: [chips, problem, rows] };
}
