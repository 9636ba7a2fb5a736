import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, PROGRAM, button, clickMove, openSite, rowsOf, seeText } from "./support.mjs";

async function resignOwnGame(page) {
  await page.getByRole("link", { name: "Play your game" }).click();
  await button(page, "Resign").click();
  await button(page, "Sure?").click();
  await page.getByRole("link", { name: "Back to the tournament" }).click();
}

test("a tournament is created, joined and started on the page, and fills in", () =>
  openSite(async ({ server, visit }) => {
    const host = await visit("/#/tournaments");
    await host.getByRole("link", { name: "New tournament" }).click();
    await host.getByLabel("Your name").fill("Ragnar");
    await host.getByLabel("Tournament name").fill("Yule Open");
    await host.getByLabel("Openings").selectOption("The start position");
    for (const name of ["1", "2"]) await host.getByRole("checkbox", { name }).check();
    await button(host, "Create").click();

    const guest = await visit("/#/tournaments", PHONE);
    await guest.getByRole("link", { name: "Yule Open" }).click();
    await guest.getByLabel("Your name").fill("Astrid");
    await button(guest, "Join").click();
    await button(guest, "Leave").waitFor();
    assert.ok(await button(guest, "Start").isHidden());
    await seeText(host.locator(".standings"), "Astrid");
    await button(host, "Start").click();

    await guest.getByRole("link", { name: "Play your game" }).click();
    await seeText(guest, "You play the attackers");
    await clickMove(guest, "e2d2");
    await guest.locator('.moves [data-ply="2"]').waitFor();
    await guest.goBack();
    for (let game = 0; game < 4; ++game) await resignOwnGame(guest);

    await seeText(host, "6 of 6 games played");
    await seeText(host.locator("h1"), "finished");
    const { standings } = await server.call("Tournament?tournamentId=1");
    const shown = (await rowsOf(host.locator(".standings"))).map((cells) => cells.slice(0, 6));
    assert.deepEqual(
      shown,
      [...standings]
        .sort((one, other) => one.place - other.place)
        .map(({ place, displayName, points, wins, draws, losses }) =>
          [place, displayName, points, wins, draws, losses].map(String),
        ),
    );

    const score = host.getByTitle("Astrid against House-2");
    assert.equal(await score.textContent(), "0–2");
    await score.click();
    await seeText(host, "Games of Astrid against House-2 in tournament 1");
    const pairs = (await rowsOf(host)).map((cells) => cells.slice(1, 3));
    assert.deepEqual(pairs.sort(), [
      ["Astrid", "House-2"],
      ["House-2", "Astrid"],
    ]);
  }));

test("an SPRT shows its progress, its verdict and the error bars", () =>
  openSite(async (site) => {
    site.allowed = /status of 400/;
    const page = await site.visit("/#/tournaments/new");
    await page.getByLabel("Your name").fill("Ragnar");
    await page.getByLabel("Tournament name").fill("Is 1 as good as 2?");
    await page.getByLabel("Games a pair").fill("400");
    await page.getByLabel("Games at once").fill("8");
    for (const name of ["1", "2", "Stop early by SPRT"]) await page.getByRole("checkbox", { name }).check();
    await page.getByLabel("H1").fill("50");
    await page.getByLabel("Clock").fill("soon");
    await button(page, "Create").click();
    await seeText(page.getByRole("alert"), "timeControl must be");
    await page.getByLabel("Clock").fill("60+1");
    await button(page, "Create").click();

    await seeText(page, "Undecided after 0 pairs");
    await button(page, "Start").click();
    await seeText(page.locator("h1"), "finished");
    const { sprt, standings } = await site.server.call("Tournament?tournamentId=1");
    await seeText(
      page,
      `H0 is accepted after ${sprt.pairs} pairs, with a log-likelihood ratio of −${(-sprt.llr).toFixed(2)}`,
    );
    await seeText(page.locator(".standings"), `±${Math.round(standings[0].eloError)}`);
    assert.equal(await page.locator(".error-bar .interval").count(), 2);
  }));

test("a large field's crosstable is a list in pages", () =>
  openSite(async ({ server, visit }) => {
    const key = await server.register("Host");
    const body = await server.call("Tournaments", { key, body: { name: "Crowd" } });
    for (let i = 0; i < 21; ++i) await server.call("JoinTournament", { key: await server.register(`Bot ${i}`), body });
    await server.call("StartTournament", { key, body });
    const page = await visit("/#/tournament/1");
    await page.getByRole("link", { name: "Next" }).click();
    await page.getByRole("link", { name: "Previous" }).waitFor();
    assert.equal((await rowsOf(page.locator(".crosstable"))).length, (21 * 20) / 2 - 200);
  }));

test("a read-only server shows a tournament of the command, and offers nothing that it would refuse", async () => {
  const folder = mkdtempSync(join(tmpdir(), "hnefatafl-"));
  const play = (games) =>
    execFileSync(
      PROGRAM,
      ["tournament", "--engine", "a=random", "--engine", "b=random", "--games", games, "--data", folder],
      { stdio: "ignore" },
    );
  play("2");
  const watch = async ({ visit }) => {
    const page = await visit("/");
    await seeText(page, "This server is read-only");
    assert.equal(await page.locator("form, a[href='#/account']").count(), 0);
    await page.locator("main").getByRole("link", { name: "Tournaments" }).click();
    await seeText(page, "2 / 2");
    assert.equal(await page.getByRole("link", { name: "New tournament" }).count(), 0);
    play("10");
    await page.getByRole("row", { name: "10 / 10" }).getByRole("link").click();
    await seeText(page, "10 of 10 games played");
    assert.equal(await page.locator("main button:visible").count(), 0);
    await page.goto("/#/game/12");
    await page.locator('.moves [data-ply="1"]').waitFor();
    await page.goto("/#/tournaments/new");
    await seeText(page, "This server is read-only");
  };
  await openSite(watch, "--data", folder, "--read-only").finally(() => rmSync(folder, { recursive: true }));
});
