// The Report route. It reads a few games, or searches one move, in each turn that its client has in a pool.

#include "events/report/report.h"

#include "events/report/post_mortem.h"
#include "http/api/call.h"
#include "http/routes/game_filter_inputs.h"
#include "http/routes/table.h"
#include "http/routes/variant_inputs.h"
#include "http/views/common_fields.h"
#include "http/views/report_view.h"

namespace hnefatafl::http {
namespace {

constexpr std::size_t kGamesReadAtOnce = 16;
constexpr std::size_t kMostGamesSearched = 4;
constexpr std::size_t kEnoughMovesSearched = 100;

struct ReportJob {
  events::Report report;
  std::vector<events::GameId> unread{};  ///< The newest last.
  Quota::Share share{};                  ///< Only for a search.
  std::vector<events::PostMortem> to_search{};
  std::size_t moves_to_search = 0;
  std::optional<events::GameId> next{};

  void read_some(const events::Log& log, events::Seq up_to) {
    for (std::size_t read = 0; read < kGamesReadAtOnce && !unread.empty(); ++read, unread.pop_back()) {
      events::History history;
      log.replay(unread.back(), 0, up_to, [&history](const events::Recorded& recorded) { evolve(history, recorded); });
      report.add_game(history);
      if (share) consider_for_search(history);
    }
  }

  void consider_for_search(const events::History& history) {
    auto game = events::PostMortem::of(history, report.player);
    if (!game) return;
    if (to_search.size() == kMostGamesSearched || moves_to_search >= kEnoughMovesSearched) {
      next = to_search.back().game();
      return;
    }
    moves_to_search += game->moves();
    to_search.push_back(*std::move(game));
  }
};

using ReportJobPtr = std::shared_ptr<ReportJob>;

void search_the_rest(Call& call, const ReportJobPtr& job) {
  const auto game = std::ranges::find_if_not(job->to_search, &events::PostMortem::is_done);
  if (game != job->to_search.end())
    return call.compute([job, game] { game->judge_next_move({.nodes = events::kAnalysisNodes}); },
                        [job](Call& self) { search_the_rest(self, job); });
  const std::string report = report_view(job->report, call.backend().accounts());
  // Released here, since the pool's thread may still own the job when this client asks for the next.
  const bool has_searched = std::exchange(job->share, {}) != nullptr;
  call.reply(has_searched ? with_analysis(report, job->to_search, events::kAnalysisNodes, job->next) : report);
}

void read_the_rest(Call& call, const ReportJobPtr& job) {
  if (job->unread.empty()) {
    return call.ask<actors::VersionsRequest>(job->report.ask_versions(), [job](Call& self, const auto& answer) {
      job->report.name_versions(answer.value);
      search_the_rest(self, job);
    });
  }
  call.fetch(
      [job, &log = call.backend().environment().log, up_to = call.backend().cursor()] {
        job->read_some(log, up_to);
        return job;
      },
      read_the_rest);
}

void report_on(Call& call, const std::vector<events::GameSummary>& games) {
  const events::GameFilter filter = chosen_game_filter(call);
  const std::size_t limit = filter.limit;
  const engine::Variant variant =
      games.empty() ? filter.variant.value_or(engine::kDefaultVariant) : games.front().variant;
  const auto job = std::make_shared<ReportJob>(
      ReportJob{{.player = filter.player.value(), .variant = variant, .has_older = games.size() > limit}});
  for (std::size_t place = std::min(games.size(), limit); place-- > 0;) {
    if (games[place].variant == variant) job->unread.push_back(games[place].game);
  }
  if (job->report.has_older) job->next = games[limit - 1].game;
  if (call.inputs().as<bool>("analyse").value()) job->share = call.backend().take_analysis_share();
  read_the_rest(call, job);
}

void show_report(Call& call) {
  events::GameFilter filter = chosen_game_filter(call);
  ++filter.limit;  // One more tells whether there are older games.
  with_games(call, filter, report_on);
}

}  // namespace

Route report_route() {
  return {
      .method = Method::get,
      .name = "Report",
      .access = Access::open,
      .about = "Says what costs a player most, across its newest games of one variant.",
      .inputs = joined(
          {text("player", "The player, in any letter case.", "House-2"), limit_input(kLargestPage),
           boolean("analyse", "Whether the house searches the newest few losses and draws.", true).by_default("false")},
          game_filter_inputs(events::OutcomeFilters::left_out)),
      .replies = {report_view_shape()},
      .refusals = {ErrorCode::not_found},
      .handle = show_report};
}

}  // namespace hnefatafl::http
