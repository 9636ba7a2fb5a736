// Offering a game: to a player, to the house, or to whoever opens a link.

import { get, post } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { challengeAddress, gameAddress } from "../lib/links.js";
import { parseFen } from "../lib/position.js";
import { VARIANTS, variantNamed } from "../lib/variants.js";
import { capitalised } from "../lib/words.js";
import { choices, field, form, select } from "../parts/controls.js";
import { diagram } from "../parts/diagram.js";
import { ensureAccount, nameField } from "../parts/name-field.js";
import { sideField } from "../parts/side-field.js";
import { variantField } from "../parts/variant-choice.js";

export const PERSONS_CLOCK = "600+5";

/** A link takes a while to reach a friend. */
const LINK_SECONDS = 3600;

const OPENINGS = { book: "A balanced opening", start: "The start position" };
const HOUSE = ["1", "2", "3", "4", "5"].map((level) => `House-${level}`);

/** Sends it, and goes to its page, or to its game if that has begun. @param {Record<string, unknown>} terms */
export async function sendChallenge(terms) {
  const isLink = !terms.opponent && !terms.rematchOf;
  const { challengeId, gameId } = await post("Challenge", { ...terms, expiresIn: isLink ? LINK_SECONDS : null });
  location.hash = gameId ? gameAddress(gameId) : challengeAddress(challengeId);
}

/** @param {FormData} data @param {string | null} fen @param {Variant} variant */
async function submit(data, fen, variant) {
  await ensureAccount(data);
  await sendChallenge({
    opponent: String(data.get("opponent")).trim() || null,
    wantSide: data.get("side"),
    timeControl: data.get("timeControl"),
    opening: data.get("opening"),
    rated: data.has("rated"),
    variant: data.get("variant") ?? variant,
    fen,
  });
}

/** @param {Page} page */
export async function showChallengeForm({ root, query, signal }) {
  const variant = variantNamed(query.get("variant"));
  const fen = query.get("fen") ? (await get("Position", { fen: query.get("fen"), variant }, signal)).fen : null;
  const title = fen ? "Play on from here" : "A challenge";
  const toMove = fen && parseFen(fen, variant).side;
  setTitle(title);
  const opponent = h("input", {
    name: "opponent",
    list: "house",
    value: query.get("opponent") ?? (fen ? HOUSE[2] : ""),
  });
  fill(
    root,
    h(
      "section.card.narrow.challenge",
      h("h1", title),
      fen && diagram(fen, variant, "The position to play from"),
      toMove && h("p.muted", `${VARIANTS[variant].title}. ${capitalised(toMove)} to move. Such a game is never rated.`),
      form(
        "Challenge",
        (data) => submit(data, fen, variant),
        nameField(),
        field("Opponent", opponent, "A player, or House-1 to House-5. Leave it empty for a link to send."),
        h(
          "datalist",
          { id: "house" },
          HOUSE.map((value) => h("option", { value })),
        ),
        sideField(toMove || "any"),
        !fen && variantField(variant),
        h(
          "div.pair",
          field(
            "Clock",
            h("input", { name: "timeControl", value: PERSONS_CLOCK, required: true }),
            "Seconds + increment.",
          ),
          !fen && field("Begin from", select("opening", OPENINGS, "start")),
        ),
        !fen && choices("Options", { name: "rated", type: "checkbox" }, [["true", "Rated"]]),
      ),
    ),
  );
}
