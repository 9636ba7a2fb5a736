#include "engine/search/search.h"

#include <set>

#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/search/analysis.h"
#include "engine/search/level.h"
#include "tests/engine/solver.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/played_log.h"

namespace hnefatafl::test {
namespace {

using namespace engine;
using namespace std::chrono_literals;

/// Those of the sample games in which the side to move can win at once.
std::vector<Position> wins_in_one() {
  std::vector<Position> found;
  for (const auto& game : sample_games()) {
    Position position = start_position();
    for (const std::string& move : game) {
      if (Solver().wins_within(position, 1)) found.push_back(position);
      position = play(position, parse_move(move).value());
    }
  }
  return found;
}

}  // namespace

TEST_CASE("the search finds forced wins of one to five moves for both sides") {
  std::set<std::pair<Side, int>> kinds;
  for (const Json& vector : read_vectors("forced_wins.jsonl")) {
    INFO(vector["fen"].text());
    const Position position = parse_fen(vector["fen"].text());
    const int moves = static_cast<int>(vector["moves"].integer());
    const SearchReport report = Searcher().search(
        position,
        {.nodes = 5'000'000, .goes_deeper = [&](const auto& so_far) { return moves_to_win(so_far.score) != moves; }});
    CHECK(moves_to_win(report.score) == moves);
    Solver solver;
    CHECK_FALSE(solver.wins_within(position, moves - 1));
    CHECK(solver.wins_by(position, report.best_move(), moves));
    Position end = position;
    for (const Move move : report.line) end = play(end, move);
    CHECK(outcome_of(end).value().status == win_for(position.side_to_move));
    kinds.emplace(position.side_to_move, moves);
  }
  CHECK(kinds.size() == 10);
}

TEST_CASE("from level 2 up the house never misses a win in one, even when it is stopped at once") {
  const std::vector<Position> positions = wins_in_one();
  for (const Side side : kSides) REQUIRE(std::ranges::count(positions, side, &Position::side_to_move) >= 20);
  for (int level = 1; level <= kLevels; ++level) {
    std::uint64_t seed = 0;
    const auto missed = std::ranges::count_if(positions, [&](const Position& position) {
      const bool is_stopped = ++seed % 2 == 0;
      return !Solver().wins_by(position, house_move(position, level, seed, {.must_stop = [=] { return is_stopped; }}),
                               1);
    });
    INFO("level " << level);
    CHECK((missed > 0) == (level == 1));
  }
}

TEST_CASE("from level 2 up the house stops an escape") {
  const int level = GENERATE(range(2, kLevels + 1));
  CHECK(house_move(parse_fen("2A1K4/9/9/9/9/9/6A2/9/9 a 0 10"), level, 1).name() == "g3g9");
}

TEST_CASE("each level opens in several ways, and a seed repeats its choice") {
  const int level = GENERATE(range(1, kLevels + 1));
  const auto opening = [level](std::uint64_t seed) {
    return house_move(start_position(), level, seed, {.must_stop = [polls = 0]() mutable { return ++polls > 30; }})
        .name();
  };
  std::set<std::string> openings;
  for (std::uint64_t seed = 0; seed < 8; ++seed) openings.insert(opening(seed));
  CHECK(openings.size() >= 3);
  CHECK(opening(0) == opening(0));
}

TEST_CASE("the table does not carry a score across counts of quiet plies") {
  // The king needs a move to reach an edge, and one more for a corner.
  const auto score_at = [](Searcher& searcher, int quiet_plies) {
    return searcher.search(parse_fen("9/9/9/9/9/9/2K6/9/5A3 a " + std::to_string(quiet_plies) + " 60"), {.depth = 6})
        .score;
  };
  Searcher searcher;
  for (int round = 0; round < 2; ++round) {
    CHECK(moves_to_win(score_at(searcher, 46)) == -2);
    CHECK(score_at(searcher, 47) == 0);
  }
}

TEST_CASE("a search keeps its limits, and its line is legal") {
  const int threads = GENERATE(1, 3);
  Searcher searcher({.threads = threads});
  Position position = start_position();
  CHECK(searcher.search(position, {.depth = 3}).depth == 3);
  CHECK(searcher.search(position, {.must_stop = [] { return true; }}).depth < 10);
  const Move poor = parse_move("d1b1").value();
  CHECK(searcher.search(position, {.depth = 4, .only = {poor}}).best_move() == poor);

  const SearchReport report = searcher.search(position, {.nodes = 20'000});
  CHECK(report.nodes >= 20'000);
  if (threads == 1) CHECK(report.nodes < 20'100);
  CHECK(report.line.size() >= 2);
  for (const Move move : report.line) {
    REQUIRE_FALSE(check_move(position, move));
    position = play(position, move);
  }
}

TEST_CASE("the plan for a clock outlasts the longest game, though every move runs to its limit") {
  constexpr int kMostMoves = 25 * *rules_of(kDefaultVariant).quiet_ply_limit / 2;
  constexpr auto kLatency = 100us;
  const auto [start, increment] =
      GENERATE(table<Millis, Millis>({{100ms, 0ms}, {1s, 0ms}, {50ms, 1ms}, {60s, 1s}, {1s, 60s}}));
  std::chrono::microseconds left = start;
  for (int move = 0; move < kMostMoves; ++move) {
    const GoLimits go_limits{.time_left = {1h, std::chrono::floor<Millis>(left)}, .increment = {1h, increment}};
    const TimePlan plan = plan_time(go_limits, Side::defenders, 10ms).value();
    REQUIRE(plan.deepen_until <= plan.stop_at);
    left -= plan.stop_at + kLatency;
    REQUIRE(left > 0us);
    left += increment;
  }
  CHECK(plan_time({.time_left = {60s, 0s}}, Side::attackers, 10ms).value().deepen_until > 1s);
  CHECK(plan_time({.move_time = 1s}, Side::attackers, 10ms).value().stop_at == 990ms);
  CHECK_FALSE(plan_time({.depth = 3}, Side::attackers, 10ms));
}

TEST_CASE("analysis marks a missed win and a needless loss, but blames no move in a lost game") {
  const GoLimits go_limits{.nodes = 50'000};
  const auto judged = [&](std::string_view fen, std::string_view move) {
    return judge(parse_fen(fen), parse_move(move).value(), go_limits);
  };
  constexpr std::string_view kWinInOne = "9/9/9/9/9/6D2/9/1A7/3AKA3 a 0 10";
  CHECK_FALSE(judged(kWinInOne, "b2e2").is_blunder());
  const Judgement missed = judged(kWinInOne, "d1d8");
  CHECK(missed.is_blunder());
  CHECK(names_of(missed.best_line) == "b2e2");
  CHECK(missed.best_score == kWin - 1);

  // The attackers have little to lose here, as at the start of every game.
  const Judgement careless = judged("3AA2A1/4A4/4D4/A3D3A/AADD1KA1A/A7A/9/A3D4/2A1AA3 a 1 6", "i6f6");
  CHECK(moves_to_win(careless.score) == -3);
  CHECK(careless.loss() < 15);
  CHECK(careless.is_blunder());

  // Every move loses here, so none is to blame.
  CHECK_FALSE(judged("4K4/9/9/9/9/9/6A2/9/9 a 0 10", "g3g4").is_blunder());
}

}  // namespace hnefatafl::test
