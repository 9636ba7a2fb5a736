#include "cli/replay/judgement_view.h"

#include <fmt/core.h>

namespace hnefatafl::cli {
namespace {

using namespace engine;

constexpr std::size_t kLongestLineShown = 8;

std::string cost_of(const Judgement& judgement) {
  if (judgement.best_score >= kSlowestWin) return "misses a win";
  return is_forced(judgement.score) ? "allows a forced loss" : fmt::format("gives away {}%", judgement.loss());
}

}  // namespace

std::string score_text(Score score, Side side) {
  if (const auto mate = moves_to_win(score)) return fmt::format("#{:+}", for_attackers(*mate, side));
  return fmt::format("{:+.2f}", for_attackers(score, side) / 100.0);
}

std::string blunder_text(const Judgement& judgement) {
  const std::span line(judgement.best_line.data(), std::min(judgement.best_line.size(), kLongestLineShown));
  return fmt::format("BLUNDER, {}. Better is {} ({}): {}", cost_of(judgement), line.front().name(),
                     score_text(judgement.best_score, judgement.side), names_of(line));
}

}  // namespace hnefatafl::cli
