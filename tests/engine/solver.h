#pragma once

#include <algorithm>
#include <array>
#include <unordered_map>

#include "engine/rules/rules.h"

namespace hnefatafl::test {

/// An exhaustive search for forced wins. It uses the rules alone, and leaves no move out.
class Solver {
 public:
  /// Whether the side to move can force a win with at most that many moves of its own.
  bool wins_within(const engine::Position& position, int moves) {
    if (moves <= 0) return false;
    if (moves == 1) return try_moves(position, moves);
    const std::uint64_t key = position.key() + engine::mix(position.quiet_plies * 16U + static_cast<unsigned>(moves));
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const bool wins = wins_within(position, moves - 1) || try_moves(position, moves);
    return known_[key] = wins;
  }

  /// The same, with the first move given.
  bool wins_by(const engine::Position& position, engine::Move move, int moves) {
    const engine::Status win = win_for(position.side_to_move);
    const engine::Position next = play(position, move);
    if (const auto outcome = outcome_of(next)) return outcome->status == win;
    if (moves == 1) return false;
    return !any_move(next, last_defence_.at(static_cast<std::size_t>(moves)), [&](engine::Move reply) {
      const engine::Position after = play(next, reply);
      const auto outcome = outcome_of(after);
      return outcome ? outcome->status != win : !wins_within(after, moves - 1);
    });
  }

 private:
  /// Starts with the move that worked last time.
  template <class Works>
  static bool any_move(const engine::Position& position, engine::Move& last, const Works& works) {
    engine::MoveList moves = legal_moves(position);
    if (auto* again = std::ranges::find(moves, last); again != moves.end()) std::swap(*again, *moves.begin());
    const auto* found = std::ranges::find_if(moves, works);
    if (found != moves.end()) last = *found;
    return found != moves.end();
  }

  bool try_moves(const engine::Position& position, int moves) {
    return any_move(position, last_win_.at(static_cast<std::size_t>(moves)),
                    [&](engine::Move move) { return wins_by(position, move, moves); });
  }

  std::unordered_map<std::uint64_t, bool> known_;
  std::array<engine::Move, 8> last_win_{};
  std::array<engine::Move, 8> last_defence_{};
};

}  // namespace hnefatafl::test
