#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "engine/rules/movegen.h"

namespace hnefatafl::engine {

/// History heuristic: which quiet moves have lately caused cutoffs. It sums a butterfly table (from, to), one by the
/// king's square, and a countermove history by where the last move landed.
class MoveHistory {
 public:
  static constexpr int kMaxScore = 8192;

  /// The part of the history that bears on one position.
  class View {
   public:
    int score(Move move) const { return by_move_[move.from][move.to] + by_king_[move.to] + by_last_move_[move.to]; }

    void update(Move best, const MoveList& failed_quiets, int depth) {
      const int bonus = std::min(depth * 150, 1500);
      apply_bonus(best, bonus);
      for (const Move failed : failed_quiets) apply_bonus(failed, -bonus);
    }

   private:
    friend MoveHistory;
    using Scores = BySquare<std::int16_t>;

    /// History gravity: an entry moves less as it nears `kMaxScore`, so it stays in range and old results fade.
    void apply_bonus(Move move, int bonus) {
      for (std::int16_t* entry : {&by_move_[move.from][move.to], &by_king_[move.to], &by_last_move_[move.to]})
        *entry = static_cast<std::int16_t>(*entry + bonus - *entry * std::abs(bonus) / kMaxScore);
    }

    View(BySquare<Scores>& by_move, Scores& by_king, Scores& by_last_move)
        : by_move_(by_move), by_king_(by_king), by_last_move_(by_last_move) {}

    BySquare<Scores>& by_move_;
    Scores& by_king_;
    Scores& by_last_move_;
  };

  View at(const Position& position, Move last) {
    const Side side = position.side_to_move;
    return {by_move_[side], by_king_[side][position.king.lowest()], by_last_move_[side][last.to]};
  }

 private:
  BySide<BySquare<View::Scores>> by_move_;
  BySide<BySquare<View::Scores>> by_king_;
  BySide<BySquare<View::Scores>> by_last_move_;
};

}  // namespace hnefatafl::engine
