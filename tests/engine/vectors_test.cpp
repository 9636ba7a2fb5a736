
#include <algorithm>

#include "engine/rules/fen.h"
#include "engine/rules/line.h"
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

std::vector<Json> vectors_of(Variant variant, const std::string& name) {
  return read_vectors(variant == kDefaultVariant ? name : std::string(name_of(variant)) + "/" + name);
}

void check_perft(Variant variant, int depth, int threads, InstructionSet set = best_instruction_set()) {
  for (const Json& vector : vectors_of(variant, "perft.jsonl")) {
    INFO(vector["fen"].text() << " at depth " << depth);
    const auto expected = vector["nodes"].items().at(static_cast<std::size_t>(depth - 1)).integer();
    CHECK(perft(parse_fen(vector["fen"].text(), variant), depth, threads, set) == static_cast<std::uint64_t>(expected));
  }
}

}  // namespace

TEST_CASE("each single move of the vectors is judged as recorded") {
  const Variant variant = GENERATE(from_range(kVariants));
  for (const Json& vector : vectors_of(variant, "cases.jsonl")) {
    INFO(vector["name"].text());
    const Position position = parse_fen(vector["fen"].text(), variant);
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
  const Variant variant = GENERATE(from_range(kVariants));
  for (const Json& vector : vectors_of(variant, "games.jsonl")) {
    Line game(start_position(variant));
    for (const std::string& text : words_of(vector["moves"].text())) {
      const Move move = parse_move(text).value();
      REQUIRE_FALSE(game.outcome());
      REQUIRE(std::ranges::count(legal_moves(game.position()), move) == 1);
      game.play(move);
    }
    CHECK(to_fen(game.position()) == vector["fen"].text());
    CHECK(verdict_of(game.outcome()) == expected_verdict(vector));
  }
}

TEST_CASE("perft matches the vectors to depth 4, with every instruction set") {
  const InstructionSet set = GENERATE(from_range(instruction_sets()));
  const Variant variant = GENERATE(from_range(kVariants));
  for (int depth = 1; depth <= 4; ++depth) check_perft(variant, depth, 1, set);
}

TEST_CASE("perft matches the vectors at depth 5 on two threads") { check_perft(kDefaultVariant, 5, 2); }

TEST_CASE("a finished game has no moves to count") {
  const Position drawn = parse_fen("9/9/6K2/9/9/9/1A7/9/9 d 50 10");
  CHECK(perft(drawn, 0) == 1);
  CHECK(perft(drawn, 1) == 0);
}

}  // namespace hnefatafl::test
