#include <fmt/core.h>

#include <cassert>
#include <csignal>
#include <future>
#include <set>

#include "actors/runner/enlistment.h"
#include "actors/runner/worker.h"
#include "actors/runtime/aggregate.h"
#include "actors/storage/storage.h"
#include "cli/support/foreground.h"
#include "cli/tournament/plan.h"
#include "cli/tournament/progress_text.h"
#include "events/support/unicode.h"
#include "http/views/tournament_view.h"

namespace hnefatafl::cli {
namespace {

using namespace std::chrono_literals;
using events::Standings;
using events::TournamentId;

constexpr std::size_t kAllRows = ~std::size_t{0};

/// The actors of a server, with no front end.
class HeadlessServer {
 public:
  HeadlessServer(actors::Storage& storage, bool has_network)
      : log_(storage.log()),
        clock_(storage.last_event_time()),
        turn_clocks_(log_, clock_),
        runtime_(has_network ? actors::enable_network : nullptr),
        system_(
            runtime_.actor_system(),
            {log_, storage.keyring(), clock_, turn_clocks_, runtime_.search_pool(), runtime_.reading_pool(), {}, 0}),
        threads_(storage.start()) {}

  caf::actor_system& actor_system() { return runtime_.actor_system(); }
  const actors::System& system() const { return system_; }

  /// Blocks until the answer has come and the events behind it are committed. A refusal is thrown.
  template <class Message>
  typename Message::Value ask(typename Message::Question question) {
    using Answer = actors::Answer<typename Message::Value>;
    const auto promise = std::make_shared<std::promise<Answer>>();
    system_.send(Message{std::move(question), actors::Reply<typename Message::Value>(
                                                  [promise](Answer given) { promise->set_value(std::move(given)); })});
    Answer answer = promise->get_future().get();
    wait_for_commit(log_, answer.as_of);
    if (log_.epoch() != 0)
      throw std::runtime_error("the journal cannot be written; once it can, the same command goes on");
    if (answer.refusal) throw std::runtime_error(answer.refusal->message);
    return std::move(answer.value);
  }

  events::Accounts accounts() const {
    actors::Aggregate<events::Accounts> accounts(log_, clock_);
    accounts.catch_up();
    return accounts.state();
  }

