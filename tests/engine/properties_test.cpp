#include <algorithm>

#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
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
  const Point king{pick(0, 9), pick(0, 9)};
  board[king] = 'K';
  const int spread = pick(1, 9);
  const auto near = [spread](int centre) {
    return pick(std::max(0, centre - spread), std::min(9, centre + spread + 1));
  };
  const auto scatter = [&](char piece, int count) {
    for (int i = 0; i < count; ++i) {
      const Point at{near(king.file), near(king.rank)};
      if (board[at] == '.' && !ReferenceBoard::is_restricted(at)) board[at] = piece;
    }
  };
  scatter('A', pick(0, 17));
  scatter('D', pick(0, 9));
  board.attackers_to_move = pick(0, 2) == 0;
  board.quiet_plies = pick(0, 51);
  board.move_number = pick(1, 700);
  return board;
}

std::set<std::string> names_of(const MoveList& moves) {
  std::set<std::string> names;
  for (const Move move : moves) names.insert(move.name());
  return names;
}

/// Symmetries 0 to 7: each bit turns on one of three reflections.
Square reflect(Square square, int symmetry) {
  const int file = (symmetry & 1) != 0 ? 8 - square.file() : square.file();
  const int rank = (symmetry & 2) != 0 ? 8 - square.rank() : square.rank();
  return (symmetry & 4) != 0 ? Square(file * kBoardSize + rank) : Square(file, rank);
}

Position reflect(Position position, int symmetry) {
  for (Bitboard* squares : {&position.pieces.attackers, &position.pieces.defenders, &position.king}) {
    for (const Square square : std::exchange(*squares, {})) *squares |= Bitboard(reflect(square, symmetry));
  }
  return position;
}

}  // namespace

TEST_CASE("the bitboard rules agree with the square-by-square ones") {
  check_property("on moves, captures and endings", [] {
    const ReferenceBoard board = any_board();
    RC_LOG() << board.fen();
    const Position position = parse_fen(board.fen());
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
    const Position position = parse_fen(board.fen());
    MoveList accepted;
    for (int pair = 0; pair < kSquareCount * kSquareCount; ++pair) {
      const Move move{Square(pair / kSquareCount), Square(pair % kSquareCount)};
      if (!check_move(position, move)) accepted.push_back(move);
    }
    RC_ASSERT(names_of(accepted) == board.slides());
  });
}

TEST_CASE("FEN round-trips") {
  check_property("from text and from a position", [] {
    const std::string fen = any_board().fen();
    const Position position = parse_fen(fen);
    RC_ASSERT(to_fen(position) == fen);
    for (const Move move : legal_moves(position))
      RC_ASSERT(parse_fen(to_fen(play(position, move))) == play(position, move));
  });
}

TEST_CASE("results do not change under the board's eight symmetries") {
  check_property("for every move", [] {
    const Position position = parse_fen(any_board().fen());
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
