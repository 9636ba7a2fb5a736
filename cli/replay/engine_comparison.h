#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cli/replay/review_options.h"
#include "engine/search/analysis.h"

namespace hnefatafl::cli {

/// What an engine now does in one position of a game.
struct EngineComparison {
  std::size_t ply = 0;  ///< How many moves came before.
  engine::Side side = engine::Side::attackers;
  std::optional<engine::Move> played{};  ///< None if the game stopped here.
  engine::uci::Answer answer{};
  std::optional<std::string> fault{};  ///< Why the answer is not a legal move.

  // The house's view of two moves that differ, if it was asked for.
  std::optional<engine::Judgement> of_played{};
  std::optional<engine::Judgement> of_answer{};

  bool differs() const { return !played || played != engine::parse_move(answer.move); }
};

/// Asks the engine for its move in each position of the game, or only in the one after `only_ply` moves.
void compare_with_engine(const engine::Line& game, const ReviewOptions& options, std::optional<std::size_t> only_ply,
                         const std::function<void(const EngineComparison&)>& on_comparison);

}  // namespace hnefatafl::cli
