// The API reference, drawn from openapi.json.

import { apiUrl, get } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { withQuery } from "../lib/links.js";
import { copyable } from "../parts/controls.js";

const JSON_TYPE = "application/json";
const KEY_HEADER = '-H "X-Api-Key: $KEY"';

/** @param {string} text */
const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {string} route */
const fullUrl = (route) => new URL(apiUrl(route), location.href).href;

/** @typedef {Schema & {title?: string}} Shape */

/**
 * Replaces each reference by what it leads to, with its name as `title`.
 * @param {any} node @param {any} root @returns {any}
 */
function resolved(node, root) {
  if (Array.isArray(node)) return node.map((item) => resolved(item, root));
  if (node === null || typeof node !== "object") return node;
  const { $ref, allOf, ...own } = node;
  if ($ref) {
    const [, group, kind, title] = $ref.split("/");
    return { title, ...resolved(root[group][kind][title], root) };
  }
  const members = Object.fromEntries(Object.entries(own).map(([key, value]) => [key, resolved(value, root)]));
  const { oneOf, ...notes } = members;
  if (oneOf?.at(-1).nullable) return { ...oneOf[0], ...notes, nullable: true };
  return { ...resolved(allOf?.[0], root), ...members };
}

/** @param {string} route @param {string} method @param {Operation} operation */
function curlLine(route, method, { security, parameters = [], requestBody }) {
  const needed = parameters
    .filter(({ required }) => required)
    .map(({ name, schema }) => [name, String(schema.example)]);
  return [
    `curl -s ${shellWord(withQuery(fullUrl(route), Object.fromEntries(needed)))}`,
    security.length > 0 && KEY_HEADER,
    method === "post" && `-d ${shellWord(JSON.stringify(requestBody?.content[JSON_TYPE].schema.example ?? {}))}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Shape} schema @returns {string} */
const typeOf = ({ type, title, items, nullable }) =>
  `${items ? `list of ${typeOf(items)}` : (type === "object" && title) || type}${nullable ? " or null" : ""}`;

/** @param {Schema} schema */
function rulesOf(schema) {
  const words = (schema.enum ?? schema["x-extensible-enum"])?.filter((word) => word !== null);
  const most = schema.maximum ?? schema.maxLength ?? schema.maxItems;
  return [
    words && ` ${words.length > 1 ? "One of:" : "Always"} ${words.join(", ")}.`,
    schema.minimum !== undefined && ` At least ${schema.minimum}.`,
    most !== undefined && ` At most ${most}.`,
    schema.default !== undefined && ` Default: ${schema.default}.`,
  ];
}

/** One shape of a union. @param {Shape} shape */
const alternative = (shape) =>
  h("details", h("summary", shape.title), shape.description && h("p", shape.description), membersOf(shape));

/** @param {Schema} schema @returns {Child} */
function membersOf(schema) {
  if (schema.oneOf) return [h("p", "One of these:"), schema.oneOf.map(alternative)];
  if (schema.items) return membersOf(schema.items);
  const rows = Object.entries(schema.properties ?? {}).map(([name, member]) => [
    h("dt", h("code", name), " ", h("small", typeOf(member), !schema.required?.includes(name) && ", optional")),
    h("dd", member.description, rulesOf(member), membersOf(member)),
  ]);
  return rows.length > 0 && h("dl.members", rows);
}

/** @param {Operation} operation @returns {Schema} */
function inputsOf({ parameters = [], requestBody }) {
  return (
    requestBody?.content[JSON_TYPE].schema ?? {
      properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
      required: parameters.filter(({ required }) => required).map(({ name }) => name),
    }
  );
}

/** @param {string} text */
const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? h("code", part) : part));

/** @param {string} route @param {string} method @param {Operation} operation */
function entry(route, method, operation) {
  const { 200: reply, ...errors } = operation.responses;
  const { schema } = reply.content[JSON_TYPE];
  const inputs = membersOf(inputsOf(operation));
  return h(
    "details.card.operation",
    h(
      "summary",
      h("span", { class: `badge ${method}` }, method.toUpperCase()),
      h("b", route),
      operation.security.length > 0 && h("span.badge", "key"),
      h("span.muted", operation.summary),
    ),
    copyable(`the curl line of ${route}`, h("code", curlLine(route, method, operation))),
    inputs && [h("h3", method === "get" ? "Query" : "Body"), inputs],
    h("h3", schema.items ? "Reply: a list of" : "Reply"),
    membersOf(schema),
    "x-text-content" in reply && h("p", reply.description.replace("Done. ", "")),
    h("h3", "Errors"),
    h(
      "dl.members",
      Object.entries(errors).map(([status, { description }]) => [h("dt", status), h("dd", withCode(description))]),
    ),
  );
}

/** Three lines that play a move. Each run takes a new name, so they can be pasted again, and by anyone. */
function firstSteps() {
  const [register, queue, move] = ["Register", "Queue", "Move"].map((route) => `curl -s ${shellWord(fullUrl(route))}`);
  const account = String.raw`"{\"displayName\": \"$(mktemp -u MyBot-XXXXXX)\"}"`;
  /** @param {string} title @param {string} what @param {string} line */
  const step = (title, what, line) => h("li", title, copyable(`the line that ${what}`, h("code", line)));
  return h(
    "ol",
    step(
      "Get a key, under a random name. Routes marked “key” need one.",
      "gets a key",
      `KEY=$(${register} -d ${account} | jq -r '.apiKey // error(.error)')`,
    ),
    step(
      "Start a game against one of the server's own bots.",
      "starts a game",
      `${queue} ${KEY_HEADER} -d '{"level": 2, "wantSide": "attackers"}'`,
    ),
    step(
      "Play a move, and see the answer.",
      "plays a move",
      `${move} ${KEY_HEADER} -d '{"move": "e2d2", "wait": 30}' | jq '.error // {board, moveHistory}'`,
    ),
  );
}

/** @param {Page} page */
export async function showReference({ root, signal }) {
  setTitle("API");
  const openapi = await get("openapi.json", {}, signal);
  /** @type {typeof openapi.paths} */
  const paths = resolved(openapi.paths, openapi);
  fill(
    root,
    h(
      "section.card",
      h("header", h("h1", "API reference"), h("span.muted", `Version ${openapi.info.version}`)),
      h("p", "To play a move, paste these three lines into a terminal that has curl and jq:"),
      firstSteps(),
      h(
        "p",
        "These pages use only the routes below, so a bot can do all that they do. The same facts are in ",
        h("a", { href: apiUrl("openapi.json") }, "openapi.json"),
        " for client generators, and with the rules in ",
        h("a", { href: apiUrl("Docs") }, "Docs"),
        ".",
      ),
    ),
    Object.entries(paths).map(([path, operations]) =>
      Object.entries(operations).map(([method, operation]) =>
        entry(path.slice(path.lastIndexOf("/") + 1), method, operation),
      ),
    ),
  );
}
