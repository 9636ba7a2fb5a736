#include "cli/export.h"

#include "cli/output.h"
#include "cli/source/source.h"
#include "events/format/export_file.h"

namespace hnefatafl::cli {

void export_log(const ExportOptions& options) {
  const auto reader = open_source(options.source, options.game);
  if (!options.game) {
    write_out(export_line(reader->header()));
    return reader->read([&](const events::Recorded& recorded) {
      write_out(export_line(recorded, reader->intake().accounts(), reader->intake().game_in_play(recorded.event)));
    });
  }
  const std::vector<events::Recorded> events = read_game(*reader, *options.game);
  write_out(events::export_line({reader->header().log_id, events.size(), options.game}));
  events::Game game;
  for (const events::Recorded& recorded : events) {
    write_out(export_line(recorded, reader->intake().accounts(), &game));
    evolve(game, recorded);
  }
}

}  // namespace hnefatafl::cli
