// Times each page of the web app on a log of 100,000 games against one of 1,000, and a move while analyses run against
// one while none does. Exits with 1 if a target is missed.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { PROGRAM, Server, launchBrowser } from "../web/support.mjs";

const ROUNDS = 9;
const MOST_SLOWDOWN = 1.5;
const MOST_DELAY_BY_ANALYSIS = 3;

/** Each address, and an element that shows that its data is drawn. */
const PAGES = {
  "": "main:has(.tile .piece):has(tbody)",
  watch: "main:has(.tile .piece):has(tbody)",
  games: "tbody",
  "games?endReason=agreement": ".empty",
  "games?until=2001-01-01": ".empty",
  "game/500?ply=20": ".moves [aria-current]",
  leaderboard: "tbody",
  "leaderboard?search=str": "tbody",
  "player?name=Astrid": "tbody",
  "player?name=Astrid&side=attackers&opening=none": "tbody",
  "tournament/1": ".crosstable",
};

const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(share * values.length)];

function report(what, baseline, measured, most = Infinity) {
  const ratio = measured / baseline;
  if (ratio > most) process.exitCode = 1;
  const verdict = most === Infinity ? "" : `, at most ${most}: ${ratio > most ? "MISSED" : "met"}`;
  console.log(
    `${what.padEnd(34)} ${baseline.toFixed(2)} ms, then ${measured.toFixed(2)} ms: ratio ${ratio.toFixed(2)}${verdict}`,
  );
}

/** That many games among five random players, then 1,000 rated ones and 12 that are active. */
async function serveGames(games, folder) {
  const engines = [..."abcde"].flatMap((name) => ["--engine", `${name}=random`]);
  execFileSync(PROGRAM, ["tournament", ...engines, "--games", `${games / 10}`, "--seed", "1", "--data", folder], {
    stdio: "ignore",
  });
  const server = await Server.start("--data", folder);
  const keys = [await server.register("Astrid"), await server.register("Dag")];
  for (let game = 0; game < 1000; ++game) {
    await server.match(...keys);
    await server.call("Resign", { key: keys[game % 2], body: {} });
  }
  for (let game = 0; game < 12; ++game)
    await server.match(await server.register(`A${game}`), await server.register(`D${game}`));
  return server;
}

/** Runs in the page. */
function timeVisit([address, selector]) {
  return new Promise((resolve) => {
    const began = performance.now();
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      document.body.getBoundingClientRect();
      resolve(performance.now() - began);
    });
    observer.observe(document.body, { childList: true, subtree: true });
    location.hash = `#/${address}`;
  });
}

async function timePages(browser, servers) {
  const tabs = [await browser.newPage(), await browser.newPage()];
  for (const [address, selector] of Object.entries(PAGES)) {
    const times = [[], []];
    for (let round = 0; round < 2 * ROUNDS; ++round) {
      const [tab, server] = [tabs[round % 2], servers[round % 2]];
      await tab.goto(`${server.url}/#/account`);
      await tab.getByText("Pick a name").waitFor();
      times[round % 2].push(await tab.evaluate(timeVisit, [address, selector]));
      await tab.goto(`${server.url}/#/account`);
    }
    report(`#/${address}`, quantile(times[0], 0.5), quantile(times[1], 0.5), MOST_SLOWDOWN);
  }
}

/** The times of 1,000 moves against House-1, and of the house's answers. */
async function timeMoves(server, key) {
  const times = { move: [], answer: [] };
  while (times.move.length < 1000) {
    await server.request("Queue", { key, body: { level: 1 } });
    const { legalMoves } = await server.call("Game?wait=30", { key });
    if (!legalMoves.length) continue;
    const began = performance.now();
    await server.call("Move", { key, body: { move: legalMoves[0] } });
    times.move.push(performance.now() - began);
    await server.call("Game?wait=30", { key });
    times.answer.push(performance.now() - began);
  }
  return times;
}

async function timeMovesBesideAnalysis(server) {
  const key = await server.register("Ragnar");
  const quiet = await timeMoves(server, key);
  let isDone = false;
  const analysts = Array.from({ length: 8 }, async (_, i) => {
    while (!isDone) await server.call(`Analysis?gameId=${i + 1}`);
  });
  const busy = await timeMoves(server, key);
  isDone = true;
  await Promise.all(analysts);
  report(
    "p99 of a move, beside 8 analyses",
    quantile(quiet.move, 0.99),
    quantile(busy.move, 0.99),
    MOST_DELAY_BY_ANALYSIS,
  );
  report("p99 of House-1's answer, likewise", quantile(quiet.answer, 0.99), quantile(busy.answer, 0.99));
}

const folder = mkdtempSync("build/pages-bench-");
const servers = [];
const browser = await launchBrowser();
try {
  for (const games of [1000, 100_000]) servers.push(await serveGames(games, `${folder}/${games}`));
  await timePages(browser, servers);
  await timeMovesBesideAnalysis(servers[1]);
} finally {
  await Promise.all([browser.close(), ...servers.map((server) => server.stop())]);
  rmSync(folder, { recursive: true });
}
