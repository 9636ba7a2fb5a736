#include "events/report/post_mortem.h"

#include <cmath>

namespace hnefatafl::events {
namespace {

/// Engines score on scales of their own, so a smaller gap may be no disagreement.
constexpr int kSmallestMisjudgement = 30;

std::optional<engine::Score> score_in(const engine::Assessment& assessment) {
  constexpr int kLongestMate = (engine::kWin - engine::kSlowestWin) / 2;
  if (const auto mate = assessment.mate)
    return *mate > 0 ? engine::kWin + 1 - 2 * std::min(*mate, kLongestMate)
                     : -engine::kWin - 2 * std::max(*mate, -kLongestMate);
  if (!assessment.score) return std::nullopt;
  return std::clamp(*assessment.score, 1 - engine::kSlowestWin, engine::kSlowestWin - 1);
}

}  // namespace

std::optional<PostMortem> PostMortem::of(const History& history, PlayerId player) {
  const Game& game = history.game;
  const engine::Side side = game.side_of(player).value();
  if (!game.outcome || game.is_voided || game.status() == win_for(side) || game.conduct[side].moves == 0)
    return std::nullopt;
  if (!is_on_board(game.outcome->reason) && game.outcome->reason != engine::EndReason::resignation) return std::nullopt;
  engine::Line line = history.legal_part();
  if (line.moves().size() < history.plies.size()) return std::nullopt;
  return PostMortem(history, side, std::move(line));
}

PostMortem::PostMortem(const History& history, engine::Side side, engine::Line line)
    : game_(history.game.id()),
      outcome_(history.game.outcome.value()),
      line_(std::move(line)),
      first_ply_(history.game.side_at(0) == side ? 0 : 1) {
  while (history.plies.size() - first_ply_ > 2 * kMostMoves) first_ply_ += 2;
  for (std::size_t ply = first_ply_; ply < history.plies.size(); ply += 2)
    own_scores_.push_back(score_in(history.plies[ply].assessment));
}

void PostMortem::judge_next_move(const engine::GoLimits& go_limits) {
  const std::size_t ply = ply_of(judgements_.size());
  judgements_.push_back(judge(line_.at(ply), line_.moves()[ply], go_limits));
}

std::optional<PostMortem::Misjudgement> PostMortem::misjudgement() const {
  std::optional<Misjudgement> worst;
  for (std::size_t turn = 0; turn < moves(); ++turn) {
    if (!own_scores_[turn]) continue;
    const engine::Score own = *own_scores_[turn];
    const float difference = engine::expected_result(own) - engine::expected_result(judgements_[turn].score);
    const auto gap = static_cast<int>(std::lround(std::abs(difference) * 50));
    if (gap >= kSmallestMisjudgement && (!worst || gap > worst->gap))
      worst = {ply_of(turn), own, judgements_[turn], gap};
  }
  return worst;
}

}  // namespace hnefatafl::events