 private:
  events::Log& log_;
  actors::SteadyClock clock_;
  actors::TurnClocks turn_clocks_;  ///< Never started: the players of a server's games in this folder cannot move.
  actors::Runtime runtime_;
  actors::System system_;
  actors::Storage::Threads threads_;
};

std::optional<TournamentId> find_earlier_run(HeadlessServer& server, const TournamentPlan& plan) {
  events::TournamentRules wanted = plan.rules;
  for (const auto& earlier : server.ask<actors::TournamentsRequest>({.limit = kAllRows})) {
    if (!plan.has_chosen_seed) wanted.seed = earlier.rules->seed;
    if (*earlier.rules == wanted) return earlier.id;
  }
  return std::nullopt;
}

events::EngineDeclared declaration_of(const actors::Contender& contender,
                                      const std::vector<actors::EngineIdentity>& here) {
  events::EngineDeclared declared{.depth = contender.limits.depth,
                                  .nodes = contender.limits.nodes,
                                  .move_time = contender.limits.move_time,
                                  .clock = contender.clock};
  const auto identity = std::ranges::find(here, contender.name, &actors::EngineIdentity::name);
  if (identity != here.end()) declared.id_name = actors::stored_text(identity->id_name);
  for (const actors::EngineOption& option : contender.options)
    declared.options.push_back(actors::stored_text(option.text()));
  return declared;
}

TournamentId create(HeadlessServer& server, const TournamentPlan& plan, const actors::GameRunnerPool& runners) {
  const events::Accounts accounts = server.accounts();
  events::CreateTournament command{.rules = plan.rules};
  for (const actors::Contender& contender : plan.contenders) {
    const auto known = accounts.find(contender.name);
    command.engines.push_back(declaration_of(contender, runners.identities()));
    command.engines.back().player =
        known ? *known : server.ask<actors::RegisterRequest>({.name = contender.name, .by_organiser = true}).player;
  }
  return server.ask<actors::CreateTournamentRequest>(std::move(command));
}

/// Returns when the tournament is over, a signal has come or something has failed.
void play_games(HeadlessServer& server, const TournamentPlan& plan, const events::Tournament& before,
                actors::GameRunnerPool& runners, Foreground& foreground) {
  actors::CoordinatorSetup setup{.tournament = before.id,
                                 .variant = before.rules->variant,
                                 .contenders = plan.contenders,
                                 .allows_different_engines = plan.allows_different_engines,
                                 .seed = before.rules->seed,
                                 .keeps_notes = plan.data.has_value(),
                                 .worker_timeout = plan.worker_timeout,
                                 .callbacks = foreground.callbacks()};
  for (const events::Entrant& entrant : before.entrants) setup.players.push_back(entrant.player);
  const events::Accounts accounts = server.accounts();
  const auto start = std::chrono::steady_clock::now();
  std::set<std::pair<std::uint32_t, events::WorkerWarning::Kind>> warned;
  const auto progress = [&] {
    const auto standings = server.ask<actors::StandingsRequest>(before.id);
    for (const auto& [worker, kind, text] : worker_warnings(standings->tournament, accounts)) {
      if (warned.emplace(worker, kind).second) foreground.tell("Warning: " + events::printable(text));
    }
    return progress_line(standings->tournament, accounts, before.games_played,
                         std::chrono::steady_clock::now() - start);
  };
  {
    const actors::Coordinator coordinator(server.actor_system(), server.system(), std::move(setup));
    if (auto address = plan.listen) {
      address->port = publish(server.actor_system(), coordinator, *address);
      foreground.tell("listening on " + address->name());
    }
    std::optional<actors::Worker> local_worker;
    if (runners.count() > 0)
      local_worker.emplace(server.actor_system(), coordinator.actor(), runners, foreground.callbacks());
    while (!foreground.ending().wait_for(250ms)) foreground.show_progress(progress());
  }
  foreground.tell(progress());
}

}  // namespace

void run_tournament(const TournamentPlan& plan) {
  assert(plan.engines.size() >= 2);
  assert(plan.concurrency > 0 || plan.listen);
  raise_descriptor_limit();
  std::signal(SIGPIPE, SIG_IGN);  // Ctrl-C also ends a `| tee`, and the games must still be stored.
  actors::GameRunnerPool runners(plan.engines, plan.concurrency);
  if (const auto fault = fault_in_variant(runners.identities(), plan.rules.variant)) throw std::runtime_error(*fault);
  actors::Storage storage(plan.data);
  Foreground foreground;
  HeadlessServer server(storage, plan.listen.has_value());

  const auto earlier = find_earlier_run(server, plan);
  const TournamentId id = earlier ? *earlier : create(server, plan, runners);
  const events::Tournament before = server.ask<actors::StandingsRequest>(id)->tournament;
  foreground.tell(intro_line(before, plan.contenders, earlier.has_value()));
  if (!before.is_over()) play_games(server, plan, before, runners, foreground);

  const Standings standings = *server.ask<actors::StandingsRequest>(id);
  const auto crosstable = http::crosstable_of(standings, {0, plan.output.crosstable_rows()});
  print_standings(http::tournament_view(standings, server.accounts(), crosstable), plan.output);
  if (const auto repeated = standings.tournament.games_repeated; repeated > 0) {
    foreground.tell(
        fmt::format("Warning: games that repeat an earlier one move for move: {}. The errors are then too small; vary "
                    "the openings.",
                    repeated));
  }
  if (standings.tournament.is_over()) return;
  foreground.throw_fault();
  throw std::runtime_error(plan.data ? "interrupted; the same command goes on from here"
                                     : "interrupted; with --data, a tournament can be resumed");
}

}  // namespace hnefatafl::cli
