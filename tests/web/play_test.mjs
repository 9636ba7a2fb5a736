import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { test } from "node:test";
import {
  PHONE,
  SHORT_GAME,
  Server,
  button,
  clickMove,
  movable,
  openSite,
  seeSquare,
  seeText,
  square,
} from "./support.mjs";

async function askForGame(page, name, opponent, side) {
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("radio", { name: opponent }).check();
  await page.getByRole("radio", { name: side }).check();
  await button(page, "Play").click();
}

/** Runs the king for a corner, or else for an edge, and varies the rest by the ply. */
function chooseMove({ board, legalMoves, totalMoves }) {
  const isKings = (move) => board[9 - move[1]]["abcdefghi".indexOf(move[0])] === "K";
  const kings = legalMoves.filter(isKings);
  const toEdge = kings.filter((move) => !/^([ai].|.[19])/.test(move) && /([ai].|.[19])$/.test(move));
  const wanted = [
    kings.filter((move) => /[ai][19]$/.test(move)),
    toEdge,
    totalMoves % 4 === 1 ? kings : [],
    legalMoves,
  ].find(({ length }) => length);
  return wanted[(totalMoves * 7) % wanted.length];
}

async function dragMove(page, move) {
  await movable(page, move).dragTo(square(page, move.slice(2)));
}

async function tapMove(page, move) {
  await movable(page, move).tap();
  await square(page, move.slice(2)).tap();
}

async function swipeMove(page, move) {
  await movable(page, move).scrollIntoViewIfNeeded();
  const boxes = [await movable(page, move).boundingBox(), await square(page, move.slice(2)).boundingBox()];
  const [from, to] = boxes.map(({ x, y, width }) => [{ x: x + width / 2, y: y + width / 2 }]);
  const screen = await page.context().newCDPSession(page);
  for (const [type, touchPoints] of Object.entries({ touchStart: from, touchMove: to, touchEnd: [] })) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
}

test("a whole game against the house, and then another", () =>
  openSite(async ({ server, visit }) => {
    const page = await visit("/");
    await askForGame(page, "Ragnar", "1 Beginner", "Defenders");
    const status = page.locator(".status");
    let game;
    for (let ply = 1; ; ply += 2) {
      await page.locator(`.moves [data-ply="${ply}"]`).or(button(page, "Play again")).first().waitFor();
      game = await server.call("Replay?gameId=1");
      if (game.status !== "active") break;
      await clickMove(page, chooseMove(game));
    }
    const { elo } = await server.call("Player?name=Ragnar");
    await seeText(status, { defenders_win: "You win", attackers_win: "You lose", draw: "Draw" }[game.status]);
    await seeText(
      status,
      { king_escaped: "The king escaped", king_captured: "was captured", no_capture_limit: "50 plies" }[game.endReason],
    );
    await seeText(status, `Your rating is ${elo} (${{ 1216: "+16", 1200: "0", 1184: "−16" }[elo]})`);
    assert.equal(await page.locator(".moves button").count(), game.totalMoves);

    await button(page, "Play again").click();
    await page.waitForURL(/game\/2$/);
    await seeText(status, "You play the defenders");
    await button(page, "Resign").click();
    await button(page, "Sure?").click();
    await seeText(status, "You lose");
    await seeText(status, "Resignation");
    assert.equal((await server.call("Replay?gameId=2")).attackers, "House-1");
  }));

test("two people play each other by mouse, keyboard and touch", () =>
  openSite(async ({ visit }) => {
    const [astrid, dag] = [await visit("/"), await visit("/", PHONE)];
    await askForGame(astrid, "Astrid", "Another person", "Attackers");
    await seeText(astrid, "Waiting for an opponent");
    await askForGame(dag, "Dag", "Another person", "Defenders");
    const moves = [...SHORT_GAME];

    await movable(astrid, "d1").click();
    const targets = await astrid.locator(".reachable").evaluateAll((cells) => cells.map((cell) => cell.dataset.square));
    assert.deepEqual(targets.sort(), ["b1", "c1", "d2", "d3", "d4"]);
    assert.equal(await astrid.locator(".drawing .target").count(), 5);
    await seeText(dag, "Waiting for your opponent");
    assert.equal(await dag.locator(".movable").count(), 0);
    await square(astrid, moves.shift().slice(2)).click();
    await tapMove(dag, moves.shift());

    await dragMove(astrid, moves.shift());
    await seeSquare(dag, "e3, empty");
    assert.equal(await dag.locator(".drawing .cross").count(), 1);
    assert.equal(await dag.locator(".drawing .last").count(), 2);
    await swipeMove(dag, moves.shift());

    assert.equal(moves.shift(), "e4a4");
    await movable(astrid, "e4").waitFor();
    await square(astrid, "e5").focus();
    for (const key of ["ArrowDown", "Enter", ...Array(5).fill("ArrowLeft"), "Space"]) await astrid.keyboard.press(key);
    await tapMove(dag, moves.shift());

    await astrid.reload();
    await seeSquare(astrid, "e3, king");
    await astrid.goto("/");
    await astrid.getByRole("link", { name: "Return to your game" }).click();
    await clickMove(astrid, moves.shift());
    assert.equal(await astrid.locator(".warning").count(), 0);
    await tapMove(dag, moves.shift());
    await seeText(astrid, "The king has an open line to i1.");

    const clock = astrid.getByRole("timer", { name: "The attackers' clock" });
    await clock.filter({ hasText: /^9:5\d$/ }).waitFor();
    await clickMove(astrid, moves.shift());
    await tapMove(dag, moves.shift());
    await seeText(dag, "The king escaped. Your rating is 1216 (+16).");
    await seeText(astrid, "The king escaped. Your rating is 1184 (−16).");
  }));

