#include <fmt/core.h>

#include "engine/rules/fen.h"
#include "events/formats/opentafl/record_reader.h"
#include "events/formats/opentafl/record_writer.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/played_log.h"
#include "tests/support/recorded_events.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {
namespace {

using namespace events;

/// This variant with every default left out, as OpenTafl writes it.
constexpr std::string_view kShortRules = "dim:9 name:Any surf:n atkf:y ks:m cenp:K cenh: ";
constexpr std::string_view kStartRecord = "start:/3ttt3/4t4/4T4/t3T3t/ttTTKTTtt/t3T3t/4T4/4t4/3ttt3/";

struct Records : Scratch {
  History read(std::string_view text) {
    RecordReader reader("game.otg", LineReader(write("game.otg", text)), GameId{1});
    History history;
    reader.read([&history](const Recorded& recorded) { evolve(history, recorded); });
    accounts = reader.state().accounts;
    return history;
  }

  History read_turns(std::string_view turns, std::string_view tags = "") {
    return read(fmt::format("{}[rules:{}{}]\n{}", tags, kShortRules, kStartRecord, turns));
  }

  std::string rewrite(const History& history) const { return opentafl_record(history, accounts, history.plies.size()); }

  Accounts accounts;
};

}  // namespace

TEST_CASE_METHOD(Records, "every sample game comes back from its OpenTafl record") {
  Log log;
  play_games(log, sample_games().size());
  const auto players = fold<Accounts>(log);
  for (const GameStarted& started : events_of<GameStarted>(log)) {
    History played;
    log.replay(started.game, 0, kEndOfLog, [&played](const Recorded& recorded) { evolve(played, recorded); });
    const History again = read(opentafl_record(played, players, played.plies.size()));
    CHECK((again.game.moves == played.game.moves && again.game.outcome == played.game.outcome));
    CHECK(accounts.players.at(1).name == players.at(started.seats.defenders.player).name);
  }
}

TEST_CASE_METHOD(Records, "a record marks the king and the captures, and keeps an opening whole") {
  const std::string rules = rules_string(engine::parse_fen("9/9/6A2/9/K8/9/9/9/1AD6 d"));
  CHECK_THAT(rules, contains("atkf:n") && ends_with("starti:/9/9/6t2/9/K8/9/9/9/1tT6/"));
  const History game = read(fmt::format("[start-fen:9/9/6A2/9/K8/9/9/9/1AD6 d 4 10]\n[rules:{}]\n1. a5-a1", rules));
  CHECK(rewrite(game) == fmt::format("[event:Game 1]\n[attackers:attackers]\n[defenders:defenders]\n[result:-1]\n"
                                     "[termination:king_escaped]\n[start-fen:9/9/6A2/9/K8/9/9/9/1AD6 d 4 10]\n"
                                     "[rules:{}]\n\n1. Ka5-a1xb1",
                                     rules));
  CHECK_THAT(opentafl_record(game, accounts, 0), contains("[result:?]") && !contains("termination"));
  const History upside_down = read(fmt::format("[rules:{}start:/1tT6/9/9/9/K8/9/6t2/9/9/]", kShortRules));
  CHECK(to_fen(upside_down.game.position()) == "9/9/6A2/9/K8/9/9/9/1AD6 a 0 1");
  CHECK(read_turns("", "[position:/1tT6/9/9/9/K8/9/6t2/9/9/]").game.position() == upside_down.game.position());
}

TEST_CASE_METHOD(Records, "++ stands for the capture of the king, among marked captures too") {
  const std::string start =
      fmt::format("[rules:{}]\n", rules_string(engine::parse_fen("9/3A5/2AK4A/3A5/9/9/1AD4A1/9/6D2 a")));
  for (const char* last : {"i7-e7++", "i7-e7xKd7++", "i7-e7xd7"})
    CHECK(read(start + "1. h3-d3xc3 g1-g2 2. " + last).game.outcome.value().reason == engine::EndReason::king_captured);
  CHECK_THROWS_WITH(read(start + "1. h3-d3xc3 g1-g2 2. i7-e7"), contains("the move takes d7"));
}

TEST_CASE_METHOD(Records, "names and notes cannot break out of a record") {
  History game = read_turns("1. e2-d2 e3-h3");
  accounts.players.at(0).name = "No 1. bot] [x";
  game.plies.at(1).note = "a|b]\n2. a4-a2 \x1B";
  const History again = read(rewrite(game));
  CHECK(accounts.players.at(0).name == "No 1.\u00A0bot) (x");
  CHECK((again.plies.size() == 2 && !again.plies[0].note));
  CHECK(again.plies.at(1).note == "a/b) 2. a4-a2 \\u001B");
}

