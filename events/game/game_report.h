#pragma once

#include <optional>
#include <string>
#include <vector>

#include "events/game/game.h"

namespace hnefatafl::events {

/// How many lines of a failed engine's output a game keeps, and how many characters of each.
inline constexpr std::size_t kMostOutputLines = 20;
inline constexpr std::size_t kLongestOutputLine = 400;

/// A whole game as a game runner reports it: what each engine did and how long that took, but not who won.
struct ReportGame {
  struct Ply {
    std::string move;  ///< As the engine wrote it.
    Millis elapsed{};
    engine::Assessment assessment{};
    Millis stalled{};  ///< How long the runner itself stood still in this turn. It is not part of `elapsed`.
  };

  /// Goes with a last move that is illegal or late, or stands for the move that never came.
  struct Failure {
    engine::Side side = engine::Side::attackers;
    Millis elapsed{};
    std::string cause;
    std::vector<std::string> output{};
    bool is_silence = false;  ///< Only this can be a loss on time. Any other failure came before the flag fell.
    Millis stalled{};
  };

  GameId game{};
  std::vector<Ply> plies{};
  std::optional<Failure> failure{};
  std::optional<std::uint32_t> worker{};  ///< Filled in by the coordinator.
};

/// Judges every move and its time. A report that stops before the game's end, or goes on after it, is refused.
Decision decide(const Game& game, const ReportGame& command, TurnSoFar turn);

}  // namespace hnefatafl::events