test("a lost connection says so, and a move made meanwhile arrives", async () => {
  const data = await mkdtemp(`${tmpdir()}/hnefatafl-web-`);
  await openSite(
    async (site) => {
      site.allowed = /net::ERR_/;
      const page = await site.visit("/");
      await askForGame(page, "Ragnar", "1 Beginner", "Attackers");
      await movable(page, "e2").waitFor();
      await site.server.stop();
      await seeText(page, "The connection to the server is lost");
      await clickMove(page, "e2d2");
      await site.server.restart();
      await page.locator('.moves [data-ply="2"]').waitFor();
      await page.locator("#connection:empty").waitFor({ state: "attached" });
      assert.equal((await site.server.call("Replay?gameId=1")).moveHistory[0], "e2d2");
    },
    "--data",
    data,
  ).finally(() => rm(data, { recursive: true }));
});

test("a server that has forgotten the player asks for the name again", () =>
  openSite(async (site) => {
    site.allowed = /net::ERR_|status of 40[14]/;
    const page = await site.visit("/");
    await askForGame(page, "Ragnar", "1 Beginner", "Attackers");
    await movable(page, "e2").waitFor();
    await site.server.stop();
    await site.server.restart();
    await seeText(page, "There is no game 1.");
    await page.getByRole("link", { name: "To the front page" }).click();
    assert.equal(await page.getByLabel("Your name").inputValue(), "Ragnar");
    await button(page, "Play").click();
    await seeText(page, "You play the attackers");
  }));

test("a taken name is explained, the queue can be left, and the key signs in elsewhere", () =>
  openSite(async (site) => {
    site.allowed = /status of 409/;
    const page = await site.visit("/");
    await askForGame(page, "house-2", "Another person", "Either");
    await seeText(page.getByRole("alert"), /reserved for the house/);
    await askForGame(page, " Sigrid ", "Another person", "Either");
    await page.getByRole("link", { name: "Cancel" }).click();
    const { next } = await site.server.call("Events?limit=7");
    assert.equal((await site.server.call(`Events?after=${next}&wait=30`)).events[0].type, "QueueLeft");

    await page.getByRole("link", { name: "Sigrid" }).click();
    const other = await site.visit("/#/account");
    await other.getByLabel("Your key").fill(await page.locator(".copyable code").textContent());
    await button(other, "Sign in").click();
    await seeText(other, "You are Sigrid.");
    await button(other, "Sign out").click();
    await button(other, "Sure?").click();
    await seeText(other, "Pick a name");
  }));

test("a private server asks for its code, and a leaked key can be replaced", () =>
  openSite(
    async (site) => {
      site.allowed = /status of 403/;
      const page = await site.visit("/#/account");
      await page.getByLabel("Your name").fill("Sigrid");
      assert.equal(await page.getByLabel("Registration code").isVisible(), false);
      await button(page, "Take this name").click();
      await seeText(page.getByRole("alert"), "This server is private.");
      await page.keyboard.type("yule\n");
      const leaked = await page.locator(".copyable code").textContent();

      await button(page, "Replace my key").click();
      await button(page, "Sure?").click();
      const key = await page.locator(".copyable code").filter({ hasNotText: leaked }).textContent();
      assert.equal((await site.server.request("Me", { key: leaked })).code, "unauthorized");
      assert.equal((await site.server.call("Me", { key })).displayName, "Sigrid");
      await page.reload();
      await seeText(page, "You are Sigrid.");
    },
    "--registration-code",
    "yule",
  ));

test("another site's page can play with a key, and can do nothing with the cookie", () =>
  openSite(async (site) => {
    const page = await site.visit("/");
    await askForGame(page, "Sigrid", "Another person", "Either");
    await page.getByRole("link", { name: "Cancel" }).click();
    await page.getByRole("link", { name: "Sigrid" }).waitFor();

    // Another port is the hard case: the browser takes it for the same site, and sends the cookie.
    const elsewhere = await Server.start();
    try {
      site.allowed = new RegExp(`CORS|ERR_FAILED|status of 40[34]|${elsewhere.url}`);
      const other = await page.context().newPage();
      await other.goto(`${elsewhere.url}/healthz`);
      const call = (route, options) =>
        other.evaluate(
          ([url, given]) =>
            fetch(url, given)
              .then((reply) => reply.json())
              .catch(() => "blocked"),
          [`${site.server.url}/api/Hnefatafl/${route}`, options],
        );
      const headers = {
        Authorization: `Bearer ${await site.server.register("Bot")}`,
        "Content-Type": "application/json",
      };
      assert.equal((await call("Queue", { method: "POST", headers, body: '{"level":1}' })).queued, true);
      assert.equal(await call("Me", { credentials: "include" }), "blocked");
      for (const route of ["Queue?level=1", "ReplaceKey", "Logout", "Register?displayName=Other"])
        await call(route, { method: "POST", credentials: "include", mode: "no-cors" });
    } finally {
      await elsewhere.stop();
    }
    const me = await page.evaluate(() => fetch("api/Hnefatafl/Me").then((reply) => reply.json()));
    assert.deepEqual([me.displayName, me.currentGameId], ["Sigrid", null]);
  }));
