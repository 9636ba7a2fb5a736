import { get, post } from "../lib/api.js";
import { fill, h, patch, setTitle } from "../lib/dom.js";
import { gameAddress, playerLink, withQuery } from "../lib/links.js";
import { isReadOnly, session } from "../lib/session.js";
import { keepFresh } from "../lib/time.js";
import { FORMATS, counted, grouped } from "../lib/words.js";
import { attempt, form, guardedButton, problemLine } from "../parts/controls.js";
import { ensureAccount, nameField } from "../parts/name-field.js";
import { chosenOffset } from "../parts/table.js";
import { MEETINGS_A_PAGE, crosstable } from "./crosstable.js";
import { statusBadge } from "./list.js";
import { sprtProgress, standingsTable } from "./standings.js";

const REFRESH_MS = 1000;
const OWN_GAMES = 8;

/** @param {Tournament} tournament */
const isLive = ({ status }) => status === "open" || status === "running";

/** @param {Tournament} tournament */
const hasMe = ({ standings }) =>
  standings.some(({ displayName, withdrawn }) => displayName === session.me?.displayName && !withdrawn);

/** @param {Tournament} tournament @param {GameRow[]} ownGames */
function overview(tournament, ownGames) {
  const { tournamentId, format, round, rounds, creator, gamesPlayed, gamesTotal, results, invited } = tournament;
  const terms = [
    FORMATS[format] ?? format,
    rounds && (round ? `round ${round} of ${rounds}` : counted(rounds, "round")),
    `${counted(tournament.gamesPerPair, "game")} a pair`,
    tournament.timeControl ?? `${tournament.moveTimeMs} ms a move`,
    tournament.rated ? "rated" : "unrated",
    invited.length > 0 && "by invitation",
  ];
  return [
    h(
      "header",
      h("h1", h("bdi", tournament.name), " ", statusBadge(tournament)),
      tournament.status !== "open" && h("a", { href: withQuery("#/games", { tournamentId }) }, "All its games"),
    ),
    h("p.muted", terms.filter(Boolean).join(" · "), creator && [" · by ", playerLink(creator)]),
    tournament.status !== "open" && [
      h("progress", { value: gamesPlayed, max: gamesTotal, "aria-label": "Games played" }),
      h(
        "p",
        `${grouped(gamesPlayed)} of ${counted(gamesTotal, "game")} played`,
        tournament.gamesActive > 0 && [
          ", ",
          h(
            "a",
            { href: withQuery("#/games", { tournamentId, status: "active" }) },
            `${grouped(tournament.gamesActive)} in play`,
          ),
        ],
        `. Attackers won ${grouped(results.attackers_win)}, defenders ${grouped(results.defenders_win)}; ${grouped(results.draw)} drawn.`,
      ),
    ],
    h(
      "p.actions",
      { role: "status" },
      ownGames.map(({ gameId }) => h("a.button.primary", { href: gameAddress(gameId) }, `Play your game ${gameId}`)),
    ),
  ];
}

/** @param {number} tournamentId @param {() => Promise<unknown>} refresh */
function controls(tournamentId, refresh) {
  const problem = problemLine();
  const send = (/** @type {string} */ route) => post(route, { tournamentId }).then(refresh);
  const action = (/** @type {string} */ route) => () => attempt(problem, () => send(route));
  const name = nameField();
  const join = form("Join", (data) => ensureAccount(data).then(() => send("JoinTournament")), name);
  const start = h("button.primary", { type: "button", onclick: action("StartTournament") }, "Start");
  const leave = guardedButton("Leave", action("LeaveTournament"));
  const cancel = guardedButton("Cancel the tournament", action("CancelTournament"));

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const isCreator = tournament.creator === session.me?.displayName;
    if (name) name.hidden = session.me !== null;
    join.hidden = isReadOnly || tournament.status !== "open" || hasMe(tournament);
    start.hidden = tournament.status !== "open" || !isCreator;
    leave.hidden = !isLive(tournament) || !hasMe(tournament);
    cancel.hidden = !isLive(tournament) || !isCreator;
  }
  return { element: h("div", h("div.actions", join, start, leave, cancel), problem), draw };
}

/** @param {Page} page */
export async function showTournament({ root, id: tournamentId, query, signal }) {
  const offset = chosenOffset(query);
  const [top, results] = [h("div"), h("div")];
  const buttons = controls(tournamentId, refresh);
  let latest = 0;

  async function refresh() {
    const request = ++latest;
    const tournament = await get("Tournament", { tournamentId, offset, limit: MEETINGS_A_PAGE }, signal);
    const filter = { tournamentId, player: session.me?.displayName, status: "active", limit: OWN_GAMES };
    const ownGames =
      tournament.status === "running" && hasMe(tournament) ? (await get("Games", filter, signal)).games : [];
    if (request !== latest) return true;
    setTitle(ownGames.length ? "Your game has begun" : tournament.name);
    patch(top, overview(tournament, ownGames));
    buttons.draw(tournament);
    patch(
      results,
      tournament.sprt && h("section.card", h("h2", "SPRT"), sprtProgress(tournament.sprt)),
      h("section.card.standings", h("h2", "Standings"), standingsTable(tournament)),
      tournament.crosstableRows > 0 &&
        h("section.card.crosstable", h("h2", "Crosstable"), crosstable(tournament, offset)),
    );
    if (!top.isConnected) fill(root, h("section.card", top, buttons.element), results);
    return isLive(tournament);
  }
  await keepFresh(REFRESH_MS, signal, refresh);
}
