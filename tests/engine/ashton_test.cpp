// What Ashton Tablut has and the default game lacks: camps, and endings that depend on the moves.

#include <set>

#include "engine/rules/fen.h"
#include "engine/rules/line.h"
#include "engine/rules/perft.h"
#include "engine/search/level.h"
#include "engine/util/rng.h"
#include "tests/engine/solver.h"
#include "tests/engine/verdict.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"

namespace hnefatafl::test {
namespace {

using namespace engine;

Position ashton(std::string_view fen) { return parse_fen(fen, Variant::ashton); }

Line line_of(const Position& start, const std::string& moves) {
  Line game(start);
  for (const std::string& move : words_of(moves)) game.play(parse_move(move).value());
  return game;
}

/// Perft with a set of the positions seen, which shares nothing with the engine's way to find a repetition.
std::uint64_t leaves_without_repeats(const Position& position, int depth, std::set<std::uint64_t>& seen) {
  std::uint64_t leaves = 0;
  for (const Move move : legal_moves(position)) {
    const Position next = play(position, move);
    if (depth == 1) {
      ++leaves;
    } else if (!next.king.empty() && seen.insert(next.key()).second) {
      leaves += leaves_without_repeats(next, depth - 1, seen);
      seen.erase(next.key());
    }
  }
  return leaves;
}

}  // namespace

TEST_CASE("an Ashton move or FEN is refused with the camp or throne that it offends") {
  const auto fault = [](std::string_view fen, std::string_view move) {
    return fault_in_move(ashton(fen), move).value();
  };
  CHECK(fault("9/9/6K2/9/9/9/9/9/3A5 a", "d1d9") ==
        "Only a piece that starts in that camp may stop on the camp square d9.");
  CHECK_THAT(fault("9/9/6K2/9/9/9/1D7/7A1/9 d", "b3b7"), contains("cross the camp square b5"));
  CHECK(fault("9/9/9/9/9/4K4/9/7A1/9 d", "e4e5") == "No piece may stop on the throne e5, not even the king.");
  CHECK_THROWS_WITH(ashton("9/9/6K2/9/1D7/9/9/9/A8 a"), contains("only an attacker may stand on the camp square b5"));
  CHECK_THROWS_WITH(ashton("9/9/6K2/9/4A4/9/9/9/9 a"), contains("only the king may stand on e5"));
}

TEST_CASE("an Ashton FEN counts quiet plies far past 50, and still reads back at the most") {
  const Position last = play(ashton("9/9/6K2/9/9/9/9/9/A8 a 65535 9"), parse_move("a1b1").value());
  CHECK_FALSE(outcome_of(last));
  CHECK(ashton(to_fen(last)) == last);
  CHECK_THROWS_WITH(ashton("9/9/6K2/9/9/9/9/9/A8 a 65536 9"), contains("from 0 to 65535"));
}

TEST_CASE("a repetition draws in Ashton alone, and the start is no occurrence") {
  CHECK_FALSE(line_of(start_position(Variant::ashton), "e3d3 d1c1 d3e3 c1c2").outcome());
  CHECK_FALSE(line_of(ashton("9/9/9/9/4K4/9/4D4/2A6/9 d 30 40"), "e3d3 c2b2 d3e3 b2c2").outcome());
  CHECK(verdict_of(line_of(ashton("9/9/9/9/4K4/9/4D4/2A6/9 d"), "e3d3 c2b2 d3e3 b2c2 e3d3").outcome()) ==
        "draw repetition");
  CHECK_FALSE(line_of(parse_fen("9/9/9/9/4K4/9/4D4/2A6/9 d"), "e3d3 c2b2 d3e3 b2c2 e3d3").outcome());
  // The position that a capture leaves is an occurrence, and the same board with the other side to move is not.
  CHECK(line_of(ashton("9/9/2D6/9/4K4/9/9/3A3A1/9 d"), "c7c2 h2h3 c2c3 h3h2 c3c2").outcome());
  CHECK_FALSE(line_of(ashton("9/9/9/9/4K4/9/4D4/2A6/9 d"), "e3d3 c2b2 d3c3 b2c2 c3g3 c2b2 g3d3").outcome());
}

TEST_CASE("an Ashton game is drawn at its thousandth ply") {
  Line game(ashton("9/2A6/9/9/4K4/9/1D3D3/7A1/A8 d"));
  std::set<std::uint64_t> seen;
  for (Rng rng(1); !game.outcome();) {
    const Move move = rng.pick(legal_moves(game.position()));
    const Position next = play(game.position(), move);
    if (next.king == game.start().king && next.quiet_plies > 0 && seen.insert(next.key()).second) game.play(move);
  }
  CHECK(game.moves().size() == 1000);
  CHECK(verdict_of(game.outcome()) == "draw ply_limit");
  CHECK(moves_to_win(Searcher().search(game.at(998).position, {.depth = 6}).score) > 1);
  CHECK(Searcher().search(game.at(998), {.depth = 6}).score == 0);
}

TEST_CASE("perft leaves out what would follow a repetition") {
  const Position crowded = ashton("9/9/9/4A4/3AKA3/9/9/9/9 d");
  const Position boxed_in = ashton("9/9/4A4/3A5/3AKA3/4A4/9/A8/D1A6 a");
  for (const Position& position : {crowded, boxed_in}) {
    std::set<std::uint64_t> seen;
    CHECK(perft(position, 6, 2) == leaves_without_repeats(position, 6, seen));
  }
}

TEST_CASE("the house seeks a repetition when it is lost, and avoids one when it is ahead") {
  const int level = GENERATE(range(2, kLevels + 1));
  const Position ringed = ashton("9/9/3AAA3/2A3A2/2A1K1A2/2A3A2/3AAA3/1A7/D8 d");
  const Line lost = line_of(ringed, "a1b1 b2c2 b1a1 c2b2");
  const SearchReport escape = house_search(lost, level, 1, {.nodes = 50'000});
  CHECK(escape.best_move().name() == "a1b1");
  CHECK(escape.score == 0);

  // Whatever it would play with no history, it plays something else once that move would draw.
  const Position ahead = play(ringed, parse_move("a1b1").value());
  const Move best = house_move(ahead, level, 1, {.nodes = 50'000});
  const Move back{best.to, best.from};
  const Line repeatable = line_of(ahead, best.name() + " b1a1 " + back.name() + " a1b1");
  REQUIRE(repeatable.position().pieces == ahead.pieces);
  CHECK(house_move(repeatable, level, 1, {.nodes = 50'000}) != best);
}

TEST_CASE("the search finds Ashton's forced wins of one to three moves for both sides") {
  std::set<std::pair<Side, int>> kinds;
  for (const Json& vector : read_vectors("ashton/games.jsonl")) {
    const Line game = line_of(start_position(Variant::ashton), vector["moves"].text());
    for (const Position& position : game.positions().last(std::min<std::size_t>(14, game.moves().size()))) {
      if (outcome_of(position)) continue;
      const SearchReport report = Searcher({.table_bytes = 1 << 16}).search(position, {.nodes = 3'000});
      const int moves = moves_to_win(report.score).value_or(0);
      if (moves < 1 || moves > 3 || (!kinds.emplace(position.side_to_move, moves).second && moves == 3)) continue;
      INFO(to_fen(position));
      CHECK(Solver().wins_by(position, report.best_move(), moves));
    }
  }
  CHECK(kinds.size() == 6);
}

}  // namespace hnefatafl::test
