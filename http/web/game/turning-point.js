// The move on which a lost game turned, chosen as engine/search/turning_point.cpp chooses it for a report.

/** As in the engine's score.h and analysis.cpp. */
const [SCORE_UNIT, WIN, SLOWEST_WIN] = [400, 32_000, 31_000];
const [BLUNDER_SHARE, HOPELESS] = [0.15, -1000];

const ENDINGS_ON_THE_BOARD = ["king_escaped", "king_captured", "no_legal_moves"];

/** In cp for the attackers, with a forced win beyond every other score. @param {Score} score */
export const valueOf = ({ cp = 0, mate }) => (mate === undefined ? cp : Math.sign(mate) * (WIN - Math.abs(mate)));

/** The expected share of the game's point. @param {number} value */
const shareOf = (value) => (1 + value / Math.hypot(SCORE_UNIT, value)) / 2;

/**
 * The ply that the loser's costliest move made. A mistake counts only as far as the winner never gave it back. A game
 * that ended off the board, such as on time, has turned on a move only if that was a blunder.
 * @param {GameRecord} record @param {Judgement[]} judgements Those of every move.
 */
export function turningPoint({ replay, scenes }, judgements) {
  if (replay.status === "draw") return null;
  const [loser, sign] = replay.status === "attackers_win" ? ["defenders", -1] : ["attackers", 1];
  let worst = { ply: 0, damage: ENDINGS_ON_THE_BOARD.includes(replay.endReason ?? "") ? 0 : 1 };
  let bestLater = -WIN;
  for (let ply = judgements.length; ply > 0; --ply) {
    if (scenes[ply - 1].position.side !== loser) continue;
    const { score, bestScore, blunder } = judgements[ply - 1];
    const [best, lasting] = [sign * valueOf(bestScore), Math.max(sign * valueOf(score), bestLater)];
    const loss = shareOf(best) - shareOf(lasting);
    const isBlunder = blunder && (loss >= BLUNDER_SHARE || (lasting <= -SLOWEST_WIN && best > HOPELESS));
    // Any lasting blunder outranks every other move.
    const damage = loss + Number(isBlunder);
    if (damage > worst.damage) worst = { ply, damage };
    bestLater = Math.max(bestLater, best);
  }
  return worst.ply || null;
}
