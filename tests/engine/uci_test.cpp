// Reading what other engines say.

#include "engine/uci/answer.h"
#include "engine/uci/option.h"
#include "tests/support/catch.h"

namespace hnefatafl::test {

TEST_CASE("an option is set by its declared type, in the engine's own spelling") {
  const auto command = [](const std::string& declared, std::string_view value) {
    return engine::uci::option_offered("option name My  Knob type " + declared).value().command_for(value);
  };
  const std::string spin = "spin default 1 min -5 max 5";
  const std::string combo = "combo default Very Solid var Very Solid var Risky";
  CHECK(command(spin, "+05") == "setoption name My Knob value 5\n");
  CHECK(command("spin default 1", "-900") == "setoption name My Knob value -900\n");
  CHECK(command("check default false", "TRUE") == "setoption name My Knob value true\n");
  CHECK(command(combo, "very solid") == "setoption name My Knob value Very Solid\n");
  CHECK(command("string default var x", "Two  Words") == "setoption name My Knob value Two  Words\n");
  CHECK(command("string default <empty>", "") == "setoption name My Knob value <empty>\n");
  CHECK(command("button", "") == "setoption name My Knob\n");
  for (const char* bad : {"6", "-6", "1.5", "", "two"}) CHECK_THROWS_WITH(command(spin, bad), contains("from -5 to 5"));
  CHECK_THROWS_WITH(command("check default false", "yes"), contains("one of 'true', 'false'"));
  CHECK_THROWS_WITH(command(combo, "Very"), contains("one of 'Very Solid', 'Risky'"));
  CHECK_THROWS_WITH(command("button", "5"), contains("takes no value"));
}

TEST_CASE("info lines give the best line's last exact score, with its depth") {
  using engine::Assessment;
  const auto after = [](std::initializer_list<std::string_view> lines) {
    engine::uci::Answer answer;
    for (const std::string_view line : lines) answer.read(line);
    return answer.assessment;
  };
  constexpr std::string_view kBest = "info depth 7 seldepth 12 multipv 1 score cp 111 nodes 500 pv e2d2";
  CHECK(after({kBest, "info depth 7 score cp -999 multipv 2 nodes 900"}) == Assessment{7, 111, {}, 900});
  CHECK(after({kBest, "info depth 8 score cp 300 lowerbound", "info depth 9 currmove e2c2"}) ==
        Assessment{7, 111, {}, 500});
  CHECK(after({kBest, "info string depth 1 score cp 5", "debug: score cp 5"}) == Assessment{7, 111, {}, 500});
  CHECK(after({kBest, "INFO score mate -3 depth 9"}).text() == "depth 9 score mate -3");
  CHECK(after({"info depth 4", "info score cp +12.0", "info nodes 9000000000"}) ==
        Assessment{4, 12, {}, 9'000'000'000});
  CHECK(after({"info depth 3", "info depth -1 score cp inf nodes many"}) == Assessment{3});
}

}  // namespace hnefatafl::test
