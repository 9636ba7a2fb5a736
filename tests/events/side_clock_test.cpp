#include "engine/rules/fen.h"
#include "events/game/game_report.h"
#include "tests/support/catch.h"

namespace hnefatafl::test {

using namespace std::chrono_literals;

TEST_CASE("a clock is read as fastchess reads it") {
  const auto read = [](std::string_view text) {
    const auto clock = events::parse_side_clock(text);
    return clock ? clock->text() : "refused";
  };
  CHECK(read("1:00+0.5") == "60+0.5");
  CHECK(read(" 40 / 1:30S + 2s ") == "40/90+2");
  CHECK(read("40/60") == "40/60+0");
  CHECK(read("inf/10") == "10+0");
  CHECK(read("0+1") == "1+1");
  for (const char* bad : {"", "0", "0/60", "40/0+1", "1:", "10+", "-1", "1+2+3", "1440:01", "10hg", "nan"})
    CHECK(read(bad) == "refused");
}

TEST_CASE("a report is judged by each side's own clock, with its period and its margin") {
  using namespace events;
  using engine::EndReason;
  Game game;
  const SideClocks clocks({{{100ms, 0ms}, 2, 20ms}, {{50ms, 10ms}}});
  evolve(game, {1,
                {},
                GameStarted{GameId{1},
                            {},
                            TournamentOrigin{TournamentId{1}, true},
                            {.start = engine::start_position(), .side_clocks = clocks}}});
  const auto ending = [&game](std::vector<ReportGame::Ply> plies, ReportGame::Failure failure) {
    const Decision decision = decide(game, ReportGame{GameId{1}, std::move(plies), std::move(failure)}, {});
    return std::get<GameEnded>(decision.events.at(decision.events.size() - 1)).outcome.reason;
  };
  // The attackers overstep within the margin twice, and then have their second period.
  const std::vector<ReportGame::Ply> plies{{"e2d2", 119ms}, {"e3h3", 49ms}, {"d2e2", 19ms}, {"h3e3", 10ms}};
  constexpr auto kAttackers = engine::Side::attackers;
  CHECK(ending(plies, {kAttackers, 120ms, "hung", {}, true}) == EndReason::timeout);
  CHECK(ending(plies, {kAttackers, 119ms, "hung", {}, true}) == EndReason::engine_failure);
  CHECK(ending(plies, {kAttackers, 500ms, "crashed"}) == EndReason::engine_failure);
  CHECK(ending({{"e2d2", 0ms}, {"e3h3", 50ms}}, {}) == EndReason::timeout);
}

}  // namespace hnefatafl::test
