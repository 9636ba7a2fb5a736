import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFile, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PROGRAM, SHORT_GAME, button, clickMove, openSite, seeSquare, seeText } from "./support.mjs";

const shownFen = (page) => page.locator(".about code").first().textContent();

const openEvents = (page) => page.getByText("Events", { exact: true }).click();

async function startGame(server) {
  const keys = [await server.register("Astrid"), await server.register("Dag")];
  return { keys, ...(await server.match(...keys)) };
}

test("a spectator finds a live game, and sees its moves and its end arrive", () =>
  openSite(async ({ server, visit }) => {
    const page = await visit("/#/watch");
    await seeText(page, "Nobody is playing");
    const game = await startGame(server);
    await page.getByRole("link", { name: "Game 1: Astrid against Dag" }).click();
    await seeSquare(page, "d2, empty");
    await openEvents(page);
    await game.play({ move: SHORT_GAME[0], note: "a secret plan" });
    await seeSquare(page, "d2, attacker");
    await seeText(page, "Defenders to move");
    assert.equal(await page.getByText("a secret plan").count(), 0);
    assert.ok(await page.locator(".evaluation").isHidden());

    // Looking back is not interrupted.
    await page.keyboard.press("ArrowLeft");
    await game.play(...SHORT_GAME.slice(1));
    await seeText(page, "Defenders win");
    await seeSquare(page, "d2, empty");
    await seeText(page.locator(".events"), "a secret plan");
    await seeText(page.locator(".seat"), "+16");
  }));

test("the link of a live game stays live, and a link to one of its plies says how far the game has gone", () =>
  openSite(async ({ server, visit }) => {
    const game = await startGame(server);
    await game.play(...SHORT_GAME.slice(0, 2));
    const page = await visit("/#/game/1");
    const link = page.locator(".about .copyable code").last();
    assert.equal(await link.textContent(), `${server.url}/#/game/1`);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await link.textContent(), `${server.url}/#/game/1?ply=1`);
    await page.waitForURL(/ply=1$/);

    await game.play(SHORT_GAME[2]);
    await page.reload();
    await seeText(page.locator(".status"), "The board shows ply 1. The game is at ply 3.");
    await button(page, "Follow the game").click();
    await game.play(SHORT_GAME[3]);
    await seeSquare(page, "d8, defender");
    await page.waitForURL(/game\/1$/);
  }));

test("refused moves stand under the side that sent them, and all can be read without scrolling", () =>
  openSite(async ({ server, visit }) => {
    const game = await startGame(server);
    const send = (player, move) => server.request("Move", { key: game.keys[player], body: { move } });
    await send(1, "e4h4");
    await send(0, "a1a2");
    await game.play(...SHORT_GAME.slice(0, 3));
    for (const move of ["e5e1", "hello", "a5a9"]) await send(1, move);
    await game.play(SHORT_GAME[3]);
    await send(0, "e5e4");
    await server.call("Resign", { key: game.keys[0], body: {} });

    const page = await visit("/#/game/1", { viewport: { width: 1280, height: 800 } });
    await seeText(page.locator(".evaluation"), /The game turned|Higher is better/);
    const cells = await page.locator(".moves button").evaluateAll((buttons) => {
      const left = Math.min(...buttons.map(({ offsetLeft }) => offsetLeft));
      return buttons.map((each) => `${each.offsetLeft === left ? "A" : "D"} ${each.firstChild.textContent}`);
    });
    assert.equal(
      cells.join(", "),
      "D ⊘ 1 refused, A ⊘ 1 refused, A d1–d2, D e4–h4, A a4–e4×, D ⊘ 3 refused, D d5–d8, A ⊘ 1 refused",
    );
    await button(page, "⊘ 3 refused").click();
    const inSight = await page.locator(".refusal").evaluateAll(
      (refusals) =>
        refusals.filter((refusal) => {
          const { left, bottom } = refusal.getBoundingClientRect();
          return document.elementFromPoint(left + 1, bottom - 1) === refusal;
        }).length,
    );
    assert.equal(inSight, 3);
    assert.ok(await page.locator(".events ol").isHidden());
  }));

test("the graph of a game that the attackers lose fills its height, and marks the move that lost it", () =>
  openSite(async ({ server, visit }) => {
    await (await startGame(server)).play(...SHORT_GAME);
    const page = await visit("/#/game/1");
    await page.locator(".evaluation").getByRole("button").click();
    await seeText(page.locator(".ply"), /^The game turned on this/);
    await page.locator(".moves .attackers[aria-current]").getByRole("img", { name: "The game turned" }).waitFor();
    const { analysis } = await server.call("Analysis?gameId=1");
    const { move, bestLine } = analysis[Number(await page.getByRole("slider").inputValue()) - 1];
    assert.notEqual(bestLine[0], move);
    await seeText(page.locator(".ply"), `Better is ${bestLine[0]}`);
    const { height } = await page.locator(".graph .attackers").evaluate((path) => ({ height: path.getBBox().height }));
    assert.ok(height > 40, `the attackers' part reaches ${height}% of the height`);
    assert.equal(await page.locator(".graph .turning-point").count(), 1);
  }));

