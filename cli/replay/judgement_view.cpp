#include "cli/replay/judgement_view.h"

#include <fmt/core.h>

#include "events/format/json_writer.h"

namespace hnefatafl::cli {
namespace {

using namespace engine;

constexpr std::size_t kLongestLineShown = 8;

int for_attackers(int value, Side side) { return side == Side::attackers ? value : -value; }

void write_score(events::JsonWriter& json, std::string_view key, Score score, Side side) {
  const auto mate = moves_to_win(score);
  json.object(key, [&] { json.field(mate ? "mate" : "cp", for_attackers(mate.value_or(score), side)); });
}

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

void write_judgement(events::JsonWriter& json, const Judgement& judgement) {
  json.object([&] {
    json.field("move", judgement.move.name());
    write_score(json, "score", judgement.score, judgement.side);
    write_score(json, "bestScore", judgement.best_score, judgement.side);
    json.list("bestLine", judgement.best_line, [&json](Move move) { json.value(move.name()); });
    json.field("lossPercent", judgement.loss());
    json.field("blunder", judgement.is_blunder());
  });
}

}  // namespace hnefatafl::cli
