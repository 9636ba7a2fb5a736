#include "cli/report/suite_maker.h"

#include <fmt/os.h>

#include <atomic>
#include <filesystem>
#include <set>

#include "cli/support/output.h"
#include "engine/util/parallel.h"

namespace hnefatafl::cli {
namespace {

/// A test that rests on a wrong score would teach the wrong move.
constexpr std::uint64_t kTimesDeeper = 5;

/// The position is searched without its game's moves, as the engine under test will have it.
std::optional<Problem> problem_from(const events::PostMortem& game, const engine::GoLimits& go_limits) {
  const auto point = game.turning_point();
  if (!point) return std::nullopt;
  const engine::Position& position = game.line().positions()[point->ply];
  const engine::Move played = point->judgement.move;
  if (!judge(position, played, go_limits).is_costly()) return std::nullopt;
  Problem problem{position,
                  good_moves(position, go_limits),
                  {played},
                  fmt::format("game {} ply {}", number_of(game.game()), point->ply + 1),
                  std::string(engine::kTurningKindNames.at(static_cast<std::size_t>(point->kind)))};
  return std::ranges::count(problem.best, played) == 0 ? std::optional(problem) : std::nullopt;
}

}  // namespace

void check_suite_can_be_written(const std::string& path) {
  if (path == "-") throw std::runtime_error("--suite needs a file, since the report goes to standard output");
  fmt::file(path, fmt::file::WRONLY | fmt::file::CREATE | fmt::file::APPEND).close();
  try {
    if (std::filesystem::is_regular_file(path)) read_suite(path, engine::kDefaultVariant);
  } catch (const std::runtime_error&) {
    throw std::runtime_error(path + " exists and is no suite, so it is left as it is");
  }
}

void write_suite(const std::string& path, std::span<const events::PostMortem> games, std::uint64_t nodes, int threads,
                 ProgressLine& progress) {
  std::vector<std::optional<Problem>> problems(games.size());
  std::atomic<std::size_t> done = 0;
  engine::parallel_for(games.size(), threads, [&](std::size_t index) {
    problems[index] = problem_from(games[index], {.nodes = nodes * kTimesDeeper});
    progress.show(fmt::format("Found the good moves in {} of {}", ++done, counted(games.size(), "game")));
  });
  std::set<std::uint64_t> written;
  fmt::ostream file = fmt::output_file(path);
  for (const auto& problem : problems) {
    if (problem && written.insert(problem->position.key()).second) file.print("{}", epd_line(*problem));
  }
  file.close();
  progress.tell(fmt::format("Wrote {} to {}.", counted(written.size(), "position"), path));
}

}  // namespace hnefatafl::cli
