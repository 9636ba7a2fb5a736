#include "cli/source/source.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "events/formats/export_file.h"
#include "events/support/ids.h"

namespace hnefatafl::cli {
namespace {

struct ExportOptions {
  std::string source;
  std::optional<events::GameId> game;
};

/// Prints a log, or one game of it, as JSON Lines.
void print_export(const ExportOptions& options) {
  const auto reader = open_source(options.source, options.game);
  if (!options.game) return export_log(*reader, write_out);
  const std::vector<events::Recorded> events = read_game(*reader, *options.game);
  events::ExportWriter writer({reader->header().log_id, events.size(), options.game}, write_out);
  events::Game game;
  for (const events::Recorded& recorded : events) {
    writer.add(recorded, reader->state().accounts, game.move_order());
    evolve(game, recorded);
  }
  writer.flush();
}

void declare(const Command& command, ExportOptions& options) {
  add_source(command, options.source);
  add_game(command, "Only this game", options.game);
}

}  // namespace

void add_export(const Command& program) {
  program.add("export", "Print a log as JSON Lines, without keys", declare, print_export);
}

}  // namespace hnefatafl::cli
