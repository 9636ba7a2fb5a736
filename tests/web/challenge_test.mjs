import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import {
  PHONE,
  PROGRAM,
  SHORT_GAME,
  button,
  clickMove,
  movable,
  openSite,
  rowsOf,
  seeSquare,
  seeText,
} from "./support.mjs";

/** So that no page is seen with empty lists, or with ids that happen to be 1. */
async function playSomeGames(server) {
  const keys = [await server.register("Old"), await server.register("Hand")];
  await (await server.match(...keys)).play(...SHORT_GAME);
  await server.match(...keys);
  return keys;
}

async function askFor(page, name, opponent) {
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("radio", { name: opponent }).check();
  await button(page, "Play").click();
}

test("two new visitors meet with the defaults, and one who insists on a side is told", () =>
  openSite(async ({ server, visit }) => {
    await playSomeGames(server);
    const pages = [await visit("/"), await visit("/", PHONE)];
    for (const [i, page] of pages.entries()) await askFor(page, `New ${i}`, "Another person");
    for (const page of pages) await page.waitForURL(/game\/3$/);

    const others = [await visit("/"), await visit("/")];
    for (const [i, page] of others.entries()) {
      await page.getByRole("radio", { name: "Defenders" }).click();
      await askFor(page, `Picky ${i}`, "Another person");
      await seeText(page, "You want the defenders");
    }
    await button(others[0], "Take either side").click();
    await seeText(others[0], "You play the attackers");
  }));

test("two friends meet by link, finish, and play a rematch", () =>
  openSite(async ({ server, visit }) => {
    await playSomeGames(server);
    const astrid = await visit("/");
    await astrid.getByRole("radio", { name: "Attackers" }).click();
    await askFor(astrid, "Astrid", "A friend");
    const link = await astrid.locator(".challenge .copyable code").textContent();
    const [dag, late] = [await visit(link, PHONE), await visit(link)];
    await seeText(dag, "You play the defenders.");
    await dag.getByLabel("Your name").fill("Dag");
    await button(dag, "Accept").dblclick();
    await seeText(late, "Someone else has taken this challenge.");

    for (const [ply, move] of SHORT_GAME.entries()) await clickMove(ply % 2 ? dag : astrid, move);
    await seeText(dag, "You win");
    await button(astrid, "Rematch").dblclick();
    await dag.getByRole("link", { name: "Astrid offers a rematch" }).waitFor();
    await button(dag, "Rematch").click();
    for (const page of [astrid, dag]) await page.waitForURL(/game\/4$/);
    await clickMove(dag, "e2d2");
    await seeSquare(astrid, "e2, empty");
    assert.equal((await server.call("Replay?gameId=4")).rated, false);
  }));

test("a player is challenged from their page, and a replay is played on from", () =>
  openSite(async ({ server, visit }) => {
    const [old] = await playSomeGames(server);
    const page = await visit("/#/player?name=old");
    await page.getByRole("link", { name: "Challenge" }).click();
    await page.getByLabel("Your name").fill("<b>Ulf");
    await button(page, "Challenge").click();
    const { incoming } = await server.call("Challenges?wait=30", { key: old });
    await server.call("DeclineChallenge", { key: old, body: { challengeId: incoming[0].challengeId } });
    await seeText(page, "The challenge was declined.");

    await server.call("Challenge", { key: old, body: { opponent: "<b>Ulf" } });
    await page.getByRole("link", { name: "Old challenges you" }).click();
    await button(page, "Decline").click();
    assert.equal((await server.call("Challenge?challengeId=2&wait=30")).status, "declined");

    await page.goto("/#/game/1?ply=9");
    await page.getByRole("link", { name: "Play on from here" }).click();
    await seeText(page, "Defenders to move.");
    await button(page, "Challenge").click();
    await clickMove(page, "i3i1");
    await seeText(page, "You win");
    const { attackers, rated } = await server.call("Replay?gameId=3");
    assert.deepEqual([attackers, rated], ["House-3", false]);
  }));

test("a game warns of the draw, keeps the real clock in view, and fits a phone on its side", () =>
  openSite(async ({ server, visit }) => {
    const key = await server.register("Bot");
    const fen = "3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3 a 39 1";
    const offer = (body) => server.call("Challenge", { key, body: { fen, wantSide: "attackers", ...body } });
    await offer({ timeControl: "600" });
    const page = await visit("/#/challenge/1", { ...PHONE, viewport: { width: 640, height: 360 } });
    await page.getByLabel("Your name").fill("Ulf");
    await button(page, "Accept").click();
    await page.waitForURL(/game\/1$/);
    await server.call("Move", { key, body: { gameId: 1, move: "e2d2" } });
    await seeText(page, "drawn after 10 more moves");
    const board = await page.locator(".table .board").boundingBox();
    assert.ok(board.y >= 0 && board.y + board.height <= 360 && board.height > 300, JSON.stringify(board));

    await page.keyboard.press("ArrowLeft");
    await page.locator(".clock.running", { hasText: /^9:5\d$/ }).waitFor();
    await button(page, "Back to the game").click();
    await movable(page, "e4").waitFor();
    await button(page, "Resign").focus();
    for (let presses = 0; presses < 2; presses++) await page.keyboard.press("Enter");
    await page.locator(":focus", { hasText: "You lose" }).waitFor();

    await offer({ moveTimeMs: 50, wantSide: "defenders" });
    await page.goto("/#/challenge/2");
    await button(page, "Accept").click();
    await seeText(page, "Your time ran out.");
  }));

test("the front page shows the standing ladder, whose page has versions and head-to-head results", () =>
  openSite(async ({ server, visit }) => {
    const env = { ...process.env, HNEFATAFL_KEY: await server.register("<i>Bot") };
    for (const [label, engine] of Object.entries({ first: "house:1", "<b>second": "house:2" })) {
      const options = ["--server", server.url, "--name", "<i>Bot", "--engine", engine, "--version-label", label];
      const bot = spawn(PROGRAM, ["bot", "--ladder", "--games", "30", ...options], { env, stdio: "ignore" });
      assert.deepEqual(await once(bot, "exit"), [0, null]);
    }
    const page = await visit("/");
    await seeText(page.locator(".ladder"), "<b>second");
    await page.getByRole("link", { name: "The whole ladder" }).click();
    await page.locator(".standings").getByRole("link", { name: "<i>Bot" }).first().click();
    await page.getByRole("link", { name: "All bots" }).waitFor();

    const { standings, crosstable } = await server.call("Tournament?tournamentId=1");
    const own = standings.filter(({ version }) => version);
    const rows = await rowsOf(page.locator(".standings"));
    assert.deepEqual(
      rows.map(([, bot, rating]) => [bot, parseInt(rating)]),
      own.map(({ version, rating }) => [`<i>Bot ${version}`, Math.round(rating)]),
    );
    assert.match(await page.locator(".versions svg").getAttribute("aria-label"), /^first: \d+.*; <b>second: \d+/);
    const meetings = await rowsOf(page.locator(".head-to-head"));
    assert.equal(meetings.length, crosstable.length);
    assert.ok(meetings.every(([bot]) => bot.startsWith("<i>Bot")));
  }, "--ladder"));
