#include "cli/source/indexed_source.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "events/formats/export_writer.h"
#include "events/support/ids.h"

namespace hnefatafl::cli {
namespace {

struct ExportOptions {
  std::string source;
  std::optional<events::GameId> game;
};

/// Prints a log, or one game of it, as JSON Lines.
void print_export(const ExportOptions& options) {
  if (!options.game) return export_log(*open_source(options.source), write_out);
  IndexedSource source(options.source, options.game);
  const std::vector<events::Recorded> events = source.events_of(*options.game);
  events::ExportWriter writer({source.reader().header().log_id, events.size(), options.game}, write_out);
  events::Game game;
  for (const events::Recorded& recorded : events) {
    writer.add(recorded, source.reader().state().accounts, game.move_order());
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
