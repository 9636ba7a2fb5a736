#include "engine/rules/fen.h"
#include "engine/util/rng.h"
#include "events/report/findings.h"
#include "events/report/post_mortem.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"

namespace hnefatafl::test {
namespace {

using engine::Side;
using events::Habit;

engine::Line line_from(std::string_view fen, const std::string& moves) {
  engine::Line line(engine::parse_fen(fen));
  for (const std::string& move : words_of(moves)) {
    REQUIRE_FALSE(fault_in_move(line.position(), move));
    line.play(engine::parse_move(move).value());
  }
  return line;
}

/// In half points. The chances are in hundredths.
unsigned draw_result(engine::Rng& rng, std::size_t wins, std::size_t draws) {
  const std::size_t roll = rng.below(100);
  return (roll < wins ? 1U : 0U) + (roll < wins + draws ? 1U : 0U);
}

/// Results by chance alone: the side decides the odds, and the opponent and the opening do not.
events::Report report_by_chance(engine::Rng& rng, std::uint32_t games, std::size_t attackers_wins, std::size_t draws) {
  events::Report report;
  for (std::uint32_t game = 1; game <= games; ++game) {
    const Side side = rng.pick(engine::kSides);
    const events::PlayerId opponent{static_cast<std::uint32_t>(2 + rng.below(4))};
    const unsigned half_points = draw_result(rng, attackers_wins, draws);
    events::GameGroup one;
    ++one.tally.of(side == Side::attackers ? half_points : 2 - half_points);
    one.distinct[{opponent, side}] = one.tally;
    for (events::GameGroup* group : {&report.total, &report.by_side[side], &report.by_opponent[opponent],
                                     &report.by_opening[engine::OpeningId{rng.below(20)}]})
      group->add(one);
  }
  return report;
}

}  // namespace

TEST_CASE("a report's 95% interval holds the true score about that often, with few draws or many") {
  const auto [wins, draws] = GENERATE(table<std::size_t, std::size_t>({{50, 0}, {10, 80}, {3, 5}, {60, 30}}));
  const double truth = static_cast<double>(2 * wins + draws) / 200;
  const std::uint32_t games = GENERATE(12U, 200U);
  engine::Rng rng(games);
  int held = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    events::Tally tally;
    while (tally.games() < games) ++tally.of(draw_result(rng, wins, draws));
    const events::Estimate estimate = estimate_score(tally, games);
    held += estimate.low <= truth && truth <= estimate.high ? 1 : 0;
  }
  CHECK(held >= 925);
  if (games == 200) CHECK(held <= 985);
}

TEST_CASE("results by chance alone give a finding in about one report of a hundred at most") {
  const auto [wins, draws] = GENERATE(table<std::size_t, std::size_t>({{50, 0}, {15, 15}, {2, 3}, {5, 80}}));
  const std::uint32_t games = GENERATE(40U, 300U);
  engine::Rng rng(games + wins);
  std::size_t findings = 0;
  for (int trial = 0; trial < 200; ++trial)
    findings += findings_of(report_by_chance(rng, games, wins, draws), [](events::PlayerId) {
                  return std::string("Astrid");
                }).size();
  CHECK(findings <= 4);
}

TEST_CASE("one bad opening, opponent or latest version is a finding") {
  engine::Rng rng(1);
  events::Report report = report_by_chance(rng, 300, 40, 20);
  events::GameGroup bad{.tally = {.losses = 30}, .newest = events::GameId{2}};
  const auto kind = GENERATE(as<std::string>(), "opening", "opponent", "version");
  const events::PlayerId opponent{kind == "opponent" ? 9U : 2U};
  for (const Side side : engine::kSides) {
    bad.distinct[{opponent, side}] = {.losses = 15};
    report.by_side[side].add({.tally = {.losses = 15}, .distinct = {{{opponent, side}, {.losses = 15}}}});
  }
  report.by_version["1.0"] = report.total;
  report.total.add(bad);
  if (kind == "opening") report.by_opening[std::nullopt] = bad;
  if (kind == "opponent") report.by_opponent[opponent] = bad;
  if (kind == "version") report.by_version["1.1"] = bad;
  const auto findings = findings_of(report, [](events::PlayerId) { return std::string("Astrid"); });
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].kind == kind);
  CHECK_THAT(findings[0].text, contains("it scores 0% with 0 wins in 30 games"));
}

