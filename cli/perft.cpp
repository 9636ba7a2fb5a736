#include "engine/rules/perft.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "cli/subcommands.h"
#include "cli/support/variant_flag.h"
#include "engine/rules/fen.h"

namespace hnefatafl::cli {
namespace {

struct PerftOptions {
  int depth = 0;
  engine::Variant variant = engine::kDefaultVariant;
  std::optional<FlagValue> fen;  ///< Read last, since its rules are the variant's.
  int threads = 1;
  bool divides = false;  ///< Gives the count of each first move too.
};

engine::Position root_of(const PerftOptions& options) {
  try {
    return options.fen ? engine::parse_fen(options.fen->text, options.variant) : start_position(options.variant);
  } catch (const engine::FenError& error) {
    options.fen.value().refuse(error.what());
  }
}

/// In the order of the moves' names, so that the lines can be compared with another program's.
std::uint64_t print_branches(const engine::Position& root, const PerftOptions& options) {
  auto branches = engine::perft_divided(root, options.depth, options.threads);
  std::ranges::sort(branches, {}, [](const engine::Branch& branch) { return branch.move.name(); });
  std::uint64_t nodes = 0;
  for (const auto& [move, leaves] : branches) {
    fmt::print("{} {}\n", move.name(), leaves);
    nodes += leaves;
  }
  return nodes;
}

/// Prints the number of move sequences of the given depth. The last line is `nodes N`.
void perft(const PerftOptions& options) {
  if (options.divides && options.depth == 0) throw UsageError("--divide needs a depth of 1 or more");
  const engine::Position root = root_of(options);
  const auto start = std::chrono::steady_clock::now();
  const std::uint64_t nodes =
      options.divides ? print_branches(root, options) : engine::perft(root, options.depth, options.threads);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  fmt::print("fen {}\ndepth {}\nseconds {:.3f}\nnodes {}\n", to_fen(root), options.depth, elapsed.count(), nodes);
}

void declare(const Command& command, PerftOptions& options) {
  command
      .flag("DEPTH", "N", "The length in plies", [&](const FlagValue& given) { options.depth = given.number(0, 10); })
      .required();
  command.flag("--fen", "F", "The position (default: the start)", [&](const FlagValue& given) { options.fen = given; });
  add_variant_flag(command, options.variant);
  command.flag("--threads", "N", "Threads to count on (default 1)",
               [&](const FlagValue& given) { options.threads = given.threads(); });
  command.toggle("--divide", "Print the count of each first move too", options.divides);
}

}  // namespace

void add_perft(const Command& program) {
  program.add("perft", "Count the move sequences of a given length", declare, perft);
}

}  // namespace hnefatafl::cli
