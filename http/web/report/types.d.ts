// The reply of Report, as far as the page uses it.

interface GamePly {
  gameId: number;
  ply: number;
}

interface WithExamples {
  examples: GamePly[];
}

interface GameGroup extends Tally, WithExamples {
  name: string | null;
  games: number;
  share: number;
  low: number;
  high: number;
}

interface Habit extends WithExamples, Record<"times" | "chances" | "opponentTimes" | "opponentChances", number> {
  text: string;
  among: string;
}

interface Thinking extends Record<"fromPly" | "moves" | "meanMs" | "timeouts", number> {
  longest: (GamePly & { ms: number })[];
}

interface TurningPoint extends GamePly {
  kind: string;
  lossPercent: number;
}

interface Misjudgement extends GamePly {
  move: string;
  score: Score;
  ownScore: Score;
  gapPercent: number;
}

interface ReportAnalysis {
  losses: number;
  draws: number;
  next: number | null;
  turningPoints: TurningPoint[];
  misjudged: Misjudgement[];
}

interface PlayerReport extends Record<"bySide" | "byOpponent" | "byVersion" | "byEnding" | "byOpening", GameGroup[]> {
  findings: (WithExamples & { text: string })[];
  summary: string[];
  total: GameGroup;
  habits: Habit[];
  thinking: Thinking[];
  closestToFlag: (GamePly & { ms: number })[];
  refusals: (WithExamples & { cause: string; text: string; moves: number; games: number })[];
  analysis?: ReportAnalysis;
}
