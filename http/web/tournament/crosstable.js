// Who scored what against whom. Each score leads to its games.

import { h } from "../lib/dom.js";
import { playerLink, tournamentAddress, withQuery } from "../lib/links.js";
import { grouped } from "../lib/words.js";
import { pager, table } from "../parts/table.js";

export const MEETINGS_A_PAGE = 200;

/** A larger field is shown as a list of its meetings. */
const WIDEST_GRID = 20;

/** @param {number} tournamentId @param {string} player @param {string} opponent @param {Meeting[]} meetings */
function scoreLink(tournamentId, player, opponent, meetings) {
  const pointsOf = (/** @type {string} */ name) =>
    meetings.reduce(
      (sum, meeting) => sum + (meeting.player === name ? meeting.wins : meeting.losses) + meeting.draws / 2,
      0,
    );
  const [own, other] = [pointsOf(player), pointsOf(opponent)];
  const attributes = {
    href: withQuery("#/games", { tournamentId, player, opponent }),
    class: `score ${own > other ? "gain" : own < other ? "loss" : "quiet"}`,
    title: `${player} against ${opponent}`,
  };
  return h("a", attributes, `${grouped(own)}–${grouped(other)}`);
}

/** @param {Tournament} tournament */
function grid({ tournamentId, standings, crosstable }) {
  const names = standings.map(({ displayName }) => displayName);
  /** @param {string} player @param {string} opponent */
  function cell(player, opponent) {
    const meetings = crosstable.filter((meeting) =>
      [player, opponent].every((name) => meeting.player === name || meeting.opponent === name),
    );
    return player === opponent || !meetings.length
      ? h("span.muted", "·")
      : scoreLink(tournamentId, player, opponent, meetings);
  }
  /** @type {import("../parts/table.js").Column<string>[]} */
  const opponents = names.map((opponent, i) => [
    h("abbr", { title: opponent }, i + 1),
    (player) => cell(player, opponent),
    "centre",
  ]);
  return table(names, [["#", (name) => names.indexOf(name) + 1, "rank"], ["Player", playerLink], ...opponents]);
}

/** @param {Tournament} tournament @param {number} offset */
export function crosstable(tournament, offset) {
  const { tournamentId, entrants, crosstable: meetings, crosstableRows } = tournament;
  if (entrants <= WIDEST_GRID && meetings.length === crosstableRows) return grid(tournament);
  const from = (/** @type {number} */ first) =>
    withQuery(tournamentAddress(tournamentId), { offset: Math.max(0, first) });
  return [
    table(meetings, [
      ["Player", ({ player }) => playerLink(player)],
      ["Score", (meeting) => scoreLink(tournamentId, meeting.player, meeting.opponent, [meeting]), "centre"],
      ["Opponent", ({ opponent }) => playerLink(opponent)],
      [tournament.round && "Round", ({ round }) => round, "number"],
    ]),
    pager({
      Previous: offset > 0 && from(offset - MEETINGS_A_PAGE),
      Next: offset + MEETINGS_A_PAGE < crosstableRows && from(offset + MEETINGS_A_PAGE),
    }),
  ];
}
