// Why a player loses: the Report route, with plots.

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { withQuery } from "../lib/links.js";
import { ENDINGS, capitalised, counted, durationText, grouped } from "../lib/words.js";
import { attempt, problemLine } from "../parts/controls.js";
import { table } from "../parts/table.js";
import { analysisPanel } from "./analysis.js";
import { bar, errorBar, exampleLinks, plyLink, panel, percent } from "./parts.js";

const MOST_ROWS = 8;

/** @param {string} title @param {GameGroup[]} groups @param {(name: string | null) => Child} label @param {string} [measure] */
function groupPanel(title, groups, label, measure = "Score") {
  const rows = groups.filter(({ games }) => games > 0);
  if (rows.length === 1 && rows[0].name === null) return null;
  return panel(
    title,
    table(rows.slice(0, MOST_ROWS), [
      ["Name", ({ name }) => label(name)],
      ["Games", ({ games }) => grouped(games), "number"],
      ["Won–drawn–lost", ({ wins, draws, losses }) => `${wins}–${draws}–${losses}`, "number unbroken wide"],
      [measure, ({ share }) => percent(share), "number"],
      ["95% range", errorBar, "plotted"],
      ["See", exampleLinks, "wide"],
    ]),
    rows.length > MOST_ROWS && h("p.muted", `And ${grouped(rows.length - MOST_ROWS)} more.`),
  );
}

/** @typedef {(narrower: Values, text: Child) => Child} GamesLink */

/** @param {PlayerReport} report @param {GamesLink} link */
function resultPanels(report, link) {
  return [
    groupPanel("By opponent, the worst first", report.byOpponent, (opponent) => link({ opponent }, h("bdi", opponent))),
    groupPanel("By version, the latest first", report.byVersion, (version) => h("bdi", version ?? "No version")),
    groupPanel(
      "By ending",
      report.byEnding,
      (endReason) => link({ endReason }, ENDINGS[endReason ?? ""] ?? endReason),
      "Share",
    ),
    groupPanel("By opening, the worst first", report.byOpening, (opening) =>
      opening ? link({ opening }, opening) : "The usual start",
    ),
  ];
}

/** @param {PlayerReport} report */
function habitPanel({ habits }) {
  const rows = habits.filter(({ times }) => times > 0);
  return (
    rows.length > 0 &&
    panel(
      "Habits",
      table(rows, [
        ["It", ({ text, among }) => [text, h("span.muted", `, among ${among}`)]],
        ["Times", ({ times, chances }) => `${grouped(times)} of ${grouped(chances)}`, "number"],
        [
          "Opponents",
          ({ opponentTimes, opponentChances }) => `${grouped(opponentTimes)} of ${grouped(opponentChances)}`,
          "number",
        ],
        ["See", exampleLinks, "wide"],
      ]),
    )
  );
}

/** @param {PlayerReport} report */
function thinkingPanel({ thinking, closestToFlag: [closest] }) {
  const slowest = Math.max(...thinking.map(({ meanMs }) => meanMs));
  return panel(
    "Thinking time",
    table(
      thinking,
      [
        ["From ply", ({ fromPly }) => fromPly],
        ["Moves", ({ moves }) => grouped(moves), "number wide"],
        ["Mean", ({ meanMs }) => durationText(meanMs), "number unbroken"],
        ["", ({ meanMs }) => bar(meanMs, slowest), "plotted"],
        ["Longest", ({ longest: [move] }) => move && [`${durationText(move.ms)} at `, plyLink(move)], "wide"],
        ["Timeouts", ({ timeouts }) => grouped(timeouts), "number"],
      ],
      "It made no move.",
    ),
    closest && h("p", `The least time left after a move was ${durationText(closest.ms)}, at `, plyLink(closest), "."),
  );
}

/** @param {PlayerReport} report */
const refusalPanel = ({ refusals }) =>
  refusals.length > 0 &&
  panel(
    "Refused moves",
    table(refusals, [
      ["Cause", ({ cause, text }) => [capitalised(cause.replaceAll("_", " ")), h("p.muted", text)]],
      ["Moves", ({ moves }) => grouped(moves), "number"],
      ["Games", ({ games }) => grouped(games), "number wide"],
      ["See", exampleLinks],
    ]),
  );

/** It fills itself in, so that the rest of the page need not wait. @param {Values} filters @param {AbortSignal} signal */
export function reportCard(filters, signal) {
  const { player, ...shared } = filters;
  /** @type {GamesLink} */
  const link = (narrower, text) =>
    h("a", { href: withQuery("#/player", { name: player, ...shared, ...narrower }) }, text);
  const body = h("div", h("p.muted", "Reading the games…"));
  const problem = problemLine();
  attempt(problem, async () => {
    const report = await get("Report", filters, signal);
    const { games } = report.total;
    fill(
      body,
      report.findings.length > 0 &&
        h(
          "ol.findings",
          report.findings.map((finding) => h("li", finding.text, " See ", exampleLinks(finding))),
        ),
      h("p", report.summary.join(" ")),
      games > 0 && groupPanel("By side", report.bySide, (side) => link({ side }, capitalised(side ?? ""))),
      games > 0 &&
        h(
          "details",
          h("summary", `More figures of ${counted(games, "game")}`),
          resultPanels(report, link),
          habitPanel(report),
          thinkingPanel(report),
          refusalPanel(report),
        ),
      games > report.total.wins && analysisPanel(filters, signal),
    );
  });
  return h("section.card.report", h("h2", "What costs it most"), problem, body);
}
