#!/usr/bin/env node
// Plays random moves in all its games, until stopped. Needs Node.js 18 or later.

import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const [name, url = "http://127.0.0.1:8080"] = process.argv.slice(2);
const server = url.replace(/\/$/, "");

/**
 * Your bot goes here. turn.fen holds the position.
 * @type {(turn: {legalMoves: string[]}) => string}
 */
const choose = (turn) => turn.legalMoves[Math.floor(Math.random() * turn.legalMoves.length)];

/** @type {(message: string) => never} */
const fail = (message) => {
  console.error(message);
  process.exit(1);
};

/**
 * GETs a route, or POSTs the body to it, until the server answers or refuses.
 * @type {(route: string, body?: object) => Promise<any>}
 */
const call = async (route, body) => {
  for (; ; await sleep(1000)) {
    const request = { method: body ? "POST" : "GET", headers: { "X-Api-Key": key }, body: JSON.stringify(body) };
    try {
      const reply = await fetch(`${server}/api/Hnefatafl/${route}`, { ...request, signal: AbortSignal.timeout(30_000) });
      if (reply.status >= 429) throw new Error(await reply.text());
      return await reply.json();
    } catch (failure) {
      console.error(`Waiting for ${server}: ${failure}`);
    }
  }
};

if (!name) fail("Usage: bot.mjs NAME [SERVER_URL]");
const keyFile = `${encodeURIComponent(name)}@${encodeURIComponent(server.replace(/.*\/\//, ""))}.key`;
if (!process.env.HNEFATAFL_KEY && !existsSync(keyFile))
  writeFileSync(keyFile, randomBytes(24).toString("hex"), { mode: 0o600 });
const key = process.env.HNEFATAFL_KEY || readFileSync(keyFile, "utf8").trim();

for (let after = 0; ; ) {
  const news = await call(`Turns?after=${after}&wait=${after ? 2 : 0}`);
  if (news.error) {
    // The key is new, or the server has forgotten it.
    const account = { displayName: name, chosenKey: key, registrationCode: process.env.HNEFATAFL_REGISTRATION_CODE };
    const { error } = news.code === "unauthorized" ? await call("Register", account) : news;
    if (error) fail(error);
    after = 0;
    continue;
  }
  for (const turn of news.turns) await call("Move", { gameId: turn.gameId, ply: turn.ply, move: choose(turn) });
  for (const { challengeId } of news.challenges) await call("AcceptChallenge", { challengeId });
  for (const game of after ? news.ended : [])
    console.log(`Game ${game.gameId}: ${game.yourSide} against ${game.opponentName}, ${game.status} by ${game.endReason}`);
  // Queue is refused while the last game from the queue goes on.
  if (!news.turns.length && !(await call("QueueStatus")).queued) await call("Queue", {});
  after = news.next;
}
