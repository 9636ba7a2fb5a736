#include "engine/search/search.h"

#include <catch2/catch.hpp>

#include <set>

#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "tests/engine/verdict.h"

namespace hnefatafl::test {
namespace {

using namespace engine;

std::string choice(std::string_view fen, int depth) { return best_move(parse_fen(fen), {.depth = depth}).name(); }

}  // namespace

TEST_CASE("the search wins at once when it can, and stops an escape") {
  const int depth = GENERATE(1, 2, 3, 4);
  CHECK(choice("2A1K4/9/1A7/9/9/9/9/9/9 d 0 10", depth) == "e9i9");
  CHECK(choice("9/9/9/9/9/6D2/9/1A7/3AKA3 a 0 10", depth) == "b2e2");
  CHECK(choice("2A1K4/9/9/9/9/9/6A2/9/9 a 0 10", depth) == "g3g9");
}

TEST_CASE("the seed chooses among equal moves, and repeats") {
  std::set<std::string> openings;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Move move = best_move(start_position(), {.depth = 2, .seed = seed});
    CHECK(move == best_move(start_position(), {.depth = 2, .seed = seed}));
    openings.insert(move.name());
  }
  CHECK(openings.size() > 1);
}

TEST_CASE("a search that is stopped still gives a legal move") {
  const Move move = best_move(start_position(), {.depth = 30, .must_stop = [] { return true; }});
  CHECK_FALSE(check_move(start_position(), move));
}

}  // namespace hnefatafl::test
