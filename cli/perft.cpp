#include "cli/perft.h"

#include <fmt/core.h>

#include <chrono>

#include "engine/rules/perft.h"

namespace hnefatafl::cli {

void perft(const PerftOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  const std::uint64_t nodes = engine::perft(options.position, options.depth, options.threads);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  fmt::print("fen {}\ndepth {}\nseconds {:.3f}\nnodes {}\n", to_fen(options.position), options.depth, elapsed.count(),
             nodes);
}

}  // namespace hnefatafl::cli