TEST_CASE("habits are read from the moves") {
  const auto lapses = [](std::string_view fen, const std::string& moves, Side side, Habit habit) {
    const events::Lapses found = events::find_lapses(line_from(fen, moves))[side][habit];
    return std::array{found.hits, found.chances, found.last_ply};
  };
  using Counts = std::array<std::uint32_t, 3>;
  const std::string_view open_corner = "2A1K4/9/7A1/9/9/9/1A7/9/9 a 0 1";
  CHECK(lapses(open_corner, "b3b2 e9i9", Side::attackers, Habit::allowed_win) == Counts{1, 1, 1});
  CHECK(lapses(open_corner, "b3b2 e9i9", Side::attackers, Habit::escape_i9) == Counts{1, 1, 2});
  CHECK(lapses(open_corner, "b3b2 e9i9", Side::attackers, Habit::escape_a9) == Counts{0, 1, 0});
  CHECK(lapses(open_corner, "b3b2 e9i9", Side::defenders, Habit::missed_win) == Counts{0, 1, 0});
  CHECK(lapses(open_corner, "b3b2 e9e8", Side::defenders, Habit::missed_win) == Counts{1, 1, 2});
  CHECK(lapses(open_corner, "h7h9", Side::attackers, Habit::allowed_win) == Counts{0, 1, 0});
  // With both corners open, nothing could have stopped him.
  CHECK(lapses("4K4/9/7A1/9/9/9/1A7/9/9 a 0 1", "b3b2 e9i9", Side::attackers, Habit::allowed_win) == Counts{0, 0, 0});

  CHECK(lapses("9/1K7/9/9/9/4D4/A8/9/9 a 0 1", "a3e3", Side::defenders, Habit::soldier_at_throne) == Counts{1, 1, 1});
  CHECK(lapses("9/9/9/9/4K4/4A4/D8/9/7A1 d 0 1", "a3e3", Side::attackers, Habit::soldier_at_throne) == Counts{0, 1, 0});
  CHECK(lapses("9/1K7/9/9/9/9/2A6/9/1D7 a 0 1", "c3c1", Side::defenders, Habit::soldier_at_edge) == Counts{1, 1, 1});
  CHECK(lapses("9/9/9/9/9/3AKA3/A8/9/9 a 0 1", "a3e3", Side::defenders, Habit::king_at_throne) == Counts{1, 1, 1});
}

TEST_CASE("a game turns on the mistake that was never given back") {
  using Kind = engine::TurningPoint::Kind;
  const engine::Line game =
      line_from(engine::kStartFen, "d1d2 e4h4 a4a3 d5d8 a3a4 e3g3 d2c2 g3g2 c2d2 g2g1 d2c2 g1g2 c2d2 g2g1 d2c2 g1g2");
  const auto turn = [&](const std::vector<std::pair<int, int>>& best_and_played, engine::Status status) {
    std::vector<engine::Judgement> judgements;
    judgements.reserve(best_and_played.size());
    for (const auto& [best, played] : best_and_played)
      judgements.push_back({.move = {}, .score = played, .best_score = best, .best_line = {}});
    judgements.resize(
        8, {.move = {}, .score = judgements.back().score, .best_score = judgements.back().score, .best_line = {}});
    const auto point = find_turning_point(game, {status, engine::EndReason::resignation}, judgements);
    return point ? std::optional(std::pair(point->ply, point->kind)) : std::nullopt;
  };
  const auto at = [](std::size_t ply, Kind kind) { return std::pair(ply, kind); };
  const engine::Status loss = engine::Status::defenders_win;
  CHECK(turn({{0, -2000}, {0, 0}, {0, -300}}, loss) == at(4, Kind::lost_ground));
  CHECK(turn({{0, 0}, {-100, 4 - engine::kWin}}, loss) == at(2, Kind::left_escape));
  CHECK(turn({{0, 0}, {engine::kWin - 3, -100}, {-100, -900}}, loss) == at(2, Kind::missed_win));
  CHECK(turn({{-250, -260}, {-300, -800}, {-800, -900}, {8 - engine::kWin, 8 - engine::kWin}}, loss) ==
        at(2, Kind::left_escape));
  CHECK(turn({{0, -30}, {-30, -120}, {-120, -150}}, loss) == at(2, Kind::outplayed));
  CHECK(turn({{0, 0}, {600, 580}, {580, 0}}, engine::Status::draw) == at(4, Kind::drifted));
  CHECK_FALSE(turn({{0, -500}, {100, 0}}, engine::Status::draw));
}

}  // namespace hnefatafl::test
