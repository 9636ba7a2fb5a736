// What must compile against the generated types, and what must not: an expected error that is missing fails too.

import createClient from "openapi-fetch";
import type { components, paths } from "./hnefatafl.js";

type Schemas = components["schemas"];

/** Compiles only if the two types are the same, so `any` does not pass. */
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function typeOf<Actual>(value: Actual): { is<Wanted>(proof: Same<Actual, Wanted>): void };

const api = createClient<paths>();

export async function unions() {
  const status = (await api.GET("/api/Hnefatafl/QueueStatus")).data!;
  if (status.matched) typeOf(status.gameId).is<number>(true);
  else typeOf(status.queued).is<boolean>(true);
  // @ts-expect-error: only a match has a game.
  status.gameId;

  const batch = (await api.POST("/api/Hnefatafl/Moves", { body: { moves: [{ move: "e2d2" }] } })).data!;
  for (const result of batch.results) {
    if (result.ok) typeOf(result.status).is<Schemas["GameStatus"]>(true);
    else typeOf(result.gameId).is<number | null>(true);
    // @ts-expect-error: only a refused move has a code.
    result.code;
  }

  const { analysis } = (await api.GET("/api/Hnefatafl/Analysis", { params: { query: { gameId: 1 } } })).data!;
  for (const { score } of analysis) typeOf("mate" in score ? score.mate : score.cp).is<number>(true);

  const { data, error } = await api.GET("/api/Hnefatafl/Me");
  typeOf(error ? error.code : data.displayName).is<string>(true);
}

export async function events() {
  for (const event of (await api.GET("/api/Hnefatafl/Events")).data!.events) {
    typeOf(event.seq).is<number>(true);
    if (event.type === "MovePlayed") typeOf(event.side).is<"attackers" | "defenders">(true);
    if (event.type === "MoveNoted") typeOf(event.note).is<string | null>(true);
    if (event.type === "MoveNoted") typeOf(event.depth).is<number | undefined>(true);
    if (event.type === "TournamentEnded") typeOf(event.reason).is<string | null | undefined>(true);
    if (event.type === "GameStarted" && event.origin === "tournament") typeOf(event.tournamentId).is<number>(true);
    // @ts-expect-error: a game from the queue has no tournament.
    if (event.type === "GameStarted" && event.origin === "queue") event.tournamentId;
    // @ts-expect-error: that is a field of another type.
    if (event.type === "GameEnded") event.move;
    // @ts-expect-error: there is no such type.
    if (event.type === "MovePlaid") break;
  }
}

export async function replies() {
  const replay = (await api.GET("/api/Hnefatafl/Replay", { params: { query: { gameId: 1 } } })).data!;
  typeOf(replay.fen).is<string>(true);
  typeOf(replay.moves[0].assessment?.depth).is<number | null | undefined>(true);
  const query = { gameId: 1, format: "otg" } as const;
  typeOf((await api.GET("/api/Hnefatafl/Replay", { params: { query }, parseAs: "text" })).data!).is<string>(true);

  const game: Schemas["Game"] = (await api.GET("/api/Hnefatafl/Game")).data!;
  typeOf(game.gameResult).is<Schemas["FinalStatus"] | null>(true);
  // @ts-expect-error: it is null while the game is active.
  game.eloChange.toFixed();
  typeOf((await api.GET("/api/Hnefatafl/Turns")).data!.ended[0].endReason).is<string>(true);

  const cup = (await api.GET("/api/Hnefatafl/Tournament", { params: { query: { tournamentId: 1 } } })).data!;
  typeOf(cup.endings.timeout).is<number>(true);
  // @ts-expect-error: a tournament may have no SPRT.
  cup.sprt.llr;
}

export async function requests() {
  await api.POST("/api/Hnefatafl/Queue");
  await api.POST("/api/Hnefatafl/Queue", { body: {} });
  await api.POST("/api/Hnefatafl/Tournaments", { body: { name: "Test", sprt: { elo0: 0, elo1: 5 } } });
  await api.GET("/api/Hnefatafl/Leaderboard", { params: { query: { offset: 20 } } });
  // @ts-expect-error: there is no such side.
  await api.POST("/api/Hnefatafl/Queue", { body: { wantSide: "white" } });
  // @ts-expect-error: the move is missing.
  await api.POST("/api/Hnefatafl/Move", { body: { gameId: 1 } });
  // @ts-expect-error: the game is missing.
  await api.GET("/api/Hnefatafl/Replay");
  // @ts-expect-error: it takes only POST.
  await api.GET("/api/Hnefatafl/Resign");
}
