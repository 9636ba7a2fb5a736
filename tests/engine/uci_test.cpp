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

}  // namespace hnefatafl::test
