import assert from "node:assert/strict";
import { test } from "node:test";
import { Server, button, clickMove, movable, openSite, seeText } from "./support.mjs";

async function takeName(page, name) {
  await page.getByLabel("Your name").fill(name);
  await button(page, "Take this name").click();
  return page.locator(".copyable code").textContent();
}

async function play(page, name, opponent) {
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("radio", { name: opponent }).check();
  await page.getByRole("radio", { name: "Attackers" }).check();
  await button(page, "Play").click();
}

test("a newcomer is asked to save the key, and is offered a new one before signing out", () =>
  openSite(async ({ server, visit }) => {
    const page = await visit("/");
    await play(page, "Ragnar", "1 Beginner");
    await movable(page, "e2").waitFor();
    await page.reload();
    await page.getByRole("link", { name: "Save your key" }).click();
    await button(page, "Sign out anyway").dblclick();
    await button(page, "Get a new key first").click();
    const key = await page.locator(".copyable code").textContent();
    await button(page, "I have saved it").click();
    await button(page, "Sign out").waitFor();
    assert.equal((await server.call("Me", { key })).displayName, "Ragnar");

    await page.goto("/#/");
    await page.getByRole("link", { name: "Return to your game" }).waitFor();
    assert.equal(await page.getByText("Save your key").count(), 0);
    await server.call("Resign", { key, body: {} });
    await button(page, "Play").waitFor();
  }));

test("one whose key is replaced in mid-game is told, and signs in on the spot", () =>
  openSite(async (site) => {
    site.allowed = /status of 401/;
    const page = await site.visit("/#/account");
    const old = await takeName(page, "Ragnar");
    await site.server.call("Queue", { key: old, body: { level: 1, wantSide: "attackers" } });
    await page.goto("/#/game/1");
    await movable(page, "e2").waitFor();
    const { apiKey } = await site.server.call("ReplaceKey", { key: old, body: {} });
    await seeText(page, "You are signed out: your key has been replaced");
    for (const key of [old, apiKey]) {
      await page.getByLabel("Your key").fill(key);
      await button(page, "Sign in").click();
      if (key === old) await seeText(page, "No player here has that key.");
    }
    await clickMove(page, "e2d2");
    await page.locator('.moves [data-ply="2"]').waitFor();
  }));

test("a second tab follows the first, and a second server keeps a sign-in of its own", () =>
  openSite(async (site) => {
    const first = await site.visit("/#/account");
    const second = await first.context().newPage();
    await second.goto("/");
    await second.getByLabel("Your name").fill("Other");
    await takeName(first, "Ragnar");
    await second.getByLabel("Your name").waitFor({ state: "detached" });
    await second.getByRole("link", { name: "Ragnar" }).waitFor();

    const elsewhere = await Server.start();
    try {
      site.allowed = new RegExp(elsewhere.url);
      const third = await first.context().newPage();
      await third.goto(`${elsewhere.url}/#/account`);
      await takeName(third, "Sigrid");
      for (const [page, name] of [
        [first, "Ragnar"],
        [third, "Sigrid"],
      ]) {
        await page.reload();
        await seeText(page, `You are ${name}.`);
      }
      await third.close();
    } finally {
      await elsewhere.stop();
    }
    site.allowed = new RegExp(`${elsewhere.url}|status of 401`);
    await button(first, "Sign out anyway").click();
    await button(first, "Sure?").click();
    await seeText(second, "You have been signed out in another tab.");
  }));

test("a failed request after registering, or with a move, loses neither to a reload", () =>
  openSite(async (site) => {
    site.allowed = /net::ERR_/;
    const page = await site.visit("/");
    await page.route("**/Me", (route) => route.abort());
    await play(page, "Ragnar", "1 Beginner");
    await seeText(page, "The connection to the server is lost");
    await page.unroute("**/Me");
    await page.reload();
    await page.getByRole("link", { name: "Ragnar" }).waitFor();

    await page.route("**/Move", (route) => route.abort());
    await page.goto("/#/challenge/new?opponent=House-1");
    await page.getByRole("radio", { name: "Attackers" }).check();
    await button(page, "Challenge").click();
    await clickMove(page, "e2d2");
    await seeText(page, "Sending your move");
    await page.reload();
    await seeText(page, "Sending your move");
    await page.unroute("**/Move");
    await page.locator('.moves [data-ply="2"]').waitFor();
  }));

test("closing the tab leaves the queue, and coming back to its page says so", () =>
  openSite(async ({ server, visit }) => {
    const page = await visit("/");
    await play(page, "Ragnar", "Another person");
    await seeText(page, "Waiting for an opponent");
    const nextEvent = async (act) => {
      const { next } = await server.call("Events");
      await act();
      return (await server.call(`Events?after=${next}&wait=30`)).events[0].type;
    };
    assert.equal(await nextEvent(() => page.getByRole("link", { name: "Rules" }).click()), "QueueLeft");
    await page.goBack();
    await button(page, "Queue again").click();
    await seeText(page, "You want the attackers");
    assert.equal(await nextEvent(() => page.close({ runBeforeUnload: true })), "QueueLeft");
  }));
