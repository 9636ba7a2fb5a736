// Who scored what against whom. Each score leads to its games.

import { h } from "../lib/dom.js";
import { playerLink, tournamentAddress, withQuery } from "../lib/links.js";
import { grouped } from "../lib/words.js";
import { pager, table } from "../parts/table.js";
import { byPlace } from "./standings.js";

export const MEETINGS_A_PAGE = 200;

/** A larger field is shown as a list of its meetings. */
const WIDEST_GRID = 20;

/** @param {number} tournamentId @param {string} player @param {string} opponent @param {Meeting[]} meetings */
export function scoreLink(tournamentId, player, opponent, meetings) {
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
  const names = byPlace(standings).map(({ displayName }) => displayName);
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
  return table(names, [
    ["#", (name) => names.indexOf(name) + 1, "rank"],
    ["Player", (name) => playerLink(name)],
    ...opponents,
  ]);
}

/** @typedef {{ round: number | null, player: string, meeting?: Meeting }} Pairing Without a meeting, a bye. */

/** The meetings of this page, each round followed by its bye. @param {Tournament} tournament @returns {Pairing[]} */
function pairingsOf({ crosstable: meetings, standings }) {
  const rounds = new Set(meetings.map(({ round }) => round));
  const byes = standings.flatMap(({ displayName, byeRounds }) =>
    byeRounds.filter((round) => rounds.has(round)).map((round) => ({ round, player: displayName })),
  );
  return [...meetings.map((meeting) => ({ round: meeting.round, player: meeting.player, meeting })), ...byes].sort(
    (one, other) => Number(one.round) - Number(other.round),
  );
}

/** @param {Tournament} tournament @param {number} offset @param {Values} [more] */
export function meetingPager({ tournamentId, crosstableRows }, offset, more = {}) {
  const from = (/** @type {number} */ first) =>
    withQuery(tournamentAddress(tournamentId), { ...more, offset: Math.max(0, first) });
  return pager({
    Previous: offset > 0 && from(offset - MEETINGS_A_PAGE),
    Next: offset + MEETINGS_A_PAGE < crosstableRows && from(offset + MEETINGS_A_PAGE),
  });
}

/** @param {Tournament} tournament @param {number} offset */
export function crosstable(tournament, offset) {
  const { tournamentId, entrants, crosstable: meetings, crosstableRows, round: isSwiss, gamesPerPair } = tournament;
  if (!isSwiss && entrants <= WIDEST_GRID && meetings.length === crosstableRows) return grid(tournament);

  return [
    table(pairingsOf(tournament), [
      [isSwiss && "Round", ({ round }) => round, "rank"],
      ["Player", ({ player }) => playerLink(player)],
      [
        "Score",
        ({ player, meeting }) =>
          meeting ? scoreLink(tournamentId, player, meeting.opponent, [meeting]) : gamesPerPair,
        "centre",
      ],
      ["Opponent", ({ meeting }) => (meeting ? playerLink(meeting.opponent) : "Bye")],
    ]),
    meetingPager(tournament, offset),
  ];
}
