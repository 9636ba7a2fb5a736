import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, button, openSite, rowsOf, seeText } from "./support.mjs";

const KEY = "the-teachers-key";
const organised = (steps, ...options) => openSite(steps, "--organiser-key", KEY, ...options);

async function confirm(scope, name) {
  await button(scope, name).click();
  await button(scope, "Sure?").click();
}

async function signInAsOrganiser(visit) {
  const page = await visit("/#/organiser");
  await page.getByLabel("The organiser's key").fill(` ${KEY} `);
  await button(page, "Sign in").click();
  await seeText(page, "Accounts");
  return page;
}

/** A tournament of the organiser's with these entrants. Gives their keys, by name. */
async function enter(server, rules, ...names) {
  const body = await server.call("Tournaments", { key: KEY, body: { name: "Cup", ...rules } });
  const keys = {};
  for (const name of names) {
    keys[name] = await server.register(name);
    await server.call("JoinTournament", { key: keys[name], body });
  }
  return keys;
}

const start = (server) => server.call("StartTournament", { key: KEY, body: { tournamentId: 1 } });

/** Every game is resigned by whichever of its players comes last in `keys`. */
async function playOut(server, keys) {
  while ((await server.call("Tournament?tournamentId=1")).status === "running") {
    for (const { gameId, attackers, defenders } of (await server.call("Games?status=active")).games) {
      const loser = Object.keys(keys).findLast((name) => [attackers, defenders].includes(name));
      await server.call("Resign", { key: keys[loser], body: { gameId } });
    }
  }
}

test("the organiser issues a key, renames, bans and closes registration", () =>
  organised(async (site) => {
    site.allowed = /status of 40[134]/;
    const { server, visit } = site;
    const student = await visit("/#/account");
    await student.getByLabel("Your name").fill("<b>Rude</b>");
    await button(student, "Take this name").click();
    await seeText(student, "Your account");

    const page = await signInAsOrganiser(visit);
    await page.getByLabel("Find").fill("rude");
    await button(page, "Manage <b>Rude</b>").click();
    await page.getByLabel("New name").fill("s39");
    await button(page, "Rename").click();
    await seeText(student.locator("#account"), "s39");
    await page.getByLabel("Reason").fill("Flooding");
    await button(page, "Ban").dblclick();
    await button(page, "Sure?").click();
    await button(page, "Lift the ban").waitFor();
    await student.goto("/#/leaderboard");
    await student.reload();
    await seeText(student, "The organiser has banned you: Flooding");
    await button(page, "Lift the ban").click();
    await confirm(page, "Issue a new key");
    const key = await page.locator(".account code").textContent();
    assert.equal((await server.call("Me", { key })).displayName, "s39");

    await page.getByLabel("Name", { exact: true }).fill("S39");
    await button(page, "Create").click();
    await seeText(page, "The name s39 is taken");
    await page.getByLabel("Anyone may register").uncheck();
    await page.getByLabel("Name", { exact: true }).fill("Late");
    await button(page, "Create").click();
    await seeText(page, "The key of Late");
    assert.equal((await server.request("Register", { body: { displayName: "Other" } })).code, "forbidden");
    await button(page, "Sign out").click();
    await page.getByLabel("The organiser's key").fill(key);
    await button(page, "Sign in").click();
    await seeText(page, "only the organiser's key");
  }));

test("a tournament is paused, repaired and voided on its pages", () =>
  organised(async ({ server, visit }) => {
    await enter(server, { rated: true }, "Ann", "Pia");
    await server.register("Late");
    const page = await signInAsOrganiser(visit);
    await page.goto("/#/tournament/1");
    await button(page, "Start").dblclick();
    await button(page, "Pause").click();
    await seeText(page.locator("h1"), "paused");
    assert.equal(await page.locator(".problem:not(:empty)").count(), 0);
    await page.getByText("Entrants and repairs").click();
    await page.getByLabel("Player to add").fill("late");
    await button(page, "Add").click();
    await page.getByLabel("Entrant to remove").selectOption("Pia");
    await button(page, "Remove").click();
    await seeText(page.getByRole("row", { name: "Pia" }), "withdrawn");
    await page.getByLabel("Entrant to reinstate").selectOption("Pia");
    await button(page, "Reinstate").click();
    await seeText(page, "0 of 6 games played, 1 voided");
    await button(page, "Resume").click();
    await seeText(page, "1 in play");

    await page.goto("/#/game/2");
    await seeText(page, "Replay of game 1");
    await page.getByText("Void this game").click();
    await page.getByLabel("Reason").fill("Spoilt");
    await page.getByLabel("Play it again").check();
    await button(page, "Void").click();
    await seeText(page, "It counts for nothing: Spoilt");

    await page.goto("/#/tournament/1");
    await confirm(page, "Cancel the tournament");
    await seeText(page.locator("h1"), "cancelled");
    await page.goto("/#/game/3");
    await seeText(page.locator(".status h2"), "Cancelled");
    await seeText(page.locator(".about"), "Counts for nothing");
    await page.goto("/#/player?name=Ann&result=draw");
    await seeText(page, "No games to show.");
    await page.goto("/#/tournament/1");
    await page.getByText("Entrants and repairs").click();
    await page.getByLabel("Reason").fill("A trial");
    await confirm(page, "Void the tournament");
    await seeText(page, "Its games count nowhere: A trial");
  }));

