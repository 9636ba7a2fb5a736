#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "engine/rules/movegen.h"

namespace hnefatafl::engine {

/// Which quiet moves have lately been good: anywhere, with the king where he is, and in answer to the move before.
class MoveHistory {
 public:
  static constexpr int kLargest = 8192;

  /// The part of the history that bears on one position.
  class View {
   public:
    int merit(Move move) const { return by_move_[move.from][move.to] + by_king_[move.to] + by_last_move_[move.to]; }

    void learn(Move good, const MoveList& tried_first, int depth) {
      const int bonus = std::min(depth * 150, 1500);
      reward(good, bonus);
      for (const Move failed : tried_first) reward(failed, -bonus);
    }

   private:
    friend MoveHistory;
    using Merits = BySquare<std::int16_t>;

    void reward(Move move, int bonus) {
      for (std::int16_t* entry : {&by_move_[move.from][move.to], &by_king_[move.to], &by_last_move_[move.to]})
        *entry = static_cast<std::int16_t>(*entry + bonus - *entry * std::abs(bonus) / kLargest);
    }

    View(BySquare<Merits>& by_move, Merits& by_king, Merits& by_last_move)
        : by_move_(by_move), by_king_(by_king), by_last_move_(by_last_move) {}

    BySquare<Merits>& by_move_;
    Merits& by_king_;
    Merits& by_last_move_;
  };

  View at(const Position& position, Move last) {
    const Side side = position.side_to_move;
    return {by_move_[side], by_king_[side][position.king.lowest()], by_last_move_[side][last.to]};
  }

 private:
  BySide<BySquare<View::Merits>> by_move_;
  BySide<BySquare<View::Merits>> by_king_;
  BySide<BySquare<View::Merits>> by_last_move_;
};

}  // namespace hnefatafl::engine
