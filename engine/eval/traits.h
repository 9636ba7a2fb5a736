// A trait is a computed feature, such as material or mobility, that one hidden layer could hardly work out from the
// squares. It is one-hot encoded, from 0 to `kTraitValues - 1`.

#pragma once

#include <algorithm>

#include "engine/rules/threats.h"

namespace hnefatafl::engine {

inline constexpr int kTraits = 13;
inline constexpr int kTraitValues = 17;

using Traits = std::array<int, kTraits>;

/// Flood fill: the squares that the king could walk to if his own soldiers made way.
constexpr Bitboard king_room(const Position& position) {
  const Bitboard walls = position.pieces.attackers | position.terrain().king_walls;
  Bitboard room = position.king;
  for (Bitboard fresh = room; !fresh.empty(); room |= fresh) fresh = fresh.neighbours() - walls - room;
  return room;
}

/// What each variant's traits are counted from.
struct Survey {
  constexpr explicit Survey(const Position& position)
      : turn(static_cast<int>(position.side_to_move)),
        open(open_to_king(position) - position.king),
        room(king_room(position)),
        in_one(king_reach(position)),
        in_two(in_one | in_one.slides(open)),
        reach{soldier_reach(position, Side::attackers), soldier_reach(position, Side::defenders)} {
    const int attackers = (reach.attackers & soldier_traps(position, Side::attackers)).count();
    const int defenders = ((reach.defenders | in_one) & soldier_traps(position, Side::defenders)).count();
    captures = (std::min(2, attackers) * 2 + std::min(1, defenders)) * 2 + turn;
  }

  int turn;
  Bitboard open;
  Bitboard room;
  Bitboard in_one;  ///< Where the king can be after one move, or two.
  Bitboard in_two;
  BySide<Bitboard> reach;
  int captures = 0;
};

constexpr int count_up_to(int most, Bitboard squares) { return std::min(most, squares.count()); }

/// For a strong king who has to reach a corner.
constexpr Traits corner_traits(const Position& position, const Survey& survey) {
  const auto& [turn, open, room, in_one, in_two, reach, captures] = survey;
  const Bitboard in_three = in_two | in_two.slides(open);
  return {
      position.pieces.attackers.count(),
      position.pieces.defenders.count(),
      position.quiet_plies / 3,
      room.count() / 4,
      (room & kCorners).count() * 3 + std::min(2, (room & kEdges).count() / 4),
      count_up_to(7, position.pieces.attackers - room.neighbours()) * 2 + static_cast<int>((room & kCorners).empty()),
      count_up_to(7, in_one) * 2 + turn,
      in_two.count() / 2,
      (count_up_to(2, in_two & kCorners) * 2 + count_up_to(1, in_three & kCorners)) * 2 + turn,
      std::min(7, (in_two & kEdges).count() / 2) * 2 + turn,
      king_gaps(position).count() * 3 + count_up_to(2, king_gaps(position) & reach.attackers),
      reach.defenders.count() / 3,
      captures,
  };
}

/// For a king who wins on the edge, and whom two attackers can take. A check is a move that opens a line to an exit,
/// and a fork one that opens two.
constexpr Traits edge_traits(const Position& position, const Survey& survey) {
  const auto& [turn, open, room, in_one, in_two, reach, captures] = survey;
  const Bitboard exits = position.rules().exits;
  Bitboard lines;
  Bitboard forks;
  const auto add_lines = [&](Direction way) {
    const Bitboard more = (exits & survey.open).slides(way, survey.open) - kEdges;
    forks |= lines & more;
    lines |= more;
  };
  add_lines(Direction::west);
  add_lines(Direction::south);
  add_lines(Direction::north);
  add_lines(Direction::east);
  const Bitboard gaps = king_gaps(position);
  return {
      position.pieces.attackers.count(),
      position.pieces.defenders.count(),
      reach.attackers.count() / 3,
      room.count() / 4,
      (room & exits).count(),
      count_up_to(7, position.pieces.attackers - room.neighbours()) * 2 + static_cast<int>((room & exits).empty()),
      count_up_to(7, in_one) * 2 + turn,
      in_two.count() / 2,
      (count_up_to(3, in_one & lines) * 2 + count_up_to(1, in_one & forks)) * 2 + turn,
      (count_up_to(2, in_two & lines) + count_up_to(2, in_two & forks) * 2) * 2 + turn,
      gaps.count() * 3 + count_up_to(2, gaps & reach.attackers),
      reach.defenders.count() / 3,
      captures,
  };
}

constexpr Traits traits_of(const Position& position) {
  const Survey survey(position);
  return position.rules().exits == kCorners ? corner_traits(position, survey) : edge_traits(position, survey);
}

}  // namespace hnefatafl::engine
