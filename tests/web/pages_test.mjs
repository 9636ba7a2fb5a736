import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { PHONE, SHORT_GAME, button, openSite, rowsOf, seeText } from "./support.mjs";

const HTML = "<img src=x onerror=alert(1)>&lt;";

test("a name, a note and a title made of HTML stay text, and every page fits a phone", () =>
  openSite(async (site) => {
    const { server, visit } = site;
    const keys = [await server.register(HTML), await server.register("W".repeat(32))];
    const game = await server.match(...keys);
    await game.play({ move: SHORT_GAME[0], note: HTML });
    await server.request("Move", { key: keys[1], body: { move: HTML } });
    await game.play(...SHORT_GAME.slice(1));
    await server.match(...keys);
    const body = await server.call("Tournaments", { key: keys[0], body: { name: HTML } });
    for (const key of keys) await server.call("JoinTournament", { key, body });
    await server.call("StartTournament", { key: keys[0], body });

    const name = encodeURIComponent(HTML);
    const places = {
      "": [".tile", "tbody"],
      watch: [".tile", "tbody"],
      "game/1?ply=1": [".seat", ".note", ".refusal", ".events"],
      [`games?player=${name}`]: ["h1", "tbody"],
      leaderboard: ["tbody"],
      [`player?name=${name}`]: ["h1", "tbody"],
      tournaments: ["tbody"],
      "tournament/1": ["h1", ".standings", ".crosstable"],
      "tournaments/new": [],
      account: [],
      rules: [],
      api: [],
    };
    const page = await visit("/", PHONE);
    for (const [address, selectors] of Object.entries(places)) {
      await page.goto(`/#/${address}`);
      await page.reload();
      await page.locator("h1").waitFor();
      if (selectors.includes(".events")) await page.getByText("Events", { exact: true }).click();
      for (const selector of selectors) await seeText(page.locator(selector), HTML);
      assert.equal(await page.locator("main img").count(), 0, address);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, address);
    }
    site.allowed = /TrustedHTML/;
    assert.deepEqual(site.errors, []);
    const injected = await page.evaluate(() => {
      try {
        document.body.innerHTML = "<b>markup</b>";
      } catch (error) {
        return error.name;
      }
    });
    assert.equal(injected, "TypeError");
  }));

test("a player's page has a rating graph, and games by result and ending", () =>
  openSite(async ({ server, visit }) => {
    const keys = [await server.register("Astrid"), await server.register("Dag")];
    await (await server.match(...keys)).play(...SHORT_GAME);
    for (let game = 2; game <= 33; ++game) {
      await server.match(...keys);
      await server.call("Resign", { key: keys[game === 2 ? 0 : 1], body: {} });
    }
    const page = await visit("/#/leaderboard");
    await page.getByRole("link", { name: "Astrid" }).click();
    const { elo } = await server.call("Player?name=Astrid");
    await page.getByRole("img", { name: `From 1200 to ${elo} over 33 games; lowest 1169` }).waitFor();

    const listed = async () => (await rowsOf(page.locator(".games"))).map(([id]) => id).join(" ");
    const gone = (id) => page.getByRole("link", { name: id, exact: true }).waitFor({ state: "detached" });
    await page.getByRole("link", { name: "Older" }).click();
    await page.getByRole("link", { name: "Newest" }).waitFor();
    assert.equal(await listed(), "#3 #2 #1");
    await page.getByLabel("Result").selectOption("Lost");
    await gone("#3");
    assert.equal(await listed(), "#2 #1");
    await page.getByLabel("Ending").selectOption("The king escaped");
    await gone("#2");
    await page.reload();
    await seeText(page, "#1");
    assert.equal(await listed(), "#1");
  }));

test("a player's totals say that they are of rated games, and the list marks the others", () =>
  openSite(async ({ server, visit }) => {
    const keys = [await server.register("Astrid"), await server.register("Dag")];
    await (await server.match(...keys)).play(...SHORT_GAME);
    const { challengeId } = await server.call("Challenge", { key: keys[0], body: { opponent: "Dag", rated: false } });
    const { gameId } = await server.call("AcceptChallenge", { key: keys[1], body: { challengeId } });
    await server.call("Resign", { key: keys[0], body: { gameId } });

    const page = await visit("/#/player?name=Astrid&result=loss");
    await seeText(page.locator(".figures"), /^Rated losses1$/);
    assert.deepEqual(
      (await rowsOf(page.locator(".games"))).map((cells) => cells.join().includes("unrated")),
      [true, false],
    );
  }));

test("the reference has every route, with curl lines that run", () =>
  openSite(async ({ server, visit }) => {
    const page = await visit("/#/api");
    await seeText(page, "API reference");
    const { endpoints } = await server.call("Docs");
    assert.equal(await page.locator(".operation").count(), endpoints.length);
    const firstSteps = (await page.locator(".copyable code").allTextContents()).slice(0, 3);
    const lines = await page.locator(".operation .copyable code").allTextContents();
    const script = [`{ ${firstSteps.join("\n")}\n} >/dev/null`, ...lines].join("\n");
    const replies = execFileSync("sh", ["-e", "-c", script.replaceAll('"wait":30', '"wait":0')], { encoding: "utf8" })
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.equal(replies.length, endpoints.length);
    assert.deepEqual(
      replies.filter(({ code }) => ["bad_request", "method_not_allowed"].includes(code)),
      [],
    );
  }));

for (const variant of ["hnefatafl", "ashton"])
  test(`the pictures of the rules page keep the rules of ${variant}`, () =>
    openSite(async ({ server, visit }) => {
      const page = await visit(`/#/rules?variant=${variant}`);
      const { lessons } = (await page.evaluate(async () => (await import("/app/pages/lessons.js")).COURSES))[variant];
      await seeText(page, lessons.at(-1).text);
      const piecesIn = ({ board }) => board.join("").replaceAll(".", "").length;
      for (const { fen, move, captured, targets } of lessons) {
        const before = await server.call(`Position?variant=${variant}&fen=${fen}`);
        const [from, ...reach] = targets?.split(" ") ?? [];
        assert.deepEqual(
          before.legalMoves.filter((legal) => legal.startsWith(from)).sort(),
          reach.map((to) => from + to).sort(),
        );
        if (move)
          assert.equal(
            piecesIn(await server.call(`Position?variant=${variant}&fen=${fen}&moves=${move}`)),
            piecesIn(before) - captured.length,
          );
      }
    }));

test("a wrong address says what is wrong, and the theme is remembered", () =>
  openSite(async (site) => {
    site.allowed = /status of 40[04]/;
    await site.server.match(await site.server.register("Astrid"), await site.server.register("Dag"));
    const page = await site.visit("/");
    const causes = {
      nowhere: "There is no page at this address.",
      "game/7": "There is no game 7.",
      "game/1?ply=last": "ply must be a whole number",
      "player?name=Nobody": "There is no player named",
      "games?status=won": "status must be one of",
      "Game/1/?ply=99": "The start",
    };
    for (const [address, cause] of Object.entries(causes)) {
      await page.goto(`/#/${address}`);
      await seeText(page, cause);
    }
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await button(page, "Switch between light and dark").click();
    await page.reload();
    const dark = await background();
    assert.notEqual(dark, light);
    const night = await site.visit("/", { colorScheme: "dark" });
    assert.equal(await night.evaluate(() => getComputedStyle(document.body).backgroundColor), dark);
  }));
