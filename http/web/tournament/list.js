import { get } from "../lib/api.js";
import { fill, h, patch, setTitle } from "../lib/dom.js";
import { tournamentAddress, withQuery } from "../lib/links.js";
import { isReadOnly } from "../lib/session.js";
import { keepFresh } from "../lib/time.js";
import { grouped, hasTotal, kindOf } from "../lib/words.js";
import { pager, table } from "../parts/table.js";
import { variantBadge } from "../parts/variant-choice.js";

const PAGE_SIZE = 30;
const REFRESH_MS = 3000;

/** @param {TournamentRow} tournament */
export function statusBadge({ status, paused, voided }) {
  const word = voided ? "voided" : paused ? "paused" : status;
  return h("span", { class: `badge ${word}` }, word);
}

/** @type {import("../parts/table.js").Column<TournamentRow>[]} */
const COLUMNS = [
  ["Name", ({ tournamentId, name }) => h("a.name", { href: tournamentAddress(tournamentId) }, h("bdi", name))],
  ["Status", statusBadge],
  ["Format", (row) => [kindOf(row), variantBadge(row)], "wide"],
  ["Entrants", ({ entrants }) => entrants, "number wide"],
  ["Games", (row) => grouped(row.gamesPlayed) + (hasTotal(row) ? ` / ${grouped(row.gamesTotal)}` : ""), "number"],
];

/** @param {Page} page */
export async function showTournaments({ root, query, signal }) {
  setTitle("Tournaments");
  const before = query.get("before");
  const list = h("div");
  fill(
    root,
    h(
      "section.card",
      h(
        "header",
        h("h1", "Tournaments"),
        !isReadOnly && h("a.button.primary", { href: "#/tournaments/new" }, "New tournament"),
      ),
      list,
    ),
  );
  await keepFresh(REFRESH_MS, signal, async () => {
    const { tournaments } = await get("Tournaments", { variant: "any", before, limit: PAGE_SIZE + 1 }, signal);
    const older =
      tournaments.length > PAGE_SIZE && withQuery("#/tournaments", { before: tournaments[PAGE_SIZE - 1].tournamentId });
    patch(
      list,
      table(tournaments.slice(0, PAGE_SIZE), COLUMNS, "No tournaments yet."),
      pager({ Newest: !!before && "#/tournaments", Older: older }),
    );
  });
}
