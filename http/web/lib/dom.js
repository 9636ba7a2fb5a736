// Builds elements. A string only ever becomes a text node or an attribute's value.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child} child @returns {(Node | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child === null || child === undefined || child === false) return [];
  return [child instanceof Node ? child : String(child)];
}

/** @param {Element} element @param {string[]} classes @param {(Attributes | Child)[]} parts */
function build(element, classes, parts) {
  element.classList.add(...classes);
  for (const part of parts) {
    if (typeof part !== "object" || part === null || part instanceof Node || Array.isArray(part)) {
      element.append(...flatten(part));
      continue;
    }
    for (const [name, value] of Object.entries(part)) {
      if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
      else if (value === true) element.setAttribute(name, "");
      else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
    }
  }
}

/**
 * An HTML element from "tag.class.class", with attributes, listeners such as `onclick`, and children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} selector
 * @param {...(Attributes | Child)} parts
 */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(/** @type {Tag} */ (tag));
  build(element, classes, parts);
  return element;
}

/** The same for SVG. @param {string} selector @param {...(Attributes | Child)} parts */
export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  build(element, classes, parts);
  return element;
}

/** @param {Element} parent @param {...Child} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...flatten(children));
}

/** @param {Node} parent @param {Node} model */
function matchChildren(parent, model) {
  const wanted = [...model.childNodes];
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
  wanted.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(fresh);
    else if (old.isEqualNode(fresh)) return;
    else if (fresh instanceof Element && old.cloneNode().isEqualNode(fresh.cloneNode())) matchChildren(old, fresh);
    else old.replaceWith(fresh);
  });
}

/**
 * Like `fill`, but keeps the nodes that have not changed, and so the focus, the selection and the scrolling. A node that
 * is kept keeps its old listeners.
 * @param {Element} parent @param {...Child} children
 */
export function patch(parent, ...children) {
  matchChildren(parent, h("div", children));
}

/** An element of index.html. @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

const titles = { page: "", news: "" };

/** @param {Partial<typeof titles>} change */
function retitle(change) {
  const { page, news } = Object.assign(titles, change);
  document.title = [news, page, "hnefatafl"].filter(Boolean).join(" · ");
}

/** @param {string} page */
export const setTitle = (page) => retitle({ page });

/** It stands before the title of any page, until it is set to "". @param {string} news */
export const setTitleNews = (news) => retitle({ news });

/** Scrolls a list, and not the page, until the item shows. @param {HTMLElement} list @param {Element} item */
export function reveal(list, item) {
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
}
