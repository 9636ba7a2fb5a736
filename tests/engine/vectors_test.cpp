
#include <algorithm>

#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/rules/perft.h"
#include "tests/engine/verdict.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"

namespace hnefatafl::test {
namespace {

using namespace engine;

std::string expected_verdict(const Json& vector) {
  return vector["reason"].is_null() ? vector["status"].text() : vector["status"].text() + " " + vector["reason"].text();
}

void check_perft(int depth, int threads, InstructionSet set = best_instruction_set()) {
  for (const Json& vector : read_vectors("perft.jsonl")) {
    INFO(vector["fen"].text() << " at depth " << depth);
    const auto expected = vector["nodes"].items().at(static_cast<std::size_t>(depth - 1)).integer();
    CHECK(perft(parse_fen(vector["fen"].text()), depth, threads, set) == static_cast<std::uint64_t>(expected));
  }
}

}  // namespace

TEST_CASE("each single move of the vectors is judged as recorded") {
  for (const Json& vector : read_vectors("cases.jsonl")) {
    INFO(vector["name"].text());
    const Position position = parse_fen(vector["fen"].text());
    const Move move = parse_move(vector["move"].text()).value();
    const bool legal = vector["legal"].boolean();
    CHECK(check_move(position, move).has_value() != legal);
    CHECK(std::ranges::count(legal_moves(position), move) == (legal ? 1 : 0));
    if (!legal) continue;

    std::vector<std::string> captured;
    for (const Square square : captures_of(position, move).squares(move)) captured.push_back(square.name());
    std::ranges::sort(captured);
    CHECK(captured == vector["captured"].texts());
    CHECK(to_fen(play(position, move)) == vector["fenAfter"].text());
    CHECK(verdict_of(play(position, move)) == expected_verdict(vector));
  }
}

TEST_CASE("each generated game ends as recorded, and no sooner") {
  for (const Json& vector : read_vectors("games.jsonl")) {
    Position position = start_position();
    for (const std::string& text : words_of(vector["moves"].text())) {
      const Move move = parse_move(text).value();
      REQUIRE(std::ranges::count(legal_moves(position), move) == 1);
      position = play(position, move);
    }
    CHECK(to_fen(position) == vector["fen"].text());
    CHECK(verdict_of(position) == expected_verdict(vector));
  }
}

TEST_CASE("perft matches the vectors to depth 4, with every instruction set") {
  const InstructionSet set = GENERATE(from_range(instruction_sets()));
  for (int depth = 1; depth <= 4; ++depth) check_perft(depth, 1, set);
}

TEST_CASE("perft matches the vectors at depth 5 on two threads") { check_perft(5, 2); }

TEST_CASE("a finished game has no moves to count") {
  const Position drawn = parse_fen("9/9/6K2/9/9/9/1A7/9/9 d 50 10");
  CHECK(perft(drawn, 0) == 1);
  CHECK(perft(drawn, 1) == 0);
}

}  // namespace hnefatafl::test
