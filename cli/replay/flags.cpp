#include "cli/replay/replay.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"

namespace hnefatafl::cli {
namespace {

void add_review(const Command& command, ReviewOptions& options) {
  command.toggle("--analyse,--analyze", "Score every move, and mark the blunders", options.analyses);
  command.text("--engine", "CMD", "Show where this engine plays differently; --side asks it for one side's moves only",
               options.setup.command);
  add_engine_setup(command, options.setup);
  add_limits(command, options.go_limits, " (default 100000 for the house)", " (default 100 for an engine)");
  command.flag("--threads", "N", "Threads to analyse on (default: one for each core)",
               [&](const FlagValue& given) { options.threads = given.threads(); });
}

void declare(const Command& command, ReplayOptions& options) {
  add_source(command, options.source);
  add_game(command, "The game to show", options.game);
  command.flag("--ply", "P", "Show it after this many moves (default: all)",
               [&](const FlagValue& given) { options.ply = given.count(); });
  command.flag("--format", "text|json|otg", "json is the API's reply, otg is OpenTafl's notation (default text)",
               [&](const FlagValue& given) { options.format = given.choice<ReplayFormat>(kReplayFormatNames); });
  add_review(command, options.review);
  add_game_filters(command, options.selection, std::to_string(events::GameFilter::kDefaultLimit));
}

/// With an engine, `--side` says whose moves to ask it for, and is no filter.
void run_replay(const ReplayOptions& given) {
  ReplayOptions options = given;
  GameSelection& selection = options.selection;
  if (selection.filter.side && (options.review.has_engine() || !selection.player)) {
    options.review.side = std::exchange(selection.filter.side, std::nullopt);
    --selection.flags_given;
  }
  replay(options);
}

}  // namespace

void add_replay(const Command& program) {
  program.add("replay", "Show a game at any ply, or list the games", declare, run_replay);
}

}  // namespace hnefatafl::cli
