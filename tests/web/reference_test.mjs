import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { openSite, seeText } from "./support.mjs";

async function firstSteps(page) {
  await seeText(page, "API reference");
  return (await page.locator(".copyable code").allTextContents()).slice(0, 3);
}

const paste = (lines) => spawnSync("sh", ["-e", "-c", lines.join("\n")], { encoding: "utf8" });

test("the reference's first three lines play a move on a server that has games, however often they are pasted", () =>
  openSite(async ({ server, visit }) => {
    await server.match(await server.register("MyBot"), await server.register("Ragnar"));
    const page = await visit("/#/api");
    const steps = await firstSteps(page);
    const operation = (route) => page.locator(".operation", { has: page.locator(`summary > b:text-is("${route}")`) });
    const lineOf = (route) => operation(route).locator(".copyable code").textContent();
    const ownLines = [steps[0], await lineOf("Queue"), await lineOf("Move")];
    for (const lines of [[...steps, ...steps], ownLines, ownLines]) assert.equal(paste(lines).status, 0);
    for (const gameId of [2, 3, 4, 5]) {
      const { attackers, moveHistory } = await server.call(`Replay?gameId=${gameId}`);
      assert.match(attackers, /^MyBot-/);
      assert.deepEqual([moveHistory[0], moveHistory.length], ["e2d2", 2]);
    }

    // Named shapes are shown in full.
    assert.match(await operation("Queue").textContent(), /wantSide string, optional.*One of: any, att.* Default: any/);
    assert.match(await operation("QueueStatus").textContent(), /QueueMatched.*Always true.*opponentElo/);
    assert.match(await operation("Tournament").textContent(), /sprt Sprt or null.*lowerBound.*With format=csv/);
    assert.match(await operation("Events").textContent(), /GameStartedByTournament.*atTable boolean/);
  }));

test("the reference's first line says why it gets no key", () =>
  openSite(
    async ({ visit }) => {
      const { status, stderr } = paste(await firstSteps(await visit("/#/api")));
      assert.notEqual(status, 0);
      assert.match(stderr, /This server is private/);
    },
    "--registration-code",
    "yule",
  ));
