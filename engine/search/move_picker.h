#pragma once

#include <optional>

#include "engine/rules/threats.h"
#include "engine/search/move_history.h"

namespace hnefatafl::engine {

/// Where the moves worth searching may end. Any other move loses at once, or is left out on purpose.
struct Targets {
  Bitboard soldiers = ~Bitboard();
  Bitboard king = ~Bitboard();
};

/// Staged move generation: the TT move comes before any are generated, since it often cuts off. Then come captures
/// and king moves that open a line to an exit, the killer, and the quiet moves, each group ordered by history.
class MovePicker {
 public:
  MovePicker(const Position& position, Targets targets, Move tt_move, Move killer, MoveHistory::View history)
      : position_(position), targets_(targets), tt_move_(tt_move), killer_(killer), history_(history) {}

  std::optional<Move> next() {
    if (stage_ == Stage::tt_move) {
      stage_ = Stage::generate;
      if (position_.pieces[position_.side_to_move].contains(tt_move_.from) &&
          targets_of(tt_move_.from).contains(tt_move_.to))
        return tt_move_;
    }
    if (stage_ == Stage::generate) generate();
    if (size_ == 0) return std::nullopt;
    // Lazy selection sort: most nodes need only a few moves, so a full sort would be wasted.
    std::int32_t best = 0;
    for (std::size_t i = 0; i < size_; ++i) best = std::max(best, sort_keys_[i]);
    if (best < min_sort_key_) return std::nullopt;
    const auto index = static_cast<std::size_t>(best % kIndexRange);
    sort_keys_[index] = 0;
    return moves_[index];
  }

  bool is_capture(Move move) const { return captures_.contains(move.to); }

  /// For late move pruning: drops the remaining quiet moves, but not the killer.
  void skip_quiet_moves() { min_sort_key_ = kForcing * kIndexRange; }

 private:
  enum class Stage { tt_move, generate, pick };

  static constexpr std::int32_t kIndexRange = MoveList::kCapacity;
  static constexpr std::int32_t kQuiet = 4 * MoveHistory::kMaxScore;
  static constexpr std::int32_t kForcing = 2 * kQuiet;

  Bitboard targets_of(Square from) const {
    return destinations(position_, from) & (position_.king.contains(from) ? targets_.king : targets_.soldiers);
  }

  /// Works on copies of the members: storing a move's bytes could alias them, so each would be read again every time.
  void generate() {
    stage_ = Stage::pick;
    const MoveHistory::View history = history_;
    const Move tt_move = tt_move_;
    const Move killer = killer_;
    std::size_t size = 0;
    const auto add = [&](Move move, std::int32_t base_score) {
      if (move == tt_move) return;
      moves_[size] = move;
      sort_keys_[size] = (base_score + history.score(move)) * kIndexRange + static_cast<std::int32_t>(size);
      ++size;
    };
    for (const Square from : position_.pieces[position_.side_to_move]) {
      const Bitboard targets = targets_of(from);
      const Bitboard forcing = position_.king.contains(from) ? captures_ | escape_lines(position_) : captures_;
      (targets & forcing).for_each([&](Square to) { add({from, to}, kForcing + 2 * kQuiet); });
      (targets - forcing).for_each([&](Square to) {
        add({from, to}, Move{from, to} == killer ? kForcing + kQuiet : kQuiet);
      });
    }
    size_ = size;
  }

  const Position& position_;
  Targets targets_;
  Move tt_move_;
  Move killer_;
  MoveHistory::View history_;
  Bitboard captures_ = capture_squares(position_);
  Stage stage_ = Stage::tt_move;
  std::size_t size_ = 0;
  std::int32_t min_sort_key_ = 1;
  std::array<Move, MoveList::kCapacity> moves_;
  std::array<std::int32_t, MoveList::kCapacity> sort_keys_;  ///< Score, then index; 0 once picked.
};

}  // namespace hnefatafl::engine
