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
void export_log(const ExportOptions& options) {
  const auto reader = open_source(options.source, options.game);
  if (!options.game) {
    write_out(export_line(reader->header()));
    return reader->read([&](const events::Recorded& recorded) {
      write_out(export_line(recorded, reader->state().accounts, reader->state().game_in_play(recorded.event)));
    });
  }
  const std::vector<events::Recorded> events = read_game(*reader, *options.game);
  write_out(events::export_line({reader->header().log_id, events.size(), options.game}));
  events::Game game;
  for (const events::Recorded& recorded : events) {
    write_out(export_line(recorded, reader->state().accounts, &game));
    evolve(game, recorded);
  }
}

void declare(const Command& command, ExportOptions& options) {
  add_source(command, options.source);
  add_game(command, "Only this game", options.game);
}

}  // namespace

void add_export(const Command& program) {
  program.add("export", "Print a log as JSON Lines, without keys", declare, export_log);
}

}  // namespace hnefatafl::cli
