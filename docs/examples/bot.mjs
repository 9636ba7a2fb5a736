#!/usr/bin/env node
// Plays one game with random moves. Needs Node.js 18 or later.

const [name, server = "http://127.0.0.1:8080"] = process.argv.slice(2);
let key = process.env.HNEFATAFL_KEY ?? "";

/** @type {(message: string) => never} */
const fail = (message) => {
  console.error(message);
  process.exit(1);
};

/**
 * GETs a route, or POSTs the body to it.
 * @type {(route: string, body?: object) => Promise<any>}
 */
const call = async (route, body) => {
  const reply = await fetch(`${server.replace(/\/$/, "")}/api/Hnefatafl/${route}`, {
    method: body ? "POST" : "GET",
    headers: { "X-Api-Key": key },
    body: JSON.stringify(body),
  }).catch((error) => fail(`Cannot reach ${server}: ${error.cause ?? error}`));
  const answer = /** @type {any} */ (await reply.json());
  // already_playing: an earlier run left a game unfinished, so go on with it.
  return reply.ok || answer.code === "already_playing" ? answer : fail(answer.error);
};

/**
 * Your bot goes here. game.board and game.fen hold the position.
 * @type {(game: {legalMoves: string[]}) => string}
 */
const choose = (game) => game.legalMoves[Math.floor(Math.random() * game.legalMoves.length)];

if (!name) fail("Usage: bot.mjs NAME [SERVER_URL]");
if (!key) {
  const registrationCode = process.env.HNEFATAFL_REGISTRATION_CODE;
  key = (await call("Register", { displayName: name, registrationCode })).apiKey;
  console.log(`To play as ${name} again, set HNEFATAFL_KEY=${key}`);
}

await call("Queue", {});
while (!(await call("QueueStatus?wait=30")).matched) console.log("Waiting for an opponent");

let game = await call("Game");
console.log(`Game ${game.gameId}: ${game.yourSide} against ${game.opponentName}`);
while (game.status === "active") {
  game = game.isYourTurn
    ? await call("Move", { move: choose(game), ply: game.totalMoves, wait: 30 })
    : await call("Game?wait=30");
}
console.log(`${game.status} by ${game.endReason}, Elo change ${game.eloChange}`);
