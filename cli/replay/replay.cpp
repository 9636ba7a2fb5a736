#include "cli/replay/replay.h"

#include <fmt/core.h>

#include "cli/display/game_table.h"
#include "cli/display/game_text.h"
#include "cli/display/stepper.h"
#include "cli/display/terminal.h"
#include "cli/replay/engine_comparison_view.h"
#include "cli/source/api_client.h"
#include "cli/source/indexed_source.h"
#include "cli/source/server.h"
#include "cli/support/flags.h"
#include "cli/support/output.h"
#include "engine/util/ascii.h"
#include "engine/util/parallel.h"
#include "events/formats/json_writer.h"
#include "events/formats/opentafl/record_reader.h"
#include "events/formats/opentafl/record_writer.h"
#include "events/support/bad_record.h"
#include "http/limits.h"
#include "http/views/analysis_view.h"
#include "http/views/replay_view.h"

namespace hnefatafl::cli {
namespace {

using events::LogReader;

/// A log is shown as it was played, but only a game that keeps today's rules can be searched.
engine::Line legal_line(LogReader& reader, const events::History& history) {
  engine::Line line = history.legal_part();
  if (const std::size_t ply = line.moves().size(); ply < history.plies.size()) {
    reader.fail(fmt::format("ply {}, {}, breaks the rules; verify says how", ply + 1, history.game.moves[ply].name()));
  }
  return line;
}

/// Each difference is printed as it is found, since an engine may be slow or fail on the way.
void print_differences(const engine::Line& game, const ReplayOptions& options) {
  std::size_t positions = 0;
  std::size_t differences = 0;
  compare_with_engine(game, options.review, options.ply, [&](const EngineComparison& comparison) {
    ++positions;
    if (!comparison.differs()) return;
    ++differences;
    write_out(comparison_text(comparison));
    flush_out();
  });
  write_out(fmt::format("The engine plays differently in {} of {}.\n", differences, counted(positions, "position")));
}

void show_game(IndexedSource& source, events::GameId id, const ReplayOptions& options) {
  const std::vector<events::Recorded> events = source.events_of(id);
  LogReader& reader = source.reader();
  const events::Accounts& accounts = reader.state().accounts;
  events::History history;
  for (const events::Recorded& recorded : events) evolve(history, recorded);
  const std::size_t plies = history.plies.size();
  const std::size_t ply = options.ply.value_or(plies);
  if (ply > plies)
    reader.fail(fmt::format("--ply must be from 0 to {} for game {}, not {}", plies, number_of(id), ply));

  if (const auto why = why_no_opentafl_record(history.game); why && options.format == ReplayFormat::otg)
    reader.fail(*why);

  const ReviewOptions& review = options.review;
  std::vector<EngineComparison> comparisons;
  std::vector<engine::Judgement> judgements;
  if (review.has_engine()) {
    const engine::Line game = legal_line(reader, history);
    if (options.format == ReplayFormat::text) return print_differences(game, options);
    compare_with_engine(game, review, options.ply,
                        [&comparisons](const EngineComparison& comparison) { comparisons.push_back(comparison); });
  } else if (review.analyses) {
    judgements = analyse(legal_line(reader, history), review.for_house(), review.threads.value_or(engine::cores()));
  }
  const auto write_review = [&](events::JsonWriter& json) {
    if (review.has_engine())
      return json.list("engine", comparisons, [&](const auto& each) { write_comparison(json, each); });
    if (review.analyses)
      json.list("analysis", judgements, [&](const auto& each) { http::write_judgement(json, each); });
  };

  if (options.format == ReplayFormat::text) {
    const GameText text(history, events, accounts, judgements);
    events::Descriptor keyboard = Terminal::find_keyboard(options.source == "-");
    return keyboard.get() >= 0 ? step_through(text, ply, std::move(keyboard)) : write_out(text.page(ply));
  }
  // JSON and OTG match the server's replies, so they withhold private text. An OpenTafl record's comments are public.
  if (reader.header().log_id != events::RecordReader::kLogId) history.withhold_private_text();
  write_out(options.format == ReplayFormat::json ? http::replay_view(history, accounts, ply, {}, write_review)
                                                 : opentafl_record(history, accounts, ply));
  write_out("\n");
}

std::size_t rows_in_list(const ReplayOptions& options) {
  return options.selection.limit.value_or(events::GameFilter::kDefaultLimit);
}

void show_list(const JsonText& games_reply, const ReplayOptions& options) {
  const bool shows_start = options.selection.filter.asks_about_start();
  if (options.format == ReplayFormat::text)
    return write_out(game_table(games_reply.value, rows_in_list(options), shows_start));
  write_out(fmt::format("{}\n", engine::trim(games_reply.text)));
}

void list_games(IndexedSource& source, const ReplayOptions& options) {
  const auto games = source.select([&] {
    events::GameFilter filter = options.selection.filter_for(source.reader());
    filter.limit = rows_in_list(options);
    return filter;
  });
  show_list(JsonText(http::games_view(games, source.reader().state().accounts)), options);
}

/// The server does the filtering, which saves fetching its whole log.
void list_games_of_server(const ReplayOptions& options) {
  try {
    ApiClient client(options.source);
    show_list(fetch_games(client, options.selection, rows_in_list(options)), options);
  } catch (const events::BadRecord& fault) {
    throw std::runtime_error(fmt::format("{}: {}", options.source, fault.what()));
  }
}

void check_fits_a_list(const ReplayOptions& options) {
  if (options.ply || options.format == ReplayFormat::otg) throw UsageError("--ply and --format otg need --game");
  if (options.review.is_wanted()) throw UsageError("--analyse and --engine need --game");
}

void check_review(const ReplayOptions& options) {
  const ReviewOptions& review = options.review;
  if (review.is_wanted() && options.format == ReplayFormat::otg)
    throw UsageError("--analyse and --engine give text or json, not otg");
  if (!review.has_engine() && (review.side || !review.setup.options.empty()))
    throw UsageError("--side and --option need --engine; in a list, --side needs --player");
  if (!review.has_engine() && review.setup.protocol != actors::Protocol::uci)
    throw UsageError("--protocol needs --engine");
  if (!review.is_wanted() && review.go_limits != engine::GoLimits{})
    throw UsageError("--nodes, --depth and --movetime need --analyse or --engine");
  if (review.threads && (!review.analyses || review.has_engine()))
    throw UsageError("--threads is for --analyse alone; give an engine its threads with --option");
}

}  // namespace

void replay(const ReplayOptions& options) {
  const bool wants_list = options.selection.is_given();
  if (options.game && wants_list) throw UsageError("--game shows one game, and the filters are for the list");
  if (rows_in_list(options) > http::kLargestPage)
    throw UsageError(fmt::format("--limit: a list has up to {} games; --before gives the next", http::kLargestPage));
  options.selection.check();
  check_review(options);
  if (!options.game && is_url(options.source)) {
    check_fits_a_list(options);
    return list_games_of_server(options);
  }
  IndexedSource source(options.source, options.game);
  const auto game = options.game || wants_list ? options.game : source.reader().header().game;
  if (game) return show_game(source, *game, options);
  check_fits_a_list(options);
  list_games(source, options);
}

}  // namespace hnefatafl::cli