test("a replay link opens at its ply, with all that happened there", () =>
  openSite(async ({ server, visit }) => {
    const game = await startGame(server);
    await game.play(...SHORT_GAME.slice(0, 2), { move: SHORT_GAME[2], note: "depth 6, +0.4" });
    const { error } = await server.request("Move", { key: game.keys[1], body: { move: "e5e1" } });
    await game.play(...SHORT_GAME.slice(3));

    const page = await visit("/#/game/1?ply=3", { permissions: ["clipboard-read", "clipboard-write"] });
    const details = page.locator(".ply");
    await seeText(details, /^Ply 3: a4–e4× in \d/);
    await seeText(details, "depth 6, +0.4");
    await seeText(details, `Refused from the defenders: e5e1 ${error}`);
    await openEvents(page);
    await seeText(page.locator(".events [aria-current]"), '"move":"a4e4","captured":["e3"]');
    await button(page, "Copy the FEN").click();
    await seeText(page, "Copied");
    assert.equal(
      await page.evaluate(() => navigator.clipboard.readText()),
      (await server.call("Replay?gameId=1&ply=3")).fen,
    );

    await page.keyboard.press("ArrowRight");
    await page.waitForURL(/ply=4$/);
    await page.getByRole("slider").fill("8");
    await seeSquare(page, "i3, king");
    await page.locator(".moves").getByText("d1–d2").click();
    await seeText(details, "Ply 1:");

    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "OpenTafl" }).click();
    const record = await (await fetch(`${server.url}/api/Hnefatafl/Replay?gameId=1&format=otg`)).text();
    assert.equal(await readFile(await (await download).path(), "utf8"), record);

    const exported = page.waitForEvent("download");
    await page.getByRole("link", { name: "JSON Lines" }).click();
    const command = ["replay", await (await exported).path(), "--game", "1", "--format", "json"];
    const replayed = JSON.parse(execFileSync(PROGRAM, command));
    const { moves, rejected } = await server.call("Replay?gameId=1");
    assert.deepEqual([replayed.moves, replayed.rejected], [moves, rejected]);
  }));

test("the graph marks the blunders that Analysis finds, and other moves can be tried", () =>
  openSite(async ({ server, visit }) => {
    const game = await startGame(server);
    await game.play(...SHORT_GAME.slice(0, -1), "i3g3");
    await server.call("Resign", { key: game.keys[1], body: {} });
    const { analysis } = await server.call("Analysis?gameId=1");
    const blunders = analysis.flatMap(({ blunder }, i) => (blunder ? [i + 1] : []));
    assert.ok(blunders.length > 0);

    const page = await visit(`/#/game/1?ply=${blunders[0]}`);
    await page.getByRole("img", { name: `Plies with blunders: ${blunders.join(", ")}.` }).waitFor();
    assert.equal(await page.locator(".graph .blunder").count(), blunders.length);
    await seeText(page.locator(".ply"), `Better is ${analysis[blunders[0] - 1].bestLine[0]}`);

    await page.getByRole("slider").fill("2");
    await clickMove(page, "a4e4");
    await seeSquare(page, "e3, empty");
    await clickMove(page, "f5f8");
    await seeText(page.locator(".ply"), "a4–e4× f5–f8");
    assert.equal(await shownFen(page), (await server.call("Position?moves=d1d2,e4h4,a4e4,f5f8")).fen);
    await page.keyboard.press("ArrowLeft");
    await seeSquare(page, "f5, defender");
    await button(page, "Back to the game").click();
    await seeSquare(page, "e3, defender");
  }));

test("the page's positions are the server's, through to the capture of a king", () =>
  openSite(async ({ server, visit }) => {
    const games = (await readFile("tests/vectors/games.jsonl", "utf8"))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const { moves } = games.find(({ reason }) => reason === "king_captured");
    await (await startGame(server)).play(...moves.split(" "));
    const page = await visit("/#/game/1?ply=0");
    await seeText(page, "The king was captured");
    for (let ply = 0; ply <= moves.split(" ").length; ++ply) {
      assert.equal(await shownFen(page), (await server.call(`Replay?gameId=1&ply=${ply}`)).fen);
      await page.keyboard.press("ArrowRight");
    }
  }));

test("a game that was lost on time shows what the server and the loser did", async () => {
  const folder = await mkdtemp(join(tmpdir(), "hnefatafl-"));
  await copyFile("tests/fixtures/format-3/journal.db", join(folder, "journal.db"));
  const look = async ({ visit }) => {
    const page = await visit("/#/game/18");
    await seeText(page, /The server stalled: 1\.5\d* s, on no clock/);
    await seeText(page, "The server restarted");
    await seeText(page, "ply must be a whole number");
    await seeText(page, "The loser had fetched this turn");
  };
  await openSite(look, "--data", folder).finally(() => rm(folder, { recursive: true }));
});

test("a page that is being left does not put its address back", () =>
  openSite(async ({ server, visit }) => {
    await (await startGame(server)).play(...SHORT_GAME);
    const page = await visit("/#/rules");
    await page.clock.install();
    await page.goto("/#/game/1");
    await seeText(page, "Defenders win");
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.keyboard.press("ArrowLeft");
    // As between a click on a link and its hashchange event.
    await page.evaluate('history.pushState(null, "", "#/games")');
    await page.clock.runFor(5000);
    assert.equal(new URL(page.url()).hash, "#/games");
  }));

test("Back leads to the list, even if the game's first reply comes while the address changes", () =>
  openSite(async ({ server, visit }) => {
    await (await startGame(server)).play(...SHORT_GAME);
    const page = await visit("/#/games");
    await page.clock.install();
    const asked = new Promise((resolve) => page.route("**/Replay?*", resolve, { times: 1 }));
    await page.getByRole("link", { name: "#1" }).click();
    const request = await asked;
    await page.evaluate('history.pushState(null, "", "#/games")');
    await request.continue();
    await page.locator(".game").waitFor();
    await page.clock.runFor(5000);
    assert.equal(new URL(page.url()).hash, "#/games");
  }));