TEST_CASE_METHOD(Records, "a record reads the same however it was typed or saved") {
  const std::string clean = rewrite(read_turns("1. b5-b1 e4-h4\n[one|two words]\n2. a4-e4xe3\n"));
  CHECK_THAT(clean, ends_with("\n1. b5-b1 e4-h4\n[one|two words]\n2. a4-e4xe3"));
  for (const char* turns : {"\r\n\r\n1. B5-B1 E4-H4\r\n[ one | two\r\n\r\nwords ]\r\n\r\n2.  A4-E4XE3",
                            "1.b5b1 e4h4 [one|two words] 2.a4e4",
                            "[start-comment:First,\n1. think.]\n1. b5-b1+ e4-h4-\n[one|two words]\n"
                            "1b.1.1a. ..... e4-g4\n[|a variation]\n1b.1.2a. a4-a2\n2. a4-e4xe3!\n"}) {
    CHECK(rewrite(read_turns(turns)) == clean);
  }
  CHECK(rewrite(read(fmt::format("\xEF\xBB\xBF[ Rules : DIM:9 cor:i9,a1,a9,i1,\n cen:default SURF:N ks:m cenp:K cenh: "
                                 "cenhe:tTK {}]1. b5-b1 e4-h4 [one|two words] 2. a4-e4",
                                 kStartRecord))) == clean);
}

TEST_CASE_METHOD(Records, "a record's result gives an ending off the board") {
  const auto ending = [this](std::string_view tags, std::string_view turns = "1. e2-d2") {
    const auto outcome = read_turns(turns, tags).game.outcome;
    return outcome ? outcome->describe() : "none";
  };
  CHECK(ending("[result:?]") == "none");
  CHECK(ending("[result:-1][termination:Black resigns]") == "defenders_win by resignation");
  CHECK(ending("[result:1][termination:White lost on Time]") == "attackers_win by timeout");
  for (const char* spent : {"12 0/0, 0 0/0", "12,0", "0 30/2, 0 30/0", "5, -1 0/3"})
    CHECK(ending(fmt::format("[result:1][time-remaining:{}]", spent)) == "attackers_win by timeout");
  for (const char* left : {"0 0/0, 12 0/0", "12 0/0, 0 30/1", "0", ""})
    CHECK(ending(fmt::format("[result:1][time-remaining:{}]", left)) == "attackers_win by resignation");
  CHECK(ending("[result:-1][time-remaining:0 0/0, 12 0/0]") == "defenders_win by timeout");
  CHECK(ending("[result:0]") == "draw by agreement");
  CHECK(ending("", "1. e2-d2 ---") == "attackers_win by resignation");
}

TEST_CASE_METHOD(Records, "a record of another variant is refused with each rule that differs") {
  for (const auto& rule :
       words_of("dim:11 esc:e surf:y tfr:d ka:n ks:s kj:r spd:4 cor:a1, cen: afor:e1 cenp:tTK cens:tK "
                "corp: cors:TK cenh:T cenhe:t corh: cenre:t sw:s efe:y linc:y ber:c")) {
    CHECK_THROWS_WITH(read(fmt::format("\n[rules:{}{} {}]", kShortRules, rule, kStartRecord)),
                      contains(fmt::format("game.otg: line 2: the record is of another variant: it has '{}'", rule)));
  }
  CHECK_THROWS_WITH(read(fmt::format("[rules:dim:9 esc:e {}]", kStartRecord)),
                    contains("'esc:e'") && contains("'ks:s' by default"));
  CHECK_THROWS_WITH(read(fmt::format("[rules:{}start:/c8/9/9/9/K8/9/9/9/9/]", kShortRules)), contains("the piece 'c'"));
  CHECK_THROWS_WITH(read(fmt::format("[rules:{}new:y {}]", kShortRules, kStartRecord)),
                    contains("not known here, 'new'"));

  const std::string twice_back = "1. e2-d2 e3-d3\n2. d2-e2 d3-e3\n3. e2-d2 e3-d3\n4. d2-e2 d3-e3";
  CHECK_THROWS_WITH(read_turns(twice_back), contains("line 5") && contains("'tfr:d' by default"));
  CHECK(read(fmt::format("[rules:{}]\n{}", rules_string(engine::start_position()), twice_back)).plies.size() == 8);
}

TEST_CASE_METHOD(Records, "a damaged record is reported by line") {
  for (const auto& [turns, cause] : std::vector<std::pair<std::string, std::string>>{
           {"1. e2-d2 e3-h", "line 2: 'e3-h' is not a move"},
           {"1. e1-e3", "line 2: 'e1-e3' is illegal: e2 blocks"},
           {"1. b5-b1 e4-h4\n2. a4-e4xf4", "line 3: 'a4-e4xf4' has the wrong captures; the move takes e3"},
           {"1. e2-d2 e3-h3\n3. a4-a2", "line 3: turn 2 should come here"},
           {"1. e2-d2\n2. a4-a2", "line 3: turn 1 has one move"},
           {"1. e2-d2\n[a comment\nthat goes on", "the [ on line 3 is never closed"},
           {"e2-d2", "line 2: 'e2-d2' is neither a tag nor a turn"},
           {"1. e2-d2 ---\n2. a4-a2", "line 3: 'a4-a2' comes after the game has ended"},
           {"1. e2-d2\n[rules:dim:9]", "line 3: a second game begins here"},
           {"[result:1-0]", "line 2: the result must be"},
           {"[result:-1]\n1. e2-d2 ---", "line 2: the result is -1, but the moves end as attackers_win"},
           {"[result:1]\n[termination:king_captured]\n1. e2-d2", "the record is cut off"},
       }) {
    CHECK_THROWS_WITH(read_turns(turns), contains(cause));
  }
  CHECK_THROWS_WITH(read("[result:1]\n1. e2-d2"), contains("needs a [rules:...] tag"));
}

}  // namespace hnefatafl::test
