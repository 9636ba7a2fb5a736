import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { button, clickMove, openSite, rowsOf, seeSquare, seeText } from "./support.mjs";

const variant = "ashton";

/** The defenders' second step to d3 brings back the position after their first. */
const REPETITION = "e3d3 a4b4 d3c3 b4b3 c3d3 b3b4".split(" ");

/** Has two new players draw a rated game by repetition. */
async function drawnGame(server) {
  const keys = [await server.register("Dag"), await server.register("Astrid")];
  await server.call("Queue", { key: keys[0], body: { variant, wantSide: "defenders" } });
  await server.call("Queue", { key: keys[1], body: { variant, wantSide: "attackers" } });
  const { gameId } = await server.call("QueueStatus", { key: keys[0] });
  for (const [ply, move] of REPETITION.entries())
    await server.call("Move", { key: keys[ply % 2], body: { gameId, move } });
  return gameId;
}

test("a visitor chooses Ashton Tablut, sees its camps and plays the house twice", () =>
  openSite(async ({ visit }) => {
    const page = await visit("/");
    await page.getByLabel("Your name").fill("Sigrid");
    await page.getByRole("radio", { name: "Ashton Tablut" }).check();
    await seeText(page, "runs for the edge");
    await button(page, "Play").click();
    await seeSquare(page, "b5, camp, attacker");
    await seeSquare(page, "a1, empty");
    await clickMove(page, "e3d3");
    await seeSquare(page, "e3, empty");
    await button(page, "Resign").click();
    await button(page, "Sure?").click();
    await button(page, "Play again").click();
    await seeText(page, "Game 2");
    await seeSquare(page, "b5, camp, attacker");
  }));

test("a replay knows a repetition, also in a line that is tried, and each variant has its own ratings", () =>
  openSite(async ({ server, visit }) => {
    const gameId = await drawnGame(server);
    const page = await visit(`/#/game/${gameId}?ply=4`);
    await seeText(page, "A position came back");
    assert.equal(await page.getByRole("link", { name: "OpenTafl" }).count(), 0);
    await clickMove(page, "c3d3");
    await clickMove(page, "b3b4");
    await seeText(page.locator(".ply"), "Draw. A position came back.");

    await page.goto("/#/leaderboard");
    await seeText(page, "Nobody has finished a rated game yet.");
    await page.getByRole("link", { name: "Ashton Tablut" }).click();
    await page.getByRole("link", { name: "Dag" }).click();
    await seeText(page, "#1");
    assert.equal((await rowsOf(page.locator(".games"))).length, 1);
    await page.getByRole("link", { name: "Hnefatafl", exact: true }).click();
    await seeText(page, "No games to show.");
  }));

test("a friend accepts an Ashton challenge, and a player joins an Ashton tournament", () =>
  openSite(async ({ server, visit }) => {
    const key = await server.register("Dag");
    const { challengeId } = await server.call("Challenge", { key, body: { variant } });
    const { tournamentId } = await server.call("Tournaments", { key, body: { name: "Spring", variant } });
    const page = await visit(`/#/challenge/${challengeId}`);
    await seeText(page, "Ashton Tablut");
    await page.getByLabel("Your name").fill("Sigrid");
    await button(page, "Accept").click();
    await seeSquare(page, "e2, camp, attacker");

    await page.goto(`/#/tournament/${tournamentId}`);
    await seeText(page, "--variant ashton");
    await button(page, "Join").click();
    await button(page, "Leave").waitFor();
  }));

test("the board warns of just those escapes that the server allows", () =>
  openSite(async ({ server, visit }) => {
    const page = await visit("/#/rules");
    const games = (await readFile("tests/vectors/ashton/games.jsonl", "utf8")).trim().split("\n").map(JSON.parse);
    let seen = 0;
    for (const { moves } of games) {
      const played = moves.split(" ");
      const upTo = played.slice(0, played.length - 2 + (played.length % 2)).join(" ");
      const { fen, board, legalMoves } = await server.call(`Position?variant=${variant}&moves=${upTo}`);
      const isEscape = (move) =>
        board[9 - move[1]]["abcdefghi".indexOf(move[0])] === "K" && /([ai].|.[19])$/.test(move);
      const shown = await page.evaluate(async (text) => {
        const { escapes, parseFen } = await import("/app/lib/position.js");
        return escapes(parseFen(text, "ashton"));
      }, fen);
      assert.deepEqual(shown.sort(), legalMoves.filter(isEscape).sort(), fen);
      seen += shown.length;
    }
    assert.ok(seen > 10);
  }));
