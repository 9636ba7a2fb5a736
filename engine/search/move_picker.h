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

/// Hands out a position's moves, the most promising first. It generates none until the table's move has been tried.
class MovePicker {
 public:
  MovePicker(const Position& position, Targets targets, Move from_table, Move killer, MoveHistory::View history)
      : position_(position), targets_(targets), from_table_(from_table), killer_(killer), history_(history) {}

  std::optional<Move> next() {
    if (stage_ == Stage::table) {
      stage_ = Stage::generate;
      if (position_.pieces[position_.side_to_move].contains(from_table_.from) &&
          targets_of(from_table_.from).contains(from_table_.to))
        return from_table_;
    }
    if (stage_ == Stage::generate) generate();
    if (size_ == 0) return std::nullopt;
    // Most nodes need only a few moves, so picking the best each time beats sorting.
    std::int32_t best = 0;
    for (std::size_t i = 0; i < size_; ++i) best = std::max(best, ranks_[i]);
    if (best < floor_) return std::nullopt;
    const auto place = static_cast<std::size_t>(best % kPlaces);
    ranks_[place] = 0;
    return moves_[place];
  }

  bool captures(Move move) const { return captures_.contains(move.to); }

  /// Leaves out the quiet moves that have not been handed out yet.
  void skip_quiet_moves() { floor_ = kForcing * kPlaces; }

 private:
  enum class Stage { table, generate, pick };

  static constexpr std::int32_t kPlaces = MoveList::kCapacity;
  static constexpr std::int32_t kQuiet = 4 * MoveHistory::kLargest;
  static constexpr std::int32_t kForcing = 2 * kQuiet;

  Bitboard targets_of(Square from) const {
    return destinations(position_, from) & (position_.king.contains(from) ? targets_.king : targets_.soldiers);
  }

  void generate() {
    stage_ = Stage::pick;
    for (const Square from : position_.pieces[position_.side_to_move]) {
      const Bitboard targets = targets_of(from);
      const Bitboard forcing = position_.king.contains(from) ? captures_ | escape_lines(position_) : captures_;
      (targets & forcing).for_each([&](Square to) { add({from, to}, kForcing + 2 * kQuiet); });
      (targets - forcing).for_each([&](Square to) {
        add({from, to}, Move{from, to} == killer_ ? kForcing + kQuiet : kQuiet);
      });
    }
  }

  void add(Move move, std::int32_t merit) {
    if (move == from_table_) return;
    moves_[size_] = move;
    ranks_[size_] = (merit + history_.merit(move)) * kPlaces + static_cast<std::int32_t>(size_);
    ++size_;
  }

  const Position& position_;
  Targets targets_;
  Move from_table_;
  Move killer_;
  MoveHistory::View history_;
  Bitboard captures_ = capture_squares(position_);
  Stage stage_ = Stage::table;
  std::size_t size_ = 0;
  std::int32_t floor_ = 1;
  std::array<Move, MoveList::kCapacity> moves_;
  std::array<std::int32_t, MoveList::kCapacity> ranks_;  ///< A move's merit and its place; 0 once it is handed out.
};

}  // namespace hnefatafl::engine
