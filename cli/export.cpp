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
  std::optional<events::TournamentId> tournament;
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

void export_tournament(const std::string& source, events::TournamentId tournament) {
  const auto whole = open_source(source);
  events::TournamentExcerpt excerpt(*whole, tournament);
  export_log(excerpt, write_out, whole->state().accounts);
}

/// Prints a log, or one tournament or game of it, as JSON Lines.
void print_export(const ExportOptions& options) {
  if (options.tournament) return export_tournament(options.source, *options.tournament);
  if (!options.game) return export_whole(options.source);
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
  command
      .flag("--tournament", "ID", "Only this tournament, with its games and the accounts",
            [&](const FlagValue& given) { options.tournament = events::TournamentId{given.count()}; })
      .excludes("--game");
}

}  // namespace

void add_export(const Command& program) {
  program.add("export", "Print a log as JSON Lines, without keys", declare, print_export);
}

}  // namespace hnefatafl::cli
