import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, SHORT_GAME, button, openSite, rowsOf, seeText } from "./support.mjs";

const OPENING = "3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/3AA4/4AA3 d 1 1";
const HOUR_MS = 3_600_000;

/** At any moment, one of these has another date than UTC. */
const ZONES = { "Pacific/Kiritimati": 14, "Pacific/Pago_Pago": -11 };

const dayOf = (time, hoursAhead) => new Date(Date.parse(time) + hoursAhead * HOUR_MS).toISOString().slice(0, 10);

/** Waits until the rows begin with just these cells. */
const seeRows = (page, expected) =>
  page.waitForFunction(
    (expected) =>
      document.querySelector("main h1") &&
      [...document.querySelectorAll(".games td:first-child, td.rank")].map((cell) => cell.textContent).join(" ") ===
        expected,
    expected,
  );

const chips = (page) => page.locator(".chip").allTextContents();
const chip = (page, label) => page.locator(".chip", { hasText: label });

async function enter(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press("Enter");
}

/** Astrid loses game 1 as the attackers, wins 2 as the defenders, and has 3 with Dagny from an opening. */
async function playThree(server) {
  const [astrid, dag, dagny] = [
    await server.register("Astrid"),
    await server.register("Dag"),
    await server.register("Dagny"),
  ];
  await (await server.match(astrid, dag)).play(...SHORT_GAME);
  await (await server.match(dag, astrid)).play(...SHORT_GAME);
  const terms = { opponent: "Dagny", wantSide: "attackers", fen: OPENING };
  const { challengeId } = await server.call("Challenge", { key: astrid, body: terms });
  await server.call("AcceptChallenge", { key: dagny, body: { challengeId } });
  return (await server.call("Games")).games;
}

test("a list shows each game's start, length and opening, and the opening leads to its games", () =>
  openSite(async ({ server, visit }) => {
    const [{ opening }, , first] = await playThree(server);
    const page = await visit("/#/games", { locale: "en-GB", timezoneId: "UTC" });
    await seeRows(page, "#3 #2 #1");
    const rows = (await rowsOf(page)).map((cells) => cells.slice(-3));
    assert.deepEqual([rows[0][0], rows[0][2], rows[2][2]], ["", opening, ""]);
    const [took, started] = rows[2];
    const { durationMs } = first;
    assert.equal(took, durationMs < 1000 ? `${durationMs} ms` : `${(durationMs / 1000).toFixed(1)} s`);
    assert.ok(started.endsWith(first.startedAt.slice(11, 16)), started);

    await page.getByRole("link", { name: "#3" }).click();
    await page.locator(".about").getByRole("link", { name: opening }).click();
    await seeRows(page, "#3");
    await seeText(page.locator(".opening"), OPENING);
    await enter(page, /^Opening$/, " None ");
    await seeRows(page, "#2 #1");
    assert.deepEqual(await chips(page), ["Opening: The usual start"]);
  }));

test("a list narrows by player, side and opponent, and recovers from a wrong name", () =>
  openSite(async (site) => {
    await playThree(site.server);
    const page = await site.visit("/#/games");
    assert.ok(await page.getByLabel("Side").isDisabled());
    await enter(page, "Player", "astrid");
    await page.getByLabel("Side").selectOption("Attackers");
    await seeRows(page, "#3 #1");
    await enter(page, "Opponent", "Dag");
    await seeRows(page, "#1");

    site.allowed = /status of 404/;
    await enter(page, "Opponent", "Nobody");
    await seeText(page.getByRole("alert"), "There is no player named");
    await seeRows(page, "");
    await page.reload();
    await chip(page, "Opponent: Nobody").click();
    await seeRows(page, "#3 #1");
    await chip(page, "Player").click();
    await seeRows(page, "#3 #2 #1");
    assert.equal(new URL(page.url()).hash, "#/games");
  }));

test("every filter in a player's address is applied, is in sight on a phone, and can be cleared", () =>
  openSite(async ({ server, visit }) => {
    await playThree(server);
    const filters =
      "Side=ATTACKERS&opponent=Dag&result=loss&status=defenders_win&endReason=king_escaped&opening=none" +
      "&since=2001-02-03&until=2999-01-01T09:30&tournamentId=1&before=3";
    const page = await visit(`/#/player?name=Astrid&variant=hnefatafl&${filters}`, PHONE);
    await seeText(page, "No games to show.");
    assert.deepEqual(await chips(page), [
      "Side: Attackers",
      "Opponent: Dag",
      "Result: Lost",
      "Status: Defenders win",
      "Ending: The king escaped",
      "Opening: The usual start",
      "Since: 2001-02-03 UTC",
      "Until: 2999-01-01T09:30 UTC",
      "Tournament: 1",
      "Before game: 3",
    ]);
    const { y, height } = await page.locator(".chips").boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
    await chip(page, "Tournament").click();
    await seeRows(page, "#1");
    await button(page, "Clear all").click();
    await seeRows(page, "#3 #2 #1");
    assert.equal(new URL(page.url()).hash, "#/player?name=Astrid&variant=hnefatafl");
  }));

test("dates are the visitor's own days, in a list of games and on the leaderboard", () =>
  openSite(async ({ server, visit }) => {
    await (await server.match(await server.register("Astrid"), await server.register("Dag"))).play(...SHORT_GAME);
    const [{ startedAt }] = (await server.call("Games")).games;
    const [{ time: ratedAt }] = (await server.call("Player?name=Dag")).ratingHistory;
    for (const [timezoneId, hours] of Object.entries(ZONES)) {
      const page = await visit("/#/games", { timezoneId });
      for (const [label, hoursOff] of Object.entries({ Since: 24, Until: -24 })) {
        await page.getByLabel(label).fill(dayOf(startedAt, hours + hoursOff));
        await seeText(page, "No games to show.");
        await page.getByLabel(label).fill(dayOf(startedAt, hours));
        await seeRows(page, "#1");
        await page.reload();
        assert.equal(await page.getByLabel(label).inputValue(), dayOf(startedAt, hours));
        await chip(page, label).click();
      }

      await page.goto("/#/leaderboard");
      await page.getByLabel("As of").fill(dayOf(ratedAt, hours - 24));
      await seeText(page, "Nobody had finished a rated game by then.");
      await page.getByLabel("As of").fill(dayOf(ratedAt, hours));
      await seeRows(page, "1 2");
    }
  }));

test("the leaderboard finds players by part of a name, rated or not, and can be shown as of an event", () =>
  openSite(async ({ server, visit }) => {
    await playThree(server);
    const page = await visit("/#/leaderboard");
    const standings = async () => (await rowsOf(page)).map((cells) => cells.slice(0, 3).join(" "));
    await enter(page, "Find a player", " AG ");
    await seeRows(page, "2 –");
    assert.deepEqual(await standings(), ["2 Dag 1199", "– Dagny 1200"]);
    await page.getByRole("link", { name: "Dagny" }).click();
    await seeRows(page, "#3");
    await page.goBack();
    await seeRows(page, "2 –");
    await enter(page, "Find a player", "Ragnar");
    await seeText(page, "No player's name has that in it.");

    const { seq } = (await server.call("Events?gameId=1")).events.find(({ type }) => type === "GameRated");
    await page.goto(`/#/leaderboard?at=${seq}`);
    await seeRows(page, "1 2");
    assert.deepEqual(await standings(), ["1 Dag 1216", "2 Astrid 1184"]);
    assert.deepEqual(await chips(page), [`As of: event ${seq}`]);
  }));
