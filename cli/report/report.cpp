// The `report` command.

#include "events/report/report.h"

#include <atomic>
#include <deque>

#include "cli/report/report_text.h"
#include "cli/report/suite_maker.h"
#include "cli/source/api_client.h"
#include "cli/source/game_selection.h"
#include "cli/source/server.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "cli/support/progress_line.h"
#include "engine/util/parallel.h"
#include "http/limits.h"
#include "http/views/report_view.h"

namespace hnefatafl::cli {
namespace {

constexpr std::size_t kUsualGamesAnalysed = 100;
constexpr std::size_t kGamesBetweenProgress = 256;

struct ReportOptions {
  std::string source;
  GameSelection selection;
  bool json = false;
  bool analyses = false;
  std::optional<std::string> suite;
  std::optional<std::size_t> games_analysed;
  std::optional<std::uint64_t> nodes;
  std::optional<int> threads;

  bool needs_search() const { return analyses || suite; }
};

/// What has been read of one variant's games.
struct Reading {
  events::Report report;
  std::deque<events::PostMortem> to_search;  ///< The newest first.
  bool has_more_to_search = false;
};

/// Gives the reading of the newest game's variant, since results in two do not add up.
Reading read_games(SelectedGames& games, const ReportOptions& options, ProgressLine& progress) {
  engine::Variant variant = options.selection.filter.variant.value_or(engine::kDefaultVariant);
  auto readings = engine::for_each_variant([&games](engine::Variant each) {
    return Reading{{.player = games.player.value(), .variant = each, .has_older = games.has_older}, {}};
  });
  std::size_t done = 0;
  games.each([&](std::span<const events::Recorded> events) {
    if (++done % kGamesBetweenProgress == 0) progress.show(fmt::format("Read {} of {} games", done, games.size()));
    events::History history;
    for (const events::Recorded& recorded : events) evolve(history, recorded);
    variant = history.game.setup.variant();
    Reading& reading = readings[variant];
    reading.report.add_game(history);
    if (!options.needs_search()) return;
    if (auto game = events::PostMortem::of(history, reading.report.player))
      reading.to_search.push_front(*std::move(game));
    if (reading.to_search.size() <= options.games_analysed.value_or(kUsualGamesAnalysed)) return;
    reading.to_search.pop_back();
    reading.has_more_to_search = true;
  });
  for (const engine::Variant other : engine::kVariants) {
    if (const std::size_t count = readings[other].report.total.tally.games(); other != variant && count > 0)
      progress.tell(fmt::format("Left out: {} of {}. For those, give --variant {}.", counted(count, "game"),
                                name_of(other), name_of(other)));
  }
  return std::move(readings[variant]);
}

/// Only the server knows its players' versions. It also settles the variant and the limit, for any search after.
std::string ask_server_for_report(const std::string& url, GameSelection& selection) {
  if (std::cmp_greater(selection.limit.value_or(0), http::kLargestPage))
    throw UsageError(fmt::format("a server reports on {} games at most; for more, export its log", http::kLargestPage));
  selection.limit = selection.limit.value_or(http::kLargestPage);
  try {
    ApiClient client(url);
    if (!selection.filter.variant) {
      const JsonText newest = fetch_games(client, selection, 1);
      selection.filter.variant = engine::kDefaultVariant;
      for (const events::JsonFields& game : newest.fields().objects("games"))
        selection.filter.variant = static_cast<engine::Variant>(game.choice("variant", engine::kVariantNames));
    }
    http::Pairs query = selection.query();
    query.emplace_back("limit", std::to_string(*selection.limit));
    return std::string(engine::trim(client.get_patiently("Report", query).text));
  } catch (const events::BadRecord& fault) {
    throw std::runtime_error(fmt::format("{}: {}", url, fault.what()));
  }
}

std::string add_search(const std::string& report, Reading& reading, const ReportOptions& options,
                       ProgressLine& progress) {
  std::vector<events::PostMortem> games(std::move_iterator(reading.to_search.begin()),
                                        std::move_iterator(reading.to_search.end()));
  const std::uint64_t nodes = options.nodes.value_or(events::kAnalysisNodes);
  const int threads = options.threads.value_or(engine::cores());
  std::atomic<std::size_t> done = 0;
  engine::parallel_for(games.size(), threads, [&](std::size_t index) {
    while (!games[index].is_done()) games[index].judge_next_move({.nodes = nodes});
    progress.show(fmt::format("Searched {} of {}", ++done, counted(games.size(), "game")));
  });
  if (options.suite) write_suite(*options.suite, games, nodes, threads, progress);
  return http::with_analysis(report, games, nodes,
                             reading.has_more_to_search ? std::optional(games.back().game()) : std::nullopt);
}

std::string make_report(const ReportOptions& options) {
  ProgressLine progress;
  GameSelection selection = options.selection;
  const bool is_of_server = is_url(options.source);
  std::string report = is_of_server ? ask_server_for_report(options.source, selection) : "";
  if (is_of_server && !options.needs_search()) return report;

  const auto games = select_games(options.source, selection);
  Reading reading = read_games(*games, options, progress);
  if (!is_of_server) {
    reading.report.name_versions(versions_of(games->tournaments(), reading.report.ask_versions()));
    report = http::report_view(reading.report, games->accounts());
  }
  return options.needs_search() ? add_search(report, reading, options, progress) : report;
}

void print_report(const ReportOptions& options) {
  if (!options.selection.player) throw UsageError("a report is of one player, so it needs --player");
  if (!options.needs_search() && (options.games_analysed || options.nodes || options.threads))
    throw UsageError("--analyse-games, --nodes and --threads need --analyse or --suite");
  options.selection.check();
  if (options.suite) check_suite_can_be_written(*options.suite);
  const JsonText report(make_report(options));
  write_out(options.json ? report.text + "\n" : report_text(report.fields()));
}

void declare(const Command& command, ReportOptions& options) {
  add_source(command, options.source);
  command.toggle("--json", "Print it as the API's Report reply", options.json);
  command.toggle("--analyse,--analyze", "Find the move on which each loss turned", options.analyses);
  command.text("--suite", "FILE", "Analyse, and write those positions as a test suite", options.suite);
  command.flag("--analyse-games", "N", "Analyse the newest N losses and draws (default 100)",
               [&](const FlagValue& given) { options.games_analysed = given.number<std::size_t>(1, kMostProblems); });
  command.flag("--nodes", "N", "Nodes for each search (default 20000)",
               [&](const FlagValue& given) { options.nodes = given.number<std::uint64_t>(1, 1'000'000'000'000); });
  command.flag("--threads", "N", "Threads to analyse on (default: one for each core)",
               [&](const FlagValue& given) { options.threads = given.threads(); });
  add_game_filters(command, options.selection, "all, or 1000 from a server", events::OutcomeFilters::left_out);
}

}  // namespace

void add_report(const Command& program) {
  program.add("report", "Say what costs a player most, across its games", declare, print_report);
}

}  // namespace hnefatafl::cli
