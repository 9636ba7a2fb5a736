#pragma once

#include <array>

#include "events/projections/history.h"
#include "events/report/examples.h"

namespace hnefatafl::events {

/// How a player has used its clock.
struct Timing {
  /// The first ply of each part of a game.
  static constexpr std::array<std::uint32_t, 5> kPhaseStarts{1, 21, 41, 81, 161};

  struct Phase {
    std::uint64_t moves = 0;
    double thinking_ms = 0;
    std::uint32_t flags = 0;  ///< Games lost on time in it.
    Examples longest{};       ///< Weighted by the thinking time.

    double mean_ms() const { return moves > 0 ? thinking_ms / static_cast<double>(moves) : 0; }
  };

  std::array<Phase, kPhaseStarts.size()> phases{};
  Examples closest_calls{};  ///< Moves made in time, weighted by minus the time that was left.

  void add_game(const History& history, engine::Side side);

  static std::size_t phase_of(std::uint32_t ply);
};

}  // namespace hnefatafl::events
