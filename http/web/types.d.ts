// The shapes that the pages share: the API's replies, as far as they are read, and the app's own.

type Side = "attackers" | "defenders";
type Variant = "hnefatafl" | "ashton";
type Piece = "A" | "D" | "K";
type BySide<T> = Record<Side, T>;
type Child = Node | string | number | null | undefined | false | Child[];
type Values = Record<string, string | number | null | undefined>;

/** What a page is given. `signal` aborts when the visitor leaves it. */
interface Page {
  root: HTMLElement;
  id: number;
  query: URLSearchParams;
  signal: AbortSignal;
  /** Keeps the page's state in its address, with no new entry in the history. */
  replaceAddress: (address: string) => void;
}

interface VariantFacts {
  title: string;
  /** Where the king is going, as in "runs for a corner". */
  goal: string;
  startFen: string;
  kingsSquares: string[];
  camps: string[];
  exits: string[];
  /** What stops the king, besides pieces and camps. */
  kingsWalls: string[];
  drawnAtQuietPlies?: number;
  historyMatters?: true;
}

/** A picture on the rules page. It shows `view` of the board after `move`, which takes `captured`. */
interface Lesson {
  title: string;
  text: string;
  fen: string;
  view?: [string, string];
  move?: string;
  captured?: string[];
  targets?: string;
}

interface Position {
  variant: Variant;
  pieces: Map<string, Piece>;
  side: Side;
  quietPlies: number;
  moveNumber: number;
}

/** A position, and how it came about. */
interface Scene {
  position: Position;
  move?: string;
  taken?: [string, Piece][];
}

interface Outcome {
  status: "active" | "attackers_win" | "defenders_win" | "draw";
  endReason: string | null;
}

interface GameRow extends Outcome, BySide<string> {
  gameId: number;
  variant: Variant;
  totalMoves: number;
  rated: boolean;
  tournamentId: number | null;
  voided: boolean;
  startedAt: string;
  durationMs: number | null;
  opening: string | null;
}

interface Replay extends GameRow {
  startFen: string;
  fen: string;
  legalMoves: string[];
  timeLeftMs: BySide<number>;
  moves: { move: string; captured: string[]; elapsedMs: number; note: string | null }[];
  rejected: { ply: number; side: Side; move: string | null; code: string; error: string | null }[];
  interruptions: { ply: number; cause: string; lengthMs: number }[];
  turnFetched: boolean | null;
  paused: boolean;
  voidReason: string | null;
  replayOf: number | null;
  engineFailure: { side: Side; cause: string; output: string[] } | null;
}

interface LogEvent extends Partial<Record<`${Side}Elo` | `${Side}EloChange`, number>> {
  seq: number;
  time: string;
  type: string;
  ply?: number;
  origin?: string;
  moveTimeoutMs?: number;
  incrementMs?: number | null;
  atTable?: boolean;
}

/** All that is known of a game. `scenes[n]` follows n moves, and `readAt` is a `performance.now()`. */
interface GameRecord {
  replay: Replay;
  events: LogEvent[];
  scenes: Scene[];
  readAt: number;
}

interface Score {
  cp?: number;
  mate?: number;
}

interface Judgement {
  score: Score;
  bestScore: Score;
  bestLine: string[];
  lossPercent: number;
  blunder: boolean;
}

interface Tally {
  wins: number;
  losses: number;
  draws: number;
}

interface Standing extends Tally {
  displayName: string;
  elo: number;
}

interface Profile extends Standing {
  kind: "ai" | "human";
  currentGameId: number | null;
}

interface RatingPoint {
  gameId: number;
  elo: number;
  eloChange: number;
  time: string;
  voided?: true;
}

interface Account {
  playerId: number;
  displayName: string;
  houseLevel: number | null;
  elo: number;
  banned: boolean;
  connected: boolean;
  lastSeen: string | null;
  requestRate: number;
}

interface Wish {
  level?: number;
  wantOpponent?: string;
  wantSide: string;
  variant?: Variant;
}

interface Challenge {
  challengeId: number;
  variant: Variant;
  status: string;
  gameId: number | null;
  challenger: string;
  opponent: string | null;
  wantSide: Side | "any";
  timeControl: string | null;
  moveTimeMs: number | null;
  rated: boolean;
  startFen: string;
  expiresAt: string;
  rematchOf: number | null;
}

interface TournamentRow {
  tournamentId: number;
  name: string;
  format: string;
  variant: Variant;
  status: "open" | "running" | "finished" | "cancelled";
  creator: string | null;
  entrants: number;
  gamesPlayed: number;
  gamesTotal: number;
  paused: boolean;
  voided: boolean;
  startsAt: string | null;
  hasSprt: boolean;
}

type Rating = Record<"eloDiff" | "eloError" | "los", number | null>;

interface Entrant extends Tally, Rating, Record<"place" | "byes" | "timeouts" | "forfeits" | "refusedMoves", number> {
  tieBreaks: Record<string, number | null>;
  byeRounds: number[];
  thinkingMs: number | null;
  connected: boolean;
  displayName: string;
  points: number;
  withdrawn: boolean;
  againstFirst: Rating | null;
  version: string | null;
  rating: number | null;
  joinedAt: string | null;
  againstPrevious: Rating | null;
}

interface Meeting extends Tally {
  player: string;
  opponent: string;
  round: number | null;
  playerVersion: string | null;
  opponentVersion: string | null;
}

interface Sprt extends Record<"elo0" | "elo1" | "alpha" | "beta" | "llr" | "lowerBound" | "upperBound", number> {
  candidate: string | null;
  baseline: string | null;
  model: "logistic" | "normalized";
  pairs: number;
  result: "H0" | "H1" | null;
}

interface Tournament extends TournamentRow {
  round: number | null;
  rounds: number | null;
  gamesPerPair: number;
  gamesActive: number;
  timeControl: string | null;
  moveTimeMs: number | null;
  rated: boolean;
  invited: string[];
  removed: string[];
  firstEntrant: string | null;
  gamesVoided: number;
  voidReason: string | null;
  tieBreakOrder: string[];
  results: Record<"attackers_win" | "defenders_win" | "draw", number>;
  standings: Entrant[];
  crosstable: Meeting[];
  crosstableRows: number;
  sprt: Sprt | null;
}

interface Schema {
  type?: string;
  description?: string;
  nullable?: boolean;
  default?: unknown;
  example?: unknown;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  enum?: (string | null)[];
  "x-extensible-enum"?: string[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  oneOf?: Schema[];
}

type Content = Record<string, { schema: Schema }>;

interface Operation {
  summary: string;
  security: unknown[];
  parameters?: { name: string; required: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { description: string; content: Content }>;
}

/** The reply of each GET route that the pages use. */
interface Replies {
  Analysis: { analysis: Judgement[] };
  Challenge: Challenge;
  Challenges: Record<"incoming" | "outgoing", Challenge[]>;
  Events: { logId: string; next: number; events: LogEvent[] };
  Games: { games: GameRow[] };
  Leaderboard: (Standing & { rank: number })[];
  Me: Profile;
  Player: Profile & { ratingHistory: RatingPoint[] };
  Players: { total: number; players: Account[] };
  Position: Outcome & { fen: string; legalMoves: string[] };
  QueueStatus: { matched: boolean; queued?: boolean; gameId?: number };
  Replay: Replay;
  Report: PlayerReport;
  Settings: Record<"openRegistration" | "openRatedTournaments", boolean>;
  Tournament: Tournament;
  Tournaments: { tournaments: TournamentRow[] };
  "openapi.json": { info: { version: string }; paths: Record<string, Record<string, Operation>> };
}
