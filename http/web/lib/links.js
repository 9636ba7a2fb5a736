// The app's addresses.

import { h } from "./dom.js";

/** A path with a query of those values that are set. @param {string} path @param {Values} values */
export function withQuery(path, values) {
  const given = Object.entries(values).filter(([, value]) => value !== null && value !== undefined && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : path;
}

/** @param {number} id @param {number | null} [ply] */
export const gameAddress = (id, ply) => withQuery(`#/game/${id}`, { ply });

/** @param {number} id */
export const tournamentAddress = (id) => `#/tournament/${id}`;

/** @param {number} id */
export const challengeAddress = (id) => `#/challenge/${id}`;

/** Leads to the games that began with it. @param {string} opening */
export const openingLink = (opening) => h("a", { href: withQuery("#/games", { opening }) }, h("code", opening));

/** @param {string} name @param {Variant | null} [variant] */
export const playerLink = (name, variant = null) =>
  h("a.name", { href: withQuery("#/player", { name, variant }) }, h("bdi", name));
