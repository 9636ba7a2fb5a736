import { h } from "../lib/dom.js";
import { act } from "../lib/organiser.js";
import { form, reasonField } from "../parts/controls.js";

/** @param {string} name @param {string} label */
const box = (name, label) => h("label", h("input", { type: "checkbox", name }), " ", label);

/** The page is shown afresh afterwards, since it stops following a game that is over. @param {GameRow} game */
export function voidingForm({ gameId, tournamentId }) {
  /** @param {FormData} data */
  async function send(data) {
    await act("VoidGame", { gameId, reason: data.get("reason"), replay: data.has("replay"), pause: data.has("pause") });
    dispatchEvent(new HashChangeEvent("hashchange"));
  }
  const options = tournamentId && [box("replay", "Play it again"), box("pause", "Pause the tournament before that")];
  return h("details.repairs", h("summary", "Void this game"), form("Void", send, reasonField(true), options));
}
