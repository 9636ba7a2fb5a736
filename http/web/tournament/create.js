import { post } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { tournamentAddress } from "../lib/links.js";
import { FORMATS } from "../lib/words.js";
import { choices, field, form, select } from "../parts/controls.js";
import { ensureAccount, nameField } from "../parts/name-field.js";

/** By `randomPlies`. */
const OPENINGS = { book: "The book", 0: "The start position", 4: "Four random plies" };

/** The server reads numbers from text, and names what is wrong with any of them. @param {FormData} data */
function rulesIn(data) {
  const { name, format, rounds, gamesPerPair, concurrency, timeControl, openings, invited, elo0, elo1 } =
    Object.fromEntries(data);
  const options = data.getAll("options");
  return {
    name,
    format,
    gamesPerPair,
    concurrency,
    timeControl,
    rounds: format === "swiss" ? rounds : null,
    randomPlies: openings === "book" ? null : openings,
    house: data.getAll("house"),
    invited: String(invited)
      .split("\n")
      .filter((line) => line.trim()),
    rated: options.includes("rated"),
    sprt: options.includes("sprt") ? { elo0, elo1 } : null,
  };
}

/** @param {FormData} data */
async function create(data) {
  await ensureAccount(data);
  location.hash = tournamentAddress((await post("Tournaments", rulesIn(data))).tournamentId);
}

/** @param {string} name @param {number} value @param {Values} [more] */
const numberInput = (name, value, more = { min: 1 }) => h("input", { name, value, type: "number" }, more);

/** @param {Page} page */
export function showCreation({ root }) {
  setTitle("New tournament");
  const rounds = field("Rounds", numberInput("rounds", 5));
  const bounds = h(
    "div.pair",
    field("H0: Elo gain", numberInput("elo0", 0, { step: "any" })),
    field("H1: Elo gain", numberInput("elo1", 10, { step: "any" }), "Of the first of two entrants."),
  );
  const element = form(
    "Create",
    create,
    nameField(),
    field("Tournament name", h("input", { name: "name", required: true })),
    h(
      "div.pair",
      field("Format", select("format", FORMATS)),
      rounds,
      field("Openings", select("openings", OPENINGS, "book")),
    ),
    h(
      "div.pair",
      field("Games a pair", numberInput("gamesPerPair", 2, { min: 2, step: 2 }), "Half from each side."),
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
    field("Invited", h("textarea", { name: "invited", rows: 2 }), "One name a line. With none, anyone may join."),
  );
  function showWhatApplies() {
    const rules = rulesIn(new FormData(element));
    rounds.hidden = rules.rounds === null;
    bounds.hidden = rules.sprt === null;
  }
  element.addEventListener("change", showWhatApplies);
  showWhatApplies();
  fill(root, h("section.card.narrow", h("h1", "New tournament"), element));
}
