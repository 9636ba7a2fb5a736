// The ways to choose a variant: in a form, and between the views of one page.

import { h } from "../lib/dom.js";
import { withQuery } from "../lib/links.js";
import { VARIANT_TITLES, unlessDefault, variantNamed } from "../lib/variants.js";
import { choices } from "./controls.js";

/** @param {Variant} chosen */
export const variantField = (chosen) => choices("Rules", { name: "variant" }, Object.entries(VARIANT_TITLES), chosen);

/** @param {Variant} shown @param {string} path @param {Values} [values] */
export function variantTabs(shown, path, values = {}) {
  const links = Object.entries(VARIANT_TITLES).map(([name, title]) => {
    const href = withQuery(path, { ...values, variant: unlessDefault(variantNamed(name)) });
    return h("a", { href, "aria-current": name === shown && "true" }, title);
  });
  return h("p.tabs", links);
}

/** Marks a row that is not of the default game. @param {{variant: Variant}} row */
export const variantBadge = ({ variant }) => unlessDefault(variant) && [" ", h("span.badge", variant)];
