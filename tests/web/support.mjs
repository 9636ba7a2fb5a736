// The built server and a real Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const PROGRAM = process.env.HNEFATAFL_PROGRAM ?? "build/hnefatafl";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const PATIENCE_MS = 60_000;

export function launchBrowser() {
  const find = () =>
    execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? find(), args: ["--disable-gpu", "--disable-quic"] });
}

export class Server {
  static async start(...options) {
    const server = new Server();
    await server.listen("0", options);
    return server;
  }

  async listen(port, options) {
    this.options = options;
    this.process = spawn(PROGRAM, ["serve", "--port", port, ...options], { stdio: ["ignore", "pipe", "inherit"] });
    this.exited = once(this.process, "exit");
    const lines = createInterface(this.process.stdout);
    const [line] = await Promise.race([once(lines, "line"), once(lines, "close")]);
    assert.ok(line, "the server did not start");
    this.url = line.split(" ").at(-1);
  }

  restart() {
    return this.listen(new URL(this.url).port, this.options);
  }

  async stop() {
    this.process.kill();
    assert.deepEqual(await this.exited, [0, null]);
  }

  async request(route, { key, body } = {}) {
    const headers = { connection: "close", ...(key && { "X-Api-Key": key }) };
    const response = await fetch(`${this.url}/api/Hnefatafl/${route}`, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
    });
    return response.json();
  }

  /** The reply to a request that must succeed. */
  async call(route, options) {
    const reply = await this.request(route, options);
    assert.equal(reply.error, undefined);
    return reply;
  }

  async register(displayName) {
    return (await this.call("Register", { body: { displayName } })).apiKey;
  }

  /** Starts a game between two keys. Its `play` takes moves, each as text or as a body. */
  async match(...keys) {
    await this.call("Queue", { key: keys[0], body: { wantSide: "attackers" } });
    await this.call("Queue", { key: keys[1], body: { wantSide: "defenders" } });
    const { gameId } = await this.call("QueueStatus", { key: keys[0] });
    let plies = 0;
    const play = async (...moves) => {
      for (const move of moves) await this.call("Move", { key: keys[plies++ % 2], body: move.move ? move : { move } });
    };
    return { gameId, play };
  }
}

/** A server and a browser for one test, which fails if any page logs an error or reaches for another site. */
export async function openSite(test, ...options) {
  const server = await Server.start(...options);
  const browser = await launchBrowser().catch((error) => server.stop().then(() => Promise.reject(error)));
  const site = { server, errors: [], allowed: /$^/ };
  site.visit = async (address, settings = {}) => {
    const context = await browser.newContext({
      viewport: { width: 1360, height: 860 },
      baseURL: server.url,
      ...settings,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on(
      "console",
      (message) => ["error", "warning"].includes(message.type()) && site.errors.push(message.text()),
    );
    context.on("weberror", (error) => site.errors.push(String(error.error().stack)));
    context.on("request", (request) => request.url().startsWith(server.url) || site.errors.push(request.url()));
    const page = await context.newPage();
    await page.goto(address);
    return page;
  };
  await Promise.resolve()
    .then(() => test(site))
    .finally(() => browser.close().then(() => server.stop()));
  assert.deepEqual(
    site.errors.filter((error) => !site.allowed.test(error)),
    [],
  );
}

export const square = (page, name) => page.locator(`[data-square=${name}]`);

/** Waits for a square with just this label, such as "e5, throne, king". */
export const seeSquare = (page, name) => page.getByRole("gridcell", { name, exact: true }).waitFor();

export const seeText = (scope, text) => scope.getByText(text).first().waitFor();

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const movable = (page, move) => page.locator(`.movable[data-square=${move.slice(0, 2)}]`);

export async function clickMove(page, move) {
  await movable(page, move).click();
  await square(page, move.slice(2)).click();
}

/** The text of each cell, by row. */
export const rowsOf = (scope) =>
  scope.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** The attackers take e3 at ply 3, and the king escapes through the gap. */
export const SHORT_GAME = "d1d2 e4h4 a4e4 d5d8 e4a4 e5e3 d2c2 e3i3 c2d2 i3i1".split(" ");
