// The move on which a lost game turned, chosen as engine/search/turning_point.cpp chooses it for a report. The names and
// the constants are those of that file, analysis.cpp and score.h.

const [SCORE_UNIT, WIN, SLOWEST_WIN, HOPELESS] = [400, 32_000, 31_000, -1000];
const [BLUNDER_DROP, COSTLY_SHARE, WEIGHT_OF_FINALITY, MOVES_OF_SHORT_WIN] = [0.29, 0.5, 0.3, 3];

/** More than any drop, so that a costly move outranks every other. */
const COSTLY = 2;

const ENDINGS_BY_PLAY = ["king_escaped", "king_captured", "no_legal_moves", "resignation"];

/** In cp for the attackers, with a forced win beyond every other score. @param {Score} score */
export const valueOf = ({ cp = 0, mate }) => (mate === undefined ? cp : Math.sign(mate) * (WIN - Math.abs(mate)));

/** From -1 to 1. @param {number} value */
const expectedResult = (value) => value / Math.hypot(SCORE_UNIT, value);

/** Both values are the mover's. @param {number} best @param {number} played */
function damageOf(best, played) {
  const drop = expectedResult(best) - expectedResult(played);
  const shareLost = drop / (1 + expectedResult(best));
  const missesWin = best >= SLOWEST_WIN && played < SLOWEST_WIN;
  const isCostly =
    drop >= BLUNDER_DROP ||
    (missesWin && WIN - best <= MOVES_OF_SHORT_WIN) ||
    (best > HOPELESS && shareLost >= COSTLY_SHARE);
  return drop + (isCostly ? COSTLY + WEIGHT_OF_FINALITY * (missesWin ? 1 : shareLost) : 0);
}

/**
 * The ply that the loser's worst move made. A mistake counts only as far as the winner never gave it back. A game that
 * was lost some other way, such as on time, turned on no move.
 * @param {GameRecord} record @param {Judgement[]} judgements Those of every move.
 */
export function turningPoint({ replay, scenes }, judgements) {
  if (replay.status === "draw" || !ENDINGS_BY_PLAY.includes(replay.endReason ?? "")) return null;
  const [loser, sign] = replay.status === "attackers_win" ? ["defenders", -1] : ["attackers", 1];
  let worst = { ply: 0, damage: 0 };
  let bestLater = -WIN;
  for (let ply = judgements.length; ply > 0; --ply) {
    if (scenes[ply - 1].position.side !== loser) continue;
    const { score, bestScore } = judgements[ply - 1];
    const best = sign * valueOf(bestScore);
    const damage = damageOf(best, Math.max(sign * valueOf(score), bestLater));
    if (damage > worst.damage) worst = { ply, damage };
    bestLater = Math.max(bestLater, best);
  }
  return worst.ply || null;
}