test("an open tournament shows how to join, who is invited, who is first and who is connected", () =>
  organised(async ({ server, visit }) => {
    const page = await signInAsOrganiser(visit);
    await page.goto("/#/tournaments/new");
    await page.getByLabel("Tournament name").fill("Class");
    await page.getByLabel("Format").selectOption("Gauntlet");
    await page.getByLabel("Invited").fill('Ann, Pia\n"Doe, J"');
    await button(page, "Create").click();
    await seeText(page, "Invited: Ann · Pia · Doe, J");
    await seeText(page, `hnefatafl bot --server ${server.url} --tournament 1 `);
    await server.call("JoinTournament", { key: await server.register("Pia"), body: { tournamentId: 1 } });
    await server.register("Ann");
    await server.call("AddEntrant", { key: KEY, body: { tournamentId: 1, player: "Ann" } });
    await seeText(page, "1 of 2 entrants connected.");
    await seeText(page, "Pia meets each of the rest.");
    assert.deepEqual(
      (await rowsOf(page.locator(".standings"))).map((cells) => cells[1]),
      ["Pia connected", "Ann not connected"],
    );
  }));

test("any page, and a hidden tab's title, tell that a game has begun", () =>
  organised(async ({ server, visit }) => {
    await enter(server, {}, "Ann");
    const page = await visit("/#/tournament/1");
    await page.getByLabel("Your name").fill("Pia");
    await button(page, "Join").click();
    await button(page, "Leave").waitFor();
    await page.goto("/#/rules");
    await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
    await start(server);
    await page.getByRole("link", { name: "Play your game 1" }).click();
    await confirm(page, "Resign");
    await page.getByRole("link", { name: "Play your game 2" }).waitFor();
    assert.match(await page.title(), /^Your game has begun/);
  }));

test("an SPRT has games enough by default, and its verdict names who was tested", () =>
  organised(async ({ server, visit }) => {
    const page = await signInAsOrganiser(visit);
    await page.goto("/#/tournaments/new");
    await page.getByLabel("Tournament name").fill("Test");
    await page.getByRole("checkbox", { name: "Stop early by SPRT" }).check();
    await page.getByLabel("H1").fill("100");
    await page.getByLabel("Who is tested").fill("New");
    await button(page, "Create").click();
    await seeText(page, "SPRT · at most 20,000 games");
    const keys = { New: await server.register("New"), Old: await server.register("Old") };
    for (const key of [keys.Old, keys.New]) await server.call("JoinTournament", { key, body: { tournamentId: 1 } });
    await start(server);
    await playOut(server, keys);
    await seeText(page, "New gains more than 0 Elo over Old.");
    assert.doesNotMatch(await page.locator("main").textContent(), /of 20,000 games played/);
  }));

test("a Swiss shows its rounds and byes, and a phone has the scores beside long names", () =>
  organised(async ({ server, visit }) => {
    const keys = await enter(
      server,
      { format: "swiss", rounds: 2 },
      ..."ABCDE".split("").map((letter) => letter.repeat(32)),
    );
    await start(server);
    await playOut(server, keys);
    const page = await visit("/#/tournament/1", PHONE);
    await seeText(page.locator(".grading"), "Buchholz");
    const byes = (await rowsOf(page.locator(".crosstable"))).filter((cells) => cells[3] === "Bye");
    assert.deepEqual(
      byes.map(([round, name, points]) => [round, name[0], points]),
      [
        ["1", "E", "2"],
        ["2", "D", "2"],
      ],
    );
    const { x, width } = await page.locator(".score").first().boundingBox();
    assert.ok(x + width < PHONE.viewport.width);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download CSV" }).click(),
    ]);
    assert.equal(download.suggestedFilename(), "tournament-1.csv");
    assert.equal(await download.failure(), null);
  }));

test("an error clears once it no longer holds", async () => {
  const folder = mkdtempSync(join(tmpdir(), "hnefatafl-"));
  const steps = async (site) => {
    site.allowed = /status of 409|ERR_/;
    const { server, visit } = site;
    await enter(server, {}, "Ann");
    const page = await signInAsOrganiser(visit);
    await page.goto("/#/tournament/1");
    await button(page, "Start").click();
    await seeText(page, "needs 2 entrants");
    await server.call("AddEntrant", { key: KEY, body: { tournamentId: 1, player: "House-1" } });
    await page.getByText("needs 2 entrants").waitFor({ state: "detached" });
    await server.stop();
    await button(page, "Start").click();
    await seeText(page, "cannot be reached");
    await server.restart();
    await page.getByText("cannot be reached").waitFor({ state: "detached" });
  };
  await organised(steps, "--data", folder).finally(() => rmSync(folder, { recursive: true }));
});
