#include "events/game/game.h"

#include "engine/rules/fen.h"
#include "events/game/game_report.h"
#include "events/support/unicode.h"
#include "tests/engine/verdict.h"
#include "tests/events/story.h"
#include "tests/support/catch.h"

namespace hnefatafl::test {
namespace {

using namespace events;
using namespace std::chrono_literals;
using Code = Refusal::Code;
using engine::Side;

constexpr GameId kGame{1};
constexpr PlayerId kAttacker{6};
constexpr PlayerId kDefender{7};

struct GameStory : Story<Game> {
  explicit GameStory(std::string_view fen = engine::kStartFen, TimeControl clock = {10s}) {
    happen(GameStarted{{}, {{kAttacker, 1200}, {kDefender, 1200}}, QueueOrigin{}, {engine::parse_fen(fen), clock}});
  }

  Decision move(PlayerId player, const std::string& text, std::optional<std::size_t> ply = std::nullopt) {
    Decision decision = apply(decide(state, PlayMove{kGame, player, text, ply}, {thinking}));
    if (!decision.refusal) thinking = {};
    return decision;
  }

  Decision resign(PlayerId player) { return apply(decide(state, Resign{kGame, player}, {thinking})); }

  Millis thinking{};
};

}  // namespace

TEST_CASE("a winning move, its note and the end are one decision") {
  GameStory story("9/9/6A2/9/K8/9/9/9/1AD6 d 4 10");
  story.thinking += 1500ms;
  const Decision decision =
      story.apply(decide(story.state, PlayMove{kGame, kDefender, "a5a1", 0, "mate"}, {story.thinking}));
  engine::Captures east;
  east.add(engine::Direction::east);
  CHECK(decision.events ==
        std::vector<Event>{MovePlayed{kGame, engine::parse_move("a5a1").value(), east, 1500ms},
                           MoveNoted{kGame, "mate"},
                           GameEnded{kGame, {engine::Status::defenders_win, engine::EndReason::king_escaped}}});
  CHECK(story.state.awaits_rating());
  CHECK_FALSE(story.move(kDefender, "a5a1", 0).refusal);
}

TEST_CASE_METHOD(GameStory, "a move's checks come in their documented order") {
  CHECK(code_of(decide(Game{}, PlayMove{kGame, kAttacker, "junk", 9}, {thinking})) == Code::not_found);
  CHECK(code_of(move(PlayerId{8}, "junk", 9)) == Code::forbidden);
  CHECK(code_of(move(kDefender, "junk", 9)) == Code::stale_ply);
  CHECK(code_of(move(kDefender, "junk", 0)) == Code::not_your_turn);
  CHECK(code_of(move(kAttacker, "junk", 0)) == Code::illegal_move);
  CHECK(state.moves.empty());
  resign(kDefender);
  CHECK(code_of(move(PlayerId{8}, "junk", 9)) == Code::forbidden);
  CHECK(code_of(move(kDefender, "junk", 9)) == Code::game_over);
}

TEST_CASE_METHOD(GameStory, "only a player's own move at its own ply counts as a repeat") {
  move(kAttacker, "e2d2");
  move(kDefender, "e3h3");
  const Decision repeat = move(kAttacker, " E2-D2", 0);
  CHECK((repeat.events.empty() && !repeat.refusal));
  CHECK(code_of(move(kDefender, "e2d2", 0)) == Code::stale_ply);
  CHECK(code_of(move(kAttacker, "e2c2", 0)) == Code::stale_ply);
  CHECK(code_of(move(kAttacker, "e2d2")) == Code::illegal_move);
  CHECK(state.moves.size() == 2);
}

TEST_CASE_METHOD(GameStory, "each move has the whole timeout, and not a millisecond more") {
  thinking += 9999ms;
  CHECK(decide(state, CheckClock{kGame}, {thinking}).events.empty());
  CHECK(state.time_left(thinking).attackers == 1ms);
  CHECK(state.time_left(thinking).defenders == 10s);
  CHECK_FALSE(move(kAttacker, "e2d2").refusal);

  thinking += 10s;
  SECTION("a timer") { apply(decide(state, CheckClock{kGame}, {thinking})); }
  SECTION("a late move") { CHECK(code_of(move(kDefender, "e3h3")) == Code::game_over); }
  SECTION("the winner resigning too late") { CHECK(code_of(resign(kAttacker)) == Code::game_over); }
  CHECK(verdict_of(state.outcome) == "attackers_win timeout");
  CHECK(state.moves.size() == 1);
  CHECK(decide(state, CheckClock{kGame}, {thinking}).events.empty());
}

TEST_CASE_METHOD(GameStory, "either side may resign, once, and the clock stops") {
  thinking += 3s;
  CHECK_FALSE(resign(kDefender).refusal);
  CHECK(verdict_of(state.outcome) == "attackers_win resignation");
  CHECK(code_of(resign(kAttacker)) == Code::game_over);
  CHECK(state.time_left(1h).attackers == 7s);
}

TEST_CASE_METHOD(GameStory, "each player's first 16 refused moves are kept, cut to 32 characters") {
  std::string runes;
  for (int i = 0; i < 32; ++i) runes += "ᚠ";
  CHECK(
      move(kAttacker, "  " + runes + "ᚢᚦ", 0).events ==
      std::vector<Event>{MoveRefused{kGame, kAttacker, Side::attackers, 0, runes, MoveRefused::Code::illegal_move, 0}});
  for (int i = 1; i < 16; ++i) CHECK(move(kAttacker, "e1e3").events.size() == 1);
  const Decision seventeenth = move(kAttacker, "e1e3");
  CHECK((seventeenth.events.empty() && code_of(seventeenth) == Code::illegal_move));
  CHECK(move(kDefender, "e3h3").events.size() == 1);
  CHECK(move(PlayerId{8}, "e3h3").events.empty());
  CHECK(state.turn_seq == 1);
}

TEST_CASE("a game that is over on the board, but whose end was not stored, takes no more moves") {
  GameStory story("9/9/6A2/9/9/9/9/9/K1D6 a 4 10");
  CHECK(code_of(story.move(kAttacker, "g7g1")) == Code::game_over);
  CHECK(verdict_of(story.state.outcome) == "defenders_win king_escaped");
}

TEST_CASE("a recorded move is applied as recorded, not judged again") {
  GameStory story("9/7K1/3A5/9/9/9/1AD6/9/9 a 3 10");
  story.happen(MovePlayed{kGame, engine::parse_move("d7d3").value(), {}, 0ms});
  CHECK(to_fen(story.state.position()) == "9/7K1/9/9/9/9/1ADA5/9/9 d 4 10");
}

TEST_CASE("a Fischer clock runs down over the game, and gains its increment after each move") {
  GameStory story(engine::kStartFen, {10s, 2s});
  story.thinking += 7s;
  story.move(kAttacker, "e2d2");
  story.thinking += 1s;
  story.move(kDefender, "e3h3");
  CHECK(story.state.time_left(0s).attackers == 5s);
  CHECK(story.state.time_left(0s).defenders == 11s);
  story.thinking += 4999ms;
  CHECK(decide(story.state, CheckClock{kGame}, {story.thinking}).events.empty());
  story.thinking += 1ms;
  CHECK(code_of(story.move(kAttacker, "d2e2")) == Code::game_over);
  CHECK(story.state.outcome == engine::Outcome{engine::Status::defenders_win, engine::EndReason::timeout});
}

TEST_CASE("a time control is read as people write it") {
  CHECK(parse_fischer("60+1") == TimeControl{60s, 1s});
  CHECK(parse_fischer(" 0.5 + 0.005 ") == TimeControl{500ms, 5ms});
  CHECK(parse_fischer("10") == TimeControl{10s, 0s});
  for (const char* bad : {"", "0+1", "10+", "+1", "1:30", "40/60", "10+-1", "nan", "86401", "1+1+1"})
    CHECK_FALSE(parse_fischer(bad));
}

TEST_CASE("a runner's report is judged move by move, whatever the runner thought") {
  using engine::EndReason;
  using engine::Outcome;
  using engine::Status;
  Game game;
  evolve(game, {1, kMorning,
                GameStarted{kGame,
                            {{kAttacker, 1200}, {kDefender, 1200}},
                            TournamentOrigin{TournamentId{1}, true},
                            {engine::parse_fen("4K4/9/9/9/9/9/1A7/9/9 a 0 1"), {1s, 0s}, false}}});
  const auto judge = [&](std::vector<ReportGame::Ply> plies, std::optional<ReportGame::Failure> failure = {}) {
    return decide(game, ReportGame{kGame, std::move(plies), std::move(failure)}, {});
  };
  const auto outcome = [](const Decision& decision) { return std::get<GameEnded>(decision.events.back()).outcome; };
  CHECK(outcome(judge({{"b3b2"}, {"e9i9"}})) == Outcome{Status::defenders_win, EndReason::king_escaped});
  CHECK(outcome(judge({{"b3b2"}, {"e9i8"}})) == Outcome{Status::attackers_win, EndReason::illegal_move});
  CHECK(outcome(judge({{"b3b2", 600ms}, {"e9e8"}, {"b2b3", 400ms}})) ==
        Outcome{Status::defenders_win, EndReason::timeout});
  CHECK(code_of(judge({{"b3b2"}})) == Code::bad_request);
  CHECK(code_of(judge({{"b3b2"}, {"e9i9"}, {"b2b3"}})) == Code::bad_request);
  CHECK(code_of(decide(game, PlayMove{kGame, kAttacker, "b3b2"}, {})) == Code::forbidden);

  const Decision crash = judge({{"b3b2"}}, {{Side::defenders, 5ms, "died", std::vector<std::string>(99, "\xFF")}});
  CHECK(outcome(crash) == Outcome{Status::attackers_win, EndReason::engine_failure});
  const auto& output = std::get<EngineFailed>(crash.events.at(1)).output;
  CHECK(output.size() == kMostOutputLines);
  CHECK(is_utf8(output.at(0)));
}

TEST_CASE("a report is judged by its game's variant, with the history of its moves") {
  Game game;
  evolve(game, {1, kMorning,
                GameStarted{kGame,
                            {{kAttacker, 1200}, {kDefender, 1200}},
                            TournamentOrigin{TournamentId{1}, true},
                            {start_position(engine::Variant::ashton), {1s}, false}}});
  ReportGame report{kGame, {{"e3f3"}, {"d1c1"}, {"f3g3"}, {"c1b1"}, {"g3f3"}, {"b1c1"}}};
  CHECK(std::get<GameEnded>(decide(game, report, {}).events.back()).outcome.reason == engine::EndReason::repetition);
  report.plies.push_back({"f3g3"});
  CHECK(code_of(decide(game, report, {})) == Code::bad_request);
}

}  // namespace hnefatafl::test
