// A ladder's standings, each bot's versions, and the head-to-head results.

import { h } from "../lib/dom.js";
import { tournamentAddress, withQuery } from "../lib/links.js";
import { grouped } from "../lib/words.js";
import { table } from "../parts/table.js";
import { meetingPager, scoreLink } from "./crosstable.js";
import { eloText, errorBar } from "./standings.js";
import { versionGraph } from "./versions.js";

/** @typedef {import("../parts/table.js").Column<Entrant>} Column */

const MOST_GRAPHS = 12;

/** The house's ratings are given, not fitted. @param {Entrant} row */
const isAnchor = ({ eloError }) => eloError === 0;

/** It leads to the ladder as that bot sees it. @param {Tournament} ladder @param {string} player @param {string | null} [version] */
const botLink = ({ tournamentId }, player, version) => [
  h("a.name", { href: withQuery(tournamentAddress(tournamentId), { player }) }, h("bdi", player)),
  version && [" ", h("small.muted.name", h("bdi", version))],
];

/** @param {Entrant} row */
const ratingText = ({ rating, eloError }) =>
  rating === null ? "–" : [h("b", Math.round(rating)), !!eloError && h("small.muted", ` ±${Math.round(eloError)}`)];

/** @param {Entrant} row */
function badgeOf(row) {
  if (isAnchor(row)) return [" ", h("span.badge", "anchor")];
  return row.connected && !row.withdrawn && [" ", h("span.badge.open", "connected")];
}

/** @param {Tournament} ladder @returns {Column[]} */
const leadingColumns = (ladder) => [
  ["#", ({ rating, place }) => (rating === null ? "" : place), "rank"],
  ["Bot", (row) => [botLink(ladder, row.displayName, row.version), badgeOf(row)]],
  ["Rating", ratingText, "number"],
];

/** @param {Tournament} ladder @param {number} count */
export const ladderLeaders = (ladder, count) => table(ladder.standings.slice(0, count), leadingColumns(ladder));

/** @param {Tournament} ladder @param {Entrant[]} rows */
function standings(ladder, rows) {
  const ends = rows.flatMap(({ eloDiff, eloError }) =>
    eloDiff === null ? [] : [eloDiff - (eloError ?? 0), eloDiff + (eloError ?? 0)],
  );
  return table(rows, [
    ...leadingColumns(ladder),
    ["95%", (row) => errorBar(row, Math.min(...ends) - 1, Math.max(...ends) + 1), "bar wide"],
    ["Over previous", ({ againstPrevious }) => againstPrevious && eloText(againstPrevious), "number"],
    ["Games", ({ wins, draws, losses }) => grouped(wins + draws + losses), "number wide"],
    ["Timeouts", ({ timeouts }) => timeouts, "number wide"],
  ]);
}

/** Those with several versions come first. @param {Tournament} ladder @param {Entrant[]} rows */
function graphs(ladder, rows) {
  /** @type {Map<string, Entrant[]>} */
  const bots = new Map();
  for (const row of rows) {
    if (row.rating !== null && !isAnchor(row)) bots.set(row.displayName, [...(bots.get(row.displayName) ?? []), row]);
  }
  const shown = [...bots].sort(([, one], [, other]) => Number(other.length > 1) - Number(one.length > 1));
  return (
    bots.size > 0 &&
    h(
      "section.card",
      h("h2", "Versions"),
      h(
        "div.graphs",
        shown.slice(0, MOST_GRAPHS).map(([name, versions]) => versionGraph(versions, botLink(ladder, name))),
      ),
      bots.size > MOST_GRAPHS && h("p.muted", "For any other bot, choose its name in the standings."),
    )
  );
}

/** With the chosen bot on the left. @param {Meeting} meeting @param {string | null} player @returns {Meeting} */
function seenBy(meeting, player) {
  if (meeting.opponent.toLowerCase() !== player?.toLowerCase()) return meeting;
  const { opponent, opponentVersion, playerVersion, wins, losses } = meeting;
  const swapped = { player: opponent, opponent: meeting.player, wins: losses, losses: wins };
  return { ...meeting, ...swapped, playerVersion: opponentVersion, opponentVersion: playerVersion };
}

/** @param {Tournament} ladder @param {number} offset @param {string | null} player */
function headToHead(ladder, offset, player) {
  return h(
    "section.card.head-to-head",
    h("h2", "Head to head"),
    table(
      ladder.crosstable.map((meeting) => seenBy(meeting, player)),
      [
        ["Bot", (each) => botLink(ladder, each.player, each.playerVersion)],
        ["Score", (each) => scoreLink(ladder.tournamentId, each.player, each.opponent, [each]), "centre"],
        ["Opponent", (each) => botLink(ladder, each.opponent, each.opponentVersion)],
      ],
      "No games yet.",
    ),
    meetingPager(ladder, offset, { player }),
  );
}

/** @param {Tournament} ladder @param {number} offset @param {string | null} player @param {HTMLElement} csv */
export function ladderResults(ladder, offset, player, csv) {
  const own = ladder.standings.filter(({ displayName }) => displayName.toLowerCase() === player?.toLowerCase());
  const rows = player === null ? ladder.standings : own;
  const all = player !== null && h("a", { href: tournamentAddress(ladder.tournamentId) }, "All bots");
  return [
    h(
      "section.card.standings",
      h("header", h("h2", "Standings"), all, csv),
      standings(ladder, rows),
      h("p.muted", "The house levels have the same ratings on every ladder, and anchor all the others."),
    ),
    graphs(ladder, rows),
    headToHead(ladder, offset, player),
  ];
}
