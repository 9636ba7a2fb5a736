#include "actors/runner/built_in.h"

#include <cassert>

#include "engine/rules/rules.h"
#include "engine/search/level.h"
#include "engine/util/ascii.h"

namespace hnefatafl::actors {
namespace {

/// Move overhead: time kept in reserve, since a search checks the clock only now and then.
constexpr engine::Millis kSearchOverhead{10};

/// Several times what any processor searches.
constexpr std::uint64_t kMostNodesInAMillisecond = 30'000;

}  // namespace

std::optional<int> built_in_level(std::string_view command) {
  if (engine::equal_ignoring_case(engine::trim(command), "random")) return 0;
  if (!engine::equal_ignoring_case(engine::trim(engine::take_until(command, ":")), "house")) return std::nullopt;
  return engine::parse_number(engine::trim(command), 1, engine::kLevels);
}

engine::uci::Answer built_in_answer(int level, const engine::GameSoFar& game, const engine::GoLimits& go_limits,
                                    engine::Rng& rng, const Latch& interrupt, Stopwatch& stopwatch) {
  assert(level >= 0 && level <= engine::kLevels);
  assert(!outcome_of(game));
  const engine::Position& position = game.position;
  engine::uci::Answer answer;
  if (level == 0) {
    answer.move = rng.pick(generate_moves(position)).name();
    return answer;
  }
  engine::SearchLimits limits = limits_for(go_limits, position.side_to_move, kSearchOverhead);
  // The table is sized by the nodes, and clearing a large one would take longer than a short search.
  if (const auto plan = plan_time(go_limits, position.side_to_move, kSearchOverhead))
    limits.nodes =
        std::min(limits.nodes, static_cast<std::uint64_t>(plan->stop_at.count() + 1) * kMostNodesInAMillisecond);
  limits.must_stop = [&interrupt, &stopwatch, is_late = limits.must_stop] {
    stopwatch.elapsed();  // Its beat.
    return interrupt.is_raised() || (is_late && is_late());
  };
  const engine::SearchReport report = house_search(game, level, rng.bits(), std::move(limits));
  answer.move = report.best_move().name();
  answer.assessment = assessment_of(report);
  return answer;
}

}  // namespace hnefatafl::actors
