// The move on which each loss turned. The server searches a few games for each request.

import { get } from "../lib/api.js";
import { fill, h, patch } from "../lib/dom.js";
import { squaresOf } from "../lib/position.js";
import { counted, grouped, scoreText } from "../lib/words.js";
import { actionButton, attempt, problemLine } from "../parts/controls.js";
import { table } from "../parts/table.js";
import { bar, exampleLinks, plyLink, panel } from "./parts.js";

/** Few, since the report that comes with each analysis is not used. */
const GAMES_IN_A_REQUEST = 50;
const GAMES_IN_A_RUN = 48;
const MOST_MISJUDGED = 5;

/** @type {Record<string, string>} */
const KINDS = {
  missed_win: "Missed a win",
  left_escape: "Left an escape open",
  lost_king: "Let the king be taken",
  lost_material: "Lost material",
  drifted: "Drifted into a draw",
  lost_ground: "Weakened its position",
  outplayed: "Was outplayed, with no one costly move",
};

/** @param {TurningPoint[]} points */
function turningTable(points) {
  const worstFirst = [...points].sort((a, b) => b.lossPercent - a.lossPercent);
  const kinds = [...new Set(points.map(({ kind }) => kind))]
    .map((kind) => ({ kind, examples: worstFirst.filter((point) => point.kind === kind) }))
    .sort((a, b) => b.examples.length - a.examples.length);
  return table(kinds, [
    ["The game turned when it", ({ kind }) => KINDS[kind] ?? kind],
    ["Games", ({ examples }) => grouped(examples.length), "number"],
    ["", ({ examples }) => bar(examples.length, kinds[0].examples.length), "plotted wide"],
    ["See", exampleLinks],
  ]);
}

/** @param {Score} score */
const ownScoreText = (score) =>
  score.mate === undefined ? scoreText(score) : `${score.mate > 0 ? "wins" : "loses"} in ${Math.abs(score.mate)}`;

/** @param {Misjudgement[]} moves */
const misjudgedTable = (moves) =>
  table([...moves].sort((a, b) => b.gapPercent - a.gapPercent).slice(0, MOST_MISJUDGED), [
    ["Its score was most wrong at", plyLink],
    ["Move", ({ move }) => squaresOf(move).join("–")],
    ["Its own", ({ ownScore }) => ownScoreText(ownScore), "number"],
    ["The house's", ({ score }) => ownScoreText(score), "number"],
  ]);

/** @param {Values} filters @param {AbortSignal} signal */
export function analysisPanel(filters, signal) {
  /** @type {ReportAnalysis} */
  const found = { losses: 0, draws: 0, next: null, turningPoints: [], misjudged: [] };
  const searched = () => found.losses + found.draws;
  const results = h("div");
  const progress = h("p.muted", { role: "status" });
  const problem = problemLine();
  const button = actionButton("Find the moves that lost", async () => {
    button.disabled = true;
    await attempt(problem, run);
    button.disabled = false;
  });

  async function run() {
    const enough = searched() + GAMES_IN_A_RUN;
    try {
      do {
        fill(progress, `The house is searching. It has done ${counted(searched(), "game")} of up to ${enough}…`);
        const values = { ...filters, analyse: "true", limit: GAMES_IN_A_REQUEST, before: found.next };
        const { analysis } = await get("Report", values, signal);
        if (!analysis) return;
        Object.assign(found, {
          losses: found.losses + analysis.losses,
          draws: found.draws + analysis.draws,
          next: analysis.next,
        });
        found.turningPoints.push(...analysis.turningPoints);
        found.misjudged.push(...analysis.misjudged);
        patch(
          results,
          found.turningPoints.length > 0 && turningTable(found.turningPoints),
          found.misjudged.length > 0 && misjudgedTable(found.misjudged),
        );
      } while (found.next !== null && searched() < enough);
      fill(button, "Search older games");
      button.hidden = found.next === null;
    } finally {
      fill(progress, `The house searched ${counted(found.losses, "game")} lost and ${found.draws} drawn on the board.`);
    }
  }

  return panel("Where the games turned", results, progress, problem, h("p", button));
}
