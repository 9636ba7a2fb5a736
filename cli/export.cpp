#include "cli/display/position_rows.h"
#include "cli/source/game_selection.h"
#include "cli/source/game_spool.h"
#include "cli/source/indexed_source.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "events/formats/export_writer.h"
#include "events/formats/tournament_excerpt.h"
#include "events/support/ids.h"

namespace hnefatafl::cli {
namespace {

struct ExportOptions {
  std::string source;
  std::optional<events::GameId> game;
  GameSelection selection;
  bool wants_positions = false;
  RowFormat format = RowFormat::jsonl;
};

/// Only a journal holds former names, so no other source needs this first pass.
events::Accounts latest_accounts(const std::string& source) {
  if (!journal_of(source)) return {};
  IndexedSource indexed(source);
  try {
    indexed.reader().read([](const events::Recorded& /*recorded*/) {});
  } catch (const events::SourceError&) {  // NOLINT(bugprone-empty-catch): the export reports it, after the sound part.
  }
  return indexed.reader().state().accounts;
}

void export_whole(const std::string& source) {
  // The reader is opened first, so that a journal which is being written has no player that the accounts lack.
  const auto reader = open_source(source);
  export_log(*reader, write_out, latest_accounts(source));
}

void export_tournament(const ExportOptions& options) {
  const auto whole = open_source(options.source);
  events::TournamentExcerpt excerpt(*whole, *options.selection.filter.tournament);
  export_log(excerpt, write_out, whole->state().accounts);
}

/// The header has the number of events, so the games wait in a spool until that is known.
void export_selection(const ExportOptions& options) {
  const auto games = select_games(options.source, options.selection);
  events::LogHeader header{.log_id = games->log_id(), .is_selection = true};
  GameSpool spool;
  games->each([&](std::span<const events::Recorded> events) {
    header.events += events.size();
    for (const events::Recorded& recorded : events) spool.add(recorded);
  });
  events::ExportWriter writer(header, write_out);
  for (const events::GameId id : games->ids) {
    events::Game game;
    spool.replay(id, [&](const events::Recorded& recorded) {
      writer.add(recorded, games->accounts(), game.move_order());
      evolve(game, recorded);
    });
  }
  writer.flush();
}

void export_positions(const ExportOptions& options) {
  const auto games = select_games(options.source, options.selection);
  write_out(position_heading(options.format));
  games->each([&](std::span<const events::Recorded> events) {
    write_out(position_rows(events, games->accounts(), options.format));
  });
}

void export_one_game(const ExportOptions& options) {
  IndexedSource source(options.source, options.game);
  const std::vector<events::Recorded> events = source.events_of(*options.game);
  const events::Accounts& accounts = source.reader().state().accounts;
  if (!options.wants_positions) return write_out(export_of_game(source.reader().header().log_id, events, accounts));
  write_out(position_heading(options.format));
  write_out(position_rows(events, accounts, options.format));
}

void print_export(const ExportOptions& options) {
  const GameSelection& selection = options.selection;
  if (options.game && selection.is_given()) throw UsageError("--game excludes --tournament and the other filters");
  if (options.format == RowFormat::csv && !options.wants_positions) throw UsageError("--format csv needs --positions");
  if (options.game) return export_one_game(options);
  if (options.wants_positions) return export_positions(options);
  if (!selection.is_given()) return export_whole(options.source);
  if (selection.filter.tournament && selection.flags_given == 1) return export_tournament(options);
  export_selection(options);
}

void declare(const Command& command, ExportOptions& options) {
  add_source(command, options.source);
  add_game(command, "Only this game", options.game);
  command.toggle("--positions", "A row for each move: its position, score and result", options.wants_positions);
  command.flag("--format", "jsonl|csv", "csv is for --positions (default jsonl)",
               [&](const FlagValue& given) { options.format = given.choice<RowFormat>(kRowFormatNames); });
  add_game_filters(command, options.selection);
}

}  // namespace

void add_export(const Command& program) {
  program.add("export", "Print a log or some of its games as JSON Lines, or their positions as training data", declare,
              print_export);
}

}  // namespace hnefatafl::cli
