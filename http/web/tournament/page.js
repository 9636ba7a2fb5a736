import { apiUrl, get } from "../lib/api.js";
import { fill, h, patch, setTitle } from "../lib/dom.js";
import { playerLink, withQuery } from "../lib/links.js";
import { isReadOnly } from "../lib/session.js";
import { keepFresh } from "../lib/time.js";
import { VARIANTS, unlessDefault } from "../lib/variants.js";
import { counted, dateText, grouped, hasTotal, kindOf } from "../lib/words.js";
import { copyable } from "../parts/controls.js";
import { chosenOffset } from "../parts/table.js";
import { controls, isLive } from "./controls.js";
import { MEETINGS_A_PAGE, crosstable } from "./crosstable.js";
import { ladderResults } from "./ladder.js";
import { statusBadge } from "./list.js";
import { gradingTable, sprtProgress, standingsTable } from "./standings.js";

const REFRESH_MS = 1000;

/** A finished tournament can be reopened or voided. */
const REFRESH_WHEN_OVER_MS = 10_000;

/** @param {Tournament} tournament */
function termsOf(tournament) {
  const { tournamentId, round, rounds, hasSprt, gamesPerPair } = tournament;
  return [
    `Tournament ${tournamentId}`,
    unlessDefault(tournament.variant) && VARIANTS[tournament.variant].title,
    kindOf(tournament),
    rounds && (round ? `round ${round} of ${rounds}` : counted(rounds, "round")),
    tournament.format !== "ladder" &&
      (hasSprt ? `at most ${counted(gamesPerPair, "game")}` : `${counted(gamesPerPair, "game")} a pair`),
    tournament.timeControl ?? `${tournament.moveTimeMs} ms a move`,
    tournament.rated ? "rated" : "unrated",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Tournament} tournament */
function progress(tournament) {
  const { tournamentId, gamesPlayed, gamesTotal, gamesActive, gamesVoided, results } = tournament;
  return [
    hasTotal(tournament) && h("progress", { value: gamesPlayed, max: gamesTotal, "aria-label": "Games played" }),
    h(
      "p",
      !hasTotal(tournament)
        ? `${counted(gamesPlayed, "game")} played`
        : `${grouped(gamesPlayed)} of ${counted(gamesTotal, "game")} played`,
      gamesActive > 0 && [
        ", ",
        h("a", { href: withQuery("#/games", { tournamentId, status: "active" }) }, `${grouped(gamesActive)} in play`),
      ],
      gamesVoided > 0 && `, ${grouped(gamesVoided)} voided`,
      `. Attackers won ${grouped(results.attackers_win)}, defenders ${grouped(results.defenders_win)}; ${grouped(results.draw)} drawn.`,
    ),
  ];
}

/** @param {Tournament} tournament */
function beforeTheStart({ invited, startsAt, standings }) {
  const connected = standings.filter((entrant) => entrant.connected).length;
  return [
    startsAt && h("p", `It starts by itself at ${dateText(startsAt)}, or after that once it has two entrants.`),
    h(
      "p.invited",
      invited.length ? ["Invited: ", invited.map((name, i) => [i > 0 && " · ", h("bdi", name)])] : "Anyone may join.",
    ),
    standings.length > 0 && h("p", `${connected} of ${counted(standings.length, "entrant")} connected.`),
  ];
}

/** @param {Tournament} tournament */
function overview(tournament) {
  const { tournamentId, status, creator, format, firstEntrant, voided, voidReason } = tournament;
  return [
    h(
      "header",
      h("h1", h("bdi", tournament.name), " ", statusBadge(tournament)),
      status !== "open" && h("a", { href: withQuery("#/games", { tournamentId }) }, "All its games"),
    ),
    h("p.muted", termsOf(tournament), creator && [" · by ", playerLink(creator)]),
    format === "gauntlet" &&
      h("p", firstEntrant === null ? "The first to join" : playerLink(firstEntrant), " meets each of the rest."),
    tournament.paused && h("p.warning", "No clock runs, and no game begins."),
    voided && h("p.warning", "Its games count nowhere", voidReason ? [": ", h("bdi", voidReason)] : "."),
    status === "open" ? beforeTheStart(tournament) : !voided && progress(tournament),
  ];
}

/** @param {Tournament} tournament */
function botCommand({ tournamentId, variant }) {
  const server = new URL(".", location.href).href.replace(/\/$/, "");
  const flag = unlessDefault(variant) ? ` --variant ${variant}` : "";
  const command = `hnefatafl bot --server ${server} --tournament ${tournamentId}${flag} --name NAME --engine ./mybot`;
  return h(
    "div",
    h("p.muted", "A bot joins with this. If it has been given a key, put that in HNEFATAFL_KEY."),
    copyable("the command", h("code", command)),
  );
}

/** @param {Tournament} tournament @param {number} offset @param {string | null} player */
function results(tournament, offset, player) {
  const { tournamentId, sprt, gamesPlayed, crosstableRows, format } = tournament;
  const csv = h(
    "a",
    { href: apiUrl("Tournament", { tournamentId, format: "csv" }), download: `tournament-${tournamentId}.csv` },
    "Download CSV",
  );
  if (format === "ladder") return ladderResults(tournament, offset, player, csv);
  return [
    sprt && h("section.card", h("h2", "SPRT"), sprtProgress(sprt)),
    h("section.card.standings", h("header", h("h2", "Standings"), csv), standingsTable(tournament)),
    gamesPlayed > 0 && h("section.card.grading", h("h2", "Tie-breaks and conduct"), gradingTable(tournament)),
    crosstableRows > 0 &&
      h(
        "section.card.crosstable",
        h("h2", format === "swiss" ? "Rounds" : "Crosstable"),
        crosstable(tournament, offset),
      ),
  ];
}

/** @param {Page} page */
export async function showTournament({ root, id: tournamentId, query, signal }) {
  const offset = chosenOffset(query);
  const player = query.get("player");
  const [top, rest, command] = [h("div"), h("div"), h("div")];
  const buttons = controls(tournamentId, refresh);
  let latest = 0;
  let dueAt = 0;

  async function refresh() {
    const request = ++latest;
    const tournament = await get("Tournament", { tournamentId, offset, player, limit: MEETINGS_A_PAGE }, signal);
    if (request !== latest) return;
    dueAt = isLive(tournament) ? 0 : performance.now() + REFRESH_WHEN_OVER_MS;
    setTitle(tournament.name);
    patch(top, overview(tournament));
    if (!command.hasChildNodes()) fill(command, botCommand(tournament));
    command.hidden =
      isReadOnly || !(tournament.format === "ladder" ? isLive(tournament) : tournament.status === "open");
    buttons.draw(tournament);
    patch(rest, results(tournament, offset, player));
    if (!top.isConnected) fill(root, h("section.card", top, command, buttons.element), rest);
  }

  await keepFresh(REFRESH_MS, signal, async () => {
    if (performance.now() >= dueAt) await refresh();
  });
}
