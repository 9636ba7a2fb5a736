import { fill, h, setTitle } from "../lib/dom.js";
import { tournamentAddress } from "../lib/links.js";
import { act, organiser } from "../lib/organiser.js";
import { VARIANT_TITLES } from "../lib/variants.js";
import { FORMATS } from "../lib/words.js";
import { choices, field, form, select } from "../parts/controls.js";
import { ensureAccount, nameField } from "../parts/name-field.js";

/** By `randomPlies`. */
const OPENINGS = { book: "The book", 0: "The start position", 4: "Four random plies" };

const USUAL_GAMES = "2";

/** Enough for a test of a few Elo. It stops as soon as it can. */
const SPRT_GAMES = "20000";

/** Split at line ends and commas, except within quotes. @param {string} text */
const namesIn = (text) =>
  [...text.matchAll(/\s*"([^"]*)"|([^,\n]+)/g)].map(([, quoted, plain]) => (quoted ?? plain).trim()).filter(Boolean);

/** The server reads numbers from text, and names what is wrong with any of them. @param {FormData} data */
function rulesIn(data) {
  const {
    name,
    format,
    variant,
    rounds,
    gamesPerPair,
    concurrency,
    timeControl,
    openings,
    invited,
    elo0,
    elo1,
    candidate,
    startsAt,
    withdrawAfter,
  } = Object.fromEntries(data);
  const options = data.getAll("options");
  const isLadder = format === "ladder";
  return {
    name,
    format,
    variant,
    gamesPerPair: isLadder ? null : gamesPerPair,
    concurrency,
    timeControl,
    rounds: format === "swiss" ? rounds : null,
    randomPlies: openings === "book" || isLadder ? null : openings,
    house: data.getAll("house"),
    invited: namesIn(String(invited)),
    startsAt: startsAt ? (new Date(String(startsAt)).toJSON() ?? startsAt) : null,
    withdrawAfter: (!isLadder && withdrawAfter) || null,
    rated: options.includes("rated"),
    sprt: options.includes("sprt") ? { elo0, elo1, candidate: String(candidate).trim() || null } : null,
  };
}

/** @param {FormData} data */
async function create(data) {
  if (!organiser.key) await ensureAccount(data);
  location.hash = tournamentAddress((await act("Tournaments", rulesIn(data))).tournamentId);
}

/** @param {string} name @param {number} value @param {Values} [more] */
const numberInput = (name, value, more = { min: 1 }) => h("input", { name, value, type: "number" }, more);

/** @param {Page} page */
export function showCreation({ root }) {
  setTitle("New tournament");
  const rounds = field("Rounds", numberInput("rounds", 5));
  const games = numberInput("gamesPerPair", Number(USUAL_GAMES), { min: 2, step: 2 });
  const bounds = h(
    "div.pair",
    field("H0: Elo gain", numberInput("elo0", 0, { step: "any" })),
    field("H1: Elo gain", numberInput("elo1", 10, { step: "any" })),
    field("Who is tested", h("input", { name: "candidate" }), "A name. By default the first to join."),
  );
  const notForLadders = [
    field("Openings", select("openings", OPENINGS, "book")),
    field("Games a pair", games, "Half from each side."),
    field("Withdraw after", numberInput("withdrawAfter", 3, { min: 0 }), "Absences in a row; 0 is never."),
  ];
  const [openings, gamesAPair, withdrawAfter] = notForLadders;
  const element = form(
    "Create",
    create,
    organiser.key ? h("p.muted", "You create it as the organiser.") : nameField(),
    h(
      "div.pair",
      field("Tournament name", h("input", { name: "name", required: true })),
      field("Rules", select("variant", VARIANT_TITLES)),
    ),
    h("div.pair", field("Format", select("format", FORMATS)), rounds, openings),
    h(
      "div.pair",
      gamesAPair,
      field("Games at once", numberInput("concurrency", 1), "For each entrant."),
      field("Clock", h("input", { name: "timeControl", value: "300+3", required: true }), "Seconds + increment."),
    ),
    choices(
      "House levels to enter",
      { name: "house", type: "checkbox" },
      ["1", "2", "3", "4", "5"].map((level) => [level, level]),
    ),
    choices("Options", { name: "options", type: "checkbox" }, [
      ["rated", "Rated"],
      ["sprt", "Stop early by SPRT"],
    ]),
    bounds,
    field(
      "Invited",
      h("textarea", { name: "invited", rows: 2 }),
      "Names, by commas or lines. With none, anyone may join.",
    ),
    h(
      "div.pair",
      field(
        "Starts at",
        h("input", { name: "startsAt", type: "datetime-local" }),
        "Empty to start it by hand, or a ladder at once.",
      ),
      withdrawAfter,
    ),
  );
  function showWhatApplies() {
    const rules = rulesIn(new FormData(element));
    rounds.hidden = rules.rounds === null;
    for (const each of notForLadders) each.hidden = rules.format === "ladder";
    // The number of games follows the tick, unless it has been chosen.
    const [from, to] = rules.sprt ? [USUAL_GAMES, SPRT_GAMES] : [SPRT_GAMES, USUAL_GAMES];
    if (bounds.hidden === !!rules.sprt && games.value === from) games.value = to;
    bounds.hidden = rules.sprt === null;
  }
  element.addEventListener("change", showWhatApplies);
  showWhatApplies();
  fill(root, h("section.card.narrow", h("h1", "New tournament"), element));
}
