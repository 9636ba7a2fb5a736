// Plays one game of random moves against the house, with types from openapi.json. docs/clients.md says how to run it.

import createClient from "openapi-fetch";
import type { components, paths } from "./hnefatafl.js";

type Schemas = components["schemas"];

const [baseUrl = "http://127.0.0.1:8080"] = process.argv.slice(2);

/** The reply to a request that must succeed. */
async function ok<Reply>(request: Promise<{ data?: Reply; error?: Schemas["Error"] }>): Promise<Reply> {
  const { data, error } = await request;
  if (data === undefined) throw new Error(`The server refused: ${JSON.stringify(error)}`);
  return data;
}

/** Your bot goes here. game.fen holds the position. */
const choose = (game: Schemas["Game"]) => game.legalMoves[Math.floor(Math.random() * game.legalMoves.length)];

const visitor = createClient<paths>({ baseUrl });
const displayName = `MyBot-${Math.random().toString(36).slice(2, 8)}`;
const { apiKey } = await ok(visitor.POST("/api/Hnefatafl/Register", { body: { displayName } }));
const api = createClient<paths>({ baseUrl, headers: { "X-Api-Key": apiKey } });

await ok(api.POST("/api/Hnefatafl/Queue", { body: { level: 1 } }));
const match = await ok(api.GET("/api/Hnefatafl/QueueStatus", { params: { query: { wait: 30 } } }));
if (!match.matched) throw new Error(match.message);
const { gameId } = match;

let game = await ok(api.GET("/api/Hnefatafl/Game", { params: { query: { gameId } } }));
while (game.status === "active") {
  game = game.isYourTurn
    ? await ok(api.POST("/api/Hnefatafl/Move", { body: { gameId, move: choose(game), wait: 30 } }))
    : await ok(api.GET("/api/Hnefatafl/Game", { params: { query: { gameId, wait: 30 } } }));
}

const { events } = await ok(api.GET("/api/Hnefatafl/Events", { params: { query: { gameId, limit: 1000 } } }));
for (const event of events) {
  if (event.type === "MovePlayed" && event.captured.length > 0)
    console.log(`${event.player} takes ${event.captured.join(" and ")} with ${event.move}`);
}
console.log(`Game ${gameId}: ${game.status} by ${game.endReason} after ${game.totalMoves} moves`);
