import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, PROGRAM, SHORT_GAME, button, openSite, rowsOf, seeSquare, seeText } from "./support.mjs";

test("a player's page says what costs it most, and each line leads to a game", (context) => {
  const data = mkdtempSync(join(tmpdir(), "report-"));
  context.after(() => rmSync(data, { recursive: true }));
  execFileSync(PROGRAM, ["import", "docs/examples/lost-games.jsonl", "--data", data]);
  return openSite(
    async ({ visit }) => {
      const page = await visit("/#/player?name=ragnar");
      const report = page.locator(".report");
      await seeText(report, "Only the king may cross the throne e5.");
      await report.getByText("More figures of 7 games").click();
      await report.getByRole("img", { name: "0%, and likely from 0% to 35%" }).first().waitFor();
      assert.deepEqual((await rowsOf(report))[0].slice(0, 4), ["Defenders", "7", "0–0–7", "0%"]);

      await report.getByRole("link", { name: "Game 7 at ply 11" }).first().click();
      await seeSquare(page, "f5, king");

      const phone = await visit("/#/player?name=ragnar&endReason=timeout", PHONE);
      await phone.getByText("More figures of 7 games").click();
      assert.ok(await phone.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    },
    "--data",
    data,
  );
});

test("the house finds the moves that lost, a few games at a time", () =>
  openSite(async ({ server, visit }) => {
    const keys = [await server.register("<b>Ragnar"), await server.register("Astrid")];
    const empty = await visit("/#/player?name=Astrid");
    await seeText(empty, "There is no finished game to report on.");
    for (let game = 0; game < 5; ++game) await (await server.match(...keys)).play(...SHORT_GAME);

    const page = await visit("/#/player?name=<b>Ragnar");
    await button(page, "Find the moves that lost").dblclick();
    await seeText(page, "The house searched 5 games lost and 0 drawn on the board.");
    const [kind, games] = (await rowsOf(page.locator(".report"))).at(-1);
    assert.deepEqual([kind, games], ["Left an escape open", "5"]);
    assert.equal(await page.locator(".report button:visible").count(), 0);
  }));
