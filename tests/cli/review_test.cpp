#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

/// In `game.otg` the king could escape after ply 1, and goes the other way. The attackers then take him.
struct ThrownGame : Workbench {
  ThrownGame() {
    const std::string record = output_of("hnefatafl replay data --game 1 --format otg");
    const auto rules = record.find("[rules:");
    write("game.otg", record.substr(rules, record.find("starti:") - rules) +
                          "starti:/2t1K4/9/7t1/9/9/9/1t7/3t1t3/3t1t3/]\n\n"
                          "1. b3-b2 Ke9-e1\n2. d2-e2xKe1++\n");
  }

  /// An engine that always gives this answer.
  static std::string always(std::string_view move) {
    return fmt::format(
        "--engine 'while read -r w _; do case $w in uci) echo uciok;; isready) echo readyok;; "
        "go) echo info depth 2 score cp 7; echo bestmove {};; quit) exit;; esac; done'",
        move);
  }
};

}  // namespace

TEST_CASE_METHOD(ThrownGame, "replay --analyse scores every move, and gives the better move for a blunder") {
  const std::string page = output_of("hnefatafl replay game.otg --analyse --nodes 5000");
  CHECK_THAT(page,
             contains("#-1  attackers b3b2") && contains("#+1  defenders e9e1") && contains("#+1  attackers d2e2") &&
                 contains("BLUNDER, misses a win. Better is e9i9 (#-1): e9i9\n") && contains(" 1 by the defenders"));

  const Json reply(output_of("hnefatafl replay game.otg --analyze --nodes 5000 --format json"));
  REQUIRE(reply["analysis"].items().size() == reply["moves"].items().size());
  CHECK(reply["analysis"].items()[1].dump() == R"({"move":"e9e1","score":{"mate":1},"bestScore":{"mate":-1},)"
                                               R"("bestLine":["e9i9"],"lossPercent":100,"blunder":true})");
  CHECK_FALSE(reply["analysis"].items()[2]["blunder"].boolean());

  const std::string whole_game = "hnefatafl replay data --game 1 --analyse --nodes 500 --threads ";
  CHECK(output_of(whole_game + "1") == output_of(whole_game + "3"));
}

TEST_CASE_METHOD(ThrownGame, "replay --engine shows where an engine plays differently") {
  const std::string house = "hnefatafl replay game.otg --engine 'hnefatafl engine' --depth 2 ";
  CHECK(output_of(house + "--side defenders --analyse --option hash=1 --option 'Move Overhead = 0'") ==
        "after ply 1, defenders played e9e1 (#+1, BLUNDER); now e9i9 (#-1) [depth 2 score mate 1]\n"
        "The engine plays differently in 1 of 1 position.\n");
  CHECK(output_of("hnefatafl replay game.otg --ply 0 " + always("B3-B2")) ==
        "The engine plays differently in 0 of 1 position.\n");
  CHECK_THAT(output_of("hnefatafl replay game.otg " + always("b3b2")),
             contains("after ply 1, defenders played e9e1; now b3b2 [depth 2 score cp 7] ILLEGAL: ") &&
                 ends_with("in 2 of 3 positions.\n"));
  CHECK(Json(output_of(house + "--ply 1 --format json"))["engine"].dump() ==
        R"([{"ply":1,"side":"defenders","played":"e9e1","move":"e9i9","differs":true,"error":null,)"
        R"("info":"depth 2 score mate 1"}])");

  // Game 2 was lost on time, so its last position is the one that matters.
  CHECK_THAT(output_of("hnefatafl replay data --game 2 --engine 'hnefatafl engine' --depth 1"),
             contains("played nothing"));
}

TEST_CASE_METHOD(ThrownGame, "a review that cannot be done says why") {
  const std::string replay = "hnefatafl replay game.otg ";
  check_fails(replay + always("e2d2; exit 3"), "after ply 1, the engine exited with status 3");
  check_fails(replay + always("e2d2") + " --option Hash=1", "has no option 'Hash'");
  check_fails(replay + "--engine x --option $'Hash=1\\nquit'", "NAME=VALUE on one line", 2);
  check_fails(replay + "--side attackers", "need --engine", 2);
  check_fails(replay + "--nodes 5", "need --analyse or --engine", 2);
  check_fails(replay + "--analyse --format otg", "not otg", 2);
  check_fails("hnefatafl replay data --analyse", "need --game", 2);
  // The last move of game 1 takes nothing here, though it should.
  check_fails(
      R"(sed '/"ply":24,/s/"captured":[^]]*]/"captured":[]/' export.jsonl | hnefatafl replay - --game 1 --analyse)",
      "breaks the rules");
}

}  // namespace hnefatafl::test
