#include "cli/perft.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "cli/command_line.h"
#include "engine/rules/perft.h"

namespace hnefatafl::cli {
namespace {

/// In the order of the moves' names, so that the lines can be compared with another program's.
std::uint64_t print_branches(const PerftOptions& options) {
  auto branches = engine::perft_divided(options.position, options.depth, options.threads);
  std::ranges::sort(branches, {}, [](const engine::Branch& branch) { return branch.move.name(); });
  std::uint64_t nodes = 0;
  for (const auto& [move, leaves] : branches) {
    fmt::print("{} {}\n", move.name(), leaves);
    nodes += leaves;
  }
  return nodes;
}

}  // namespace

void perft(const PerftOptions& options) {
  if (options.divides && options.depth == 0) throw UsageError("--divide needs a depth of 1 or more");
  const auto start = std::chrono::steady_clock::now();
  const std::uint64_t nodes =
      options.divides ? print_branches(options) : engine::perft(options.position, options.depth, options.threads);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  fmt::print("fen {}\ndepth {}\nseconds {:.3f}\nnodes {}\n", to_fen(options.position), options.depth, elapsed.count(),
             nodes);
}

}  // namespace hnefatafl::cli
