import { h } from "../lib/dom.js";

/**
 * @template Row
 * @typedef {[heading: Child, cell: (row: Row) => Child, classes?: string]} Column
 * The classes are "number", to align right, "unbroken", to keep to one line, and "wide", to leave the column out on a phone.
 */

/** @template Row @param {Row[]} rows @param {Column<Row>[]} columns @param {string} [whenEmpty] */
export function table(rows, columns, whenEmpty) {
  if (!rows.length) return h("p.empty", whenEmpty);
  const head = h(
    "tr",
    columns.map(([heading, , classes]) => h("th", { scope: "col", class: classes }, heading)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      columns.map(([, cell, classes]) => h("td", { class: classes }, cell(row))),
    ),
  );
  return h("div.scroller", h("table", h("thead", head), h("tbody", body)));
}

/** @type {Column<Tally>[]} */
export const TALLY_COLUMNS = [
  ["Won", ({ wins }) => wins, "number wide"],
  ["Drawn", ({ draws }) => draws, "number wide"],
  ["Lost", ({ losses }) => losses, "number wide"],
];

/** Links to other pages of a list; one without an address is left out. @param {Record<string, string | false>} links */
export function pager(links) {
  return h(
    "p.pager",
    Object.entries(links).map(([label, href]) => href && h("a.button", { href }, label)),
  );
}

/** @param {URLSearchParams} query */
export const chosenOffset = (query) => Math.max(0, Math.trunc(Number(query.get("offset"))) || 0);
