#include "engine/search/assessment.h"
#include "engine/search/go_limits.h"
#include "engine/search/level.h"
#include "python/binding/bindings.h"
#include "python/binding/encoding.h"
#include "python/binding/game.h"
#include "python/binding/gil.h"

namespace hnefatafl::python {
namespace {

using namespace engine;
using namespace py::literals;
using Clock = std::chrono::steady_clock;

/// How soon Ctrl-C is noticed. Each look has to wait for the GIL.
constexpr Millis kSignalPeriod{50};

/// What a move may cost besides the thinking.
constexpr Millis kMoveOverhead{10};

/// Each search makes its own table, and clearing a large one would take longer than a short search.
std::size_t table_bytes_for(const SearchLimits& limits, std::optional<std::uint32_t> millis) {
  constexpr std::uint64_t kBytesPerNode = 8;
  constexpr std::uint64_t kNodesInAMillisecond = 4'000;
  std::uint64_t nodes = std::min(limits.nodes, std::uint64_t{256} << std::min(limits.depth, 32));
  if (millis) nodes = std::min(nodes, (*millis + std::uint64_t{1}) * kNodesInAMillisecond);
  return std::min(nodes * kBytesPerNode, std::uint64_t{SearchSettings{}.table_bytes});
}

/// Level 0 is the full strength.
SearchReport search_without_gil(const Game& game, int level, std::uint64_t seed, SearchLimits limits,
                                std::optional<std::uint32_t> millis) {
  const Clock::time_point end = millis ? Clock::now() + Millis{*millis} : Clock::time_point::max();
  Clock::time_point next_look = Clock::now() + kSignalPeriod;
  bool is_interrupted = false;
  GilRelease release;
  limits.goes_deeper = std::not_fn(&SearchReport::is_settled);
  limits.must_stop = [&] {
    const Clock::time_point now = Clock::now();
    if (now >= next_look && !is_interrupted) {
      is_interrupted = release.is_interrupted();
      next_look = Clock::now() + kSignalPeriod;
    }
    return is_interrupted || now >= end;
  };
  if (level != 0) return house_search(game.so_far(), level, seed, limits);
  return Searcher({.table_bytes = table_bytes_for(limits, millis)}).search(game.so_far(), limits);
}

py::tuple search_game(const Game& shared, int level, std::uint64_t seed, std::optional<int> depth,
                      std::optional<std::uint64_t> nodes, std::optional<std::uint32_t> millis) {
  if (const auto& outcome = shared.outcome())
    throw std::invalid_argument("There is nothing to search, since the game is over: " + outcome->describe() + ".");
  SearchLimits limits;
  limits.depth = std::clamp(depth.value_or(limits.depth), 1, kDeepest);
  limits.nodes = nodes.value_or(limits.nodes);
  // A copy, since another thread may move on that board meanwhile.
  const SearchReport report = search_without_gil(Game(shared), level, seed, limits, millis);
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  std::vector<int> line(report.line.size());
  std::ranges::transform(report.line, line.begin(), action_of);
  const Assessment figures = assessment_of(report);
  return py::make_tuple(line, figures.score, figures.mate, report.depth, report.nodes);
}

std::int64_t share_of_clock(std::uint32_t left, std::uint32_t increment, std::optional<int> moves_to_go) {
  GoLimits clock{.time_left = {Millis{left}}, .increment = {Millis{increment}}};
  if (moves_to_go > 0) clock.moves_to_go = moves_to_go;
  return plan_time(clock, Side::attackers, kMoveOverhead).value().deepen_until.count();
}

}  // namespace

void bind_search(py::module_& module) {
  module.attr("LEVELS") = kLevels;
  module.attr("DEEPEST") = kDeepest;
  module.attr("LARGEST_SCORE") = Assessment::kLargest;
  module.attr("MOST_NODES") = Assessment::kMostNodes;
  module.def("search", search_game, "game"_a, "level"_a, "seed"_a, "depth"_a, "nodes"_a, "millis"_a);
  module.def("share_of_clock", share_of_clock, "left"_a, "increment"_a, "moves_to_go"_a);
}

}  // namespace hnefatafl::python
