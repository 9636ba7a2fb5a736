#include <algorithm>

#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/rules/perft.h"
#include "engine/rules/threats.h"
#include "tests/engine/reference_rules.h"
#include "tests/engine/verdict.h"
#include "tests/support/property.h"

namespace hnefatafl::test {
namespace {

using namespace engine;
using Point = ReferenceBoard::Point;

/// Pieces are scattered within a random distance of the king, so that captures and blockades are common.
ReferenceBoard any_board() {
  ReferenceBoard board;
  board.is_ashton = pick(0, 2) == 0;
  Point king{pick(0, 9), pick(0, 9)};
  if (!board.may_hold(king, 'K')) king = {4, pick(3, 6)};
  board[king] = 'K';
  const int spread = pick(1, 9);
  const auto near = [spread](int centre) {
    return pick(std::max(0, centre - spread), std::min(9, centre + spread + 1));
  };
  const auto scatter = [&](char piece, int count) {
    for (int i = 0; i < count; ++i) {
      const Point at{near(king.file), near(king.rank)};
      if (board[at] == '.' && board.may_hold(at, piece)) board[at] = piece;
    }
  };
  scatter('A', pick(0, 17));
  scatter('D', pick(0, 9));
  board.attackers_to_move = pick(0, 2) == 0;
  board.quiet_plies = pick(0, board.is_ashton ? 500 : 51);
  board.move_number = pick(1, 700);
  return board;
}

Position position_of(const ReferenceBoard& board) {
  return parse_fen(board.fen(), board.is_ashton ? Variant::ashton : Variant::hnefatafl);
}

std::set<std::string> names_of(const MoveList& moves) {
  std::set<std::string> names;
  for (const Move move : moves) names.insert(move.name());
  return names;
}

std::uint64_t leaves_played(const Position& position, int depth) {
  if (depth == 0) return 1;
  std::uint64_t leaves = 0;
  for (const Move move : legal_moves(position)) leaves += leaves_played(play(position, move), depth - 1);
  return leaves;
}

}  // namespace

TEST_CASE("the bitboard rules agree with the square-by-square ones") {
  check_property("on moves, captures and endings", [] {
    const ReferenceBoard board = any_board();
    RC_LOG() << board.fen();
    const Position position = position_of(board);
    RC_ASSERT(names_of(generate_moves(position)) == board.slides());
    RC_ASSERT(generate_moves(position).size() == board.slides().size());
    RC_ASSERT(verdict_of(position) == board.verdict());
    for (const Move move : legal_moves(position)) {
      const ReferenceBoard after = board.after(move.name());
      RC_ASSERT(to_fen(play(position, move)) == after.fen());
      RC_ASSERT(verdict_of(play(position, move)) == after.verdict());
    }
  });
  check_property("on which pairs of squares are refused", [] {
    const ReferenceBoard board = any_board();
    const Position position = position_of(board);
    MoveList accepted;
    for (int pair = 0; pair < kSquareCount * kSquareCount; ++pair) {
      const Move move{Square(pair / kSquareCount), Square(pair % kSquareCount)};
      if (!check_move(position, move)) accepted.push_back(move);
    }
    RC_ASSERT(names_of(accepted) == board.slides());
  });
}

TEST_CASE("the set-wise generators agree with moves made one by one") {
  check_property("in perft, with every instruction set", [] {
    const Position position = position_of(any_board());
    RC_LOG() << to_fen(position);
    const int depth = pick(0, 8) == 0 ? 3 : 2;
    const std::uint64_t leaves = leaves_played(position, depth);
    for (const InstructionSet set : instruction_sets()) RC_ASSERT(perft(position, depth, 1, set) == leaves);
  });
  check_property("on reach, captures and threats to win", [] {
    const Position position = position_of(any_board());
    RC_LOG() << to_fen(position);
    RC_PRE(!outcome_of(position));
    Bitboard soldiers_reach;
    bool can_win = false;
    for (const Move move : legal_moves(position)) {
      const Position next = play(position, move);
      if (!position.king.contains(move.from)) soldiers_reach |= Bitboard(move.to);
      RC_ASSERT(capture_squares(position).contains(move.to) == (next.quiet_plies == 0));
      can_win = can_win || (next.king - next.rules().exits).empty();
    }
    RC_ASSERT((soldier_reach(position, position.side_to_move) == soldiers_reach));
    RC_ASSERT(threatens_to_win(position, position.side_to_move) == can_win);
  });
}

TEST_CASE("FEN round-trips") {
  check_property("from text and from a position", [] {
    const ReferenceBoard board = any_board();
    const Position position = position_of(board);
    RC_ASSERT(to_fen(position) == board.fen());
    for (const Move move : legal_moves(position))
      RC_ASSERT(parse_fen(to_fen(play(position, move)), position.variant) == play(position, move));
  });
}

TEST_CASE("results do not change under the board's eight symmetries") {
  check_property("for every move", [] {
    const Position position = position_of(any_board());
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      const Position image = reflect(position, symmetry);
      MoveList images;
      for (const Move move : legal_moves(position)) {
        const Move reflected{reflect(move.from, symmetry), reflect(move.to, symmetry)};
        images.push_back(reflected);
        RC_ASSERT(play(image, reflected) == reflect(play(position, move), symmetry));
        RC_ASSERT(verdict_of(play(image, reflected)) == verdict_of(play(position, move)));
      }
      RC_ASSERT(names_of(legal_moves(image)) == names_of(images));
    }
  });
}

}  // namespace hnefatafl::test
