#include "actors/runner/coordinator.h"

#include <caf/scoped_actor.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "actors/runner/engine_setup.h"
#include "actors/runner/wire.h"
#include "actors/runtime/actor_shell.h"
#include "engine/util/hash.h"
#include "events/log/follower.h"
#include "events/support/unicode.h"

namespace hnefatafl::actors {
namespace {

using events::GameId;
using events::Refusal;

constexpr int kTicksToDisconnect = 4;

/// Later failures of an engine show only in the standings and the log.
constexpr int kMostFailuresTold = 5;

class CoordinatorState {
 public:
  CoordinatorState(CoordinatorActor::pointer self, ContextPtr context, CoordinatorSetup setup)
      : self_(self), context_(std::move(context)), setup_(std::move(setup)) {}

  CoordinatorActor::behavior_type make_behavior() {
    self_->set_down_handler([this](const caf::down_msg& down) { supervised([&] { drop(down.source, "has gone"); }); });
    self_->set_default_handler(caf::drop);
    supervised([this] { start(); });
    self_->delayed_send(self_, kHeartbeat, Tick{});
    return {
        [this](const Enlist& enlist) { supervised([&] { enlist_worker(enlist); }); },
        [this](events::ReportGame& report) { supervised([&] { forward_report(std::move(report)); }); },
        [this](Heartbeat) {
          if (const auto found = workers_.find(sender()); found != workers_.end()) found->second.since_heartbeat = {};
        },
        [this](const Farewell& farewell) {
          supervised([&] { drop(sender(), "has stopped: " + events::printable(farewell.fault)); });
        },
        [this](const Admitted& admitted) { supervised([&] { on_admitted(admitted); }); },
        [this](const Judged& judged) { supervised([&] { on_judged(judged); }); },
        [this](LogGrew) { supervised([this] { catch_up(); }); },
        [this](Tick) {
          self_->delayed_send(self_, kHeartbeat, Tick{});
          supervised([this] { on_tick(); });
        },
        [this](Close) {
          ticks_to_close_ = kTicksToDisconnect;
          for (const auto& [address, worker] : workers_) self_->send(worker.handle, Farewell{});
          close_if_done();
        },
    };
  }

 private:
  struct EnlistedWorker {
    WorkerActor handle;
    bool is_remote = false;
    std::string host;
    std::uint32_t runners = 0;
    std::optional<std::uint32_t> number{};  ///< It plays once the director has given it one.
    std::set<GameId> games{};
    events::Millis since_heartbeat{};
  };

  caf::actor_addr sender() const { return caf::actor_cast<caf::actor_addr>(self_->current_sender()); }

  /// Remote workers know this actor by its address, so it restarts in place, at the next tick: it keeps them, and reads
  /// the games from the log again.
  template <class Step>
  void supervised(Step step) {
    try {
      step();
    } catch (const std::exception& error) {
      follower_.reset();
      if (context_->note_death("the coordinator", error.what()))
        setup_.callbacks.on_end(fmt::format("the coordinator keeps failing: {}", error.what()));
    }
  }

  void start() {
    is_live_ = false;
    active_.clear();
    unassigned_.clear();
    games_seen_ = 0;
    restore(*follower_.emplace(context_->log, events::Head::appended, log_waker<CoordinatorActor>(self_)).snapshot());
    catch_up();
    is_live_ = true;
  }

  void restore(const events::Snapshot& snapshot) {
    const auto all = events::state_at<events::Tournaments>(snapshot);
    const events::Tournament* tournament = all.find(setup_.tournament);
    if (tournament == nullptr) return;
    snapshot.replay_games([&](const events::Recorded& recorded) {
      const auto* started = std::get_if<events::GameStarted>(&recorded.event);
      if (started == nullptr || !all.games.contains(started->game)) return;
      games_seen_ = all.games.at(started->game).number;
      add(*started);
    });
    games_seen_ = tournament->games_started;
    if (tournament->is_over()) setup_.callbacks.on_end("");
  }

  void catch_up() {
    using namespace events;
    if (!follower_) return;
    bool has_ended_one = false;
    follower_->catch_up(EventTypes::of<GameStarted, EngineFailed, GameEnded, TournamentEnded>(),
                        [&](const auto& recorded) {
                          on_event(
                              recorded.event, [&](const GameStarted& started) { add(started); },
                              [&](const EngineFailed& failed) { notify_failure(failed); },
                              [&](const GameEnded& ended) {
                                has_ended_one |= active_.erase(ended.game) > 0;
                                unassigned_.erase(ended.game);
                              },
                              [&](const TournamentEnded& ended) {
                                if (ended.tournament == setup_.tournament) setup_.callbacks.on_end("");
                              });
                        });
    if (!context_->log.is_writable(follower_->mark().epoch))
      return setup_.callbacks.on_end("the journal cannot be written");
    if (has_ended_one) ask_for_games();
    assign_games();
  }

  void add(const events::GameStarted& started) {
    if (tournament_of(started.origin) != setup_.tournament) return;
    Assignment& game = active_[started.game] = {.game = started.game,
                                                .start = started.terms.start,
                                                .seed = engine::mix(setup_.seed) + games_seen_++,
                                                .keeps_notes = setup_.keeps_notes};
    for (const engine::Side side : engine::kSides) {
      const auto place = std::ranges::find(setup_.players, started.seats[side].player) - setup_.players.begin();
      game.engines[side] = setup_.contenders.at(static_cast<std::size_t>(place));
    }
    const auto is_playing_it = [&started](const auto& entry) { return entry.second.games.contains(started.game); };
    if (is_live_ || std::ranges::none_of(workers_, is_playing_it)) unassigned_.insert(started.game);
  }

  void notify_failure(const events::EngineFailed& failed) {
    if (!is_live_ || !active_.contains(failed.game)) return;
    const std::string& name = active_.at(failed.game).engines[failed.side].name;
    const int count = ++failures_[name];
    if (count > kMostFailuresTold) return;
    const EngineFailure failure(failed.cause, count == 1 ? failed.output : std::vector<std::string>{});
    setup_.callbacks.on_notice(
        fmt::format("{} forfeits game {}: {}{}", name, number_of(failed.game), failure.what(),
                    count == kMostFailuresTold ? ". Its further failures are only counted." : ""));
  }

  void ask_for_games() {
    std::uint32_t runners = 0;
    for (const auto& [address, worker] : workers_)
      runners = std::min(runners + (worker.number ? worker.runners : 0), events::kMostGamesAtOnce);
    if (ticks_to_close_ || runners <= active_.size()) return;
    context_->director.send(AdvanceRequest{{setup_.tournament, runners}, Reply<>([](const Answer<>& /*answer*/) {})});
  }

  void assign_games() {
    for (auto& [address, worker] : workers_) {
      while (worker.number && !ticks_to_close_ && !unassigned_.empty() && worker.games.size() < worker.runners) {
        const GameId game = unassigned_.extract(unassigned_.begin()).value();
        worker.games.insert(game);
        self_->send(worker.handle, active_.at(game));
      }
    }
  }

  void enlist_worker(const Enlist& enlist) {
    const auto handle = caf::actor_cast<WorkerActor>(self_->current_sender());
    if (!handle || workers_.contains(sender())) return;
    if (ticks_to_close_) return self_->send(handle, Farewell{});
    EnlistedWorker worker{handle, handle->node() != self_->node(), events::printable(stored_text(enlist.host))};
    if (const auto fault = fault_in_worker(enlist, setup_.contenders, setup_.variant)) return turn_away(worker, *fault);
    events::AdmitWorker admission = admission_of(enlist, setup_.contenders);
    admission.worker.tournament = setup_.tournament;
    admission.allows_different_engines = setup_.allows_different_engines;
    worker.runners = admission.worker.concurrency;
    workers_.emplace(sender(), worker);
    self_->monitor(handle);
    const Reply<std::uint32_t> reply([tell = WeakSender<CoordinatorActor>(self_), from = sender()](const auto& answer) {
      tell(Admitted{from, answer});
    });
    context_->director.send(AdmitWorkerRequest{std::move(admission), reply});
  }

  void turn_away(const EnlistedWorker& worker, const std::string& fault) {
    if (!worker.is_remote) return setup_.callbacks.on_end("this machine cannot go on with the tournament: " + fault);
    setup_.callbacks.on_notice(fmt::format("A worker on {} was turned away: {}", worker.host, fault));
    self_->send(worker.handle, Farewell{fault});
  }

  void on_admitted(const Admitted& admitted) {
    const auto found = workers_.find(admitted.worker);
    if (found == workers_.end()) return;
    EnlistedWorker& worker = found->second;
    if (const auto& refusal = admitted.number.refusal) {
      // Once the tournament is over, the worker gets its farewell with the rest.
      if (refusal->code == Refusal::Code::wrong_state) return;
      turn_away(worker, events::printable(refusal->message));
      workers_.erase(found);
      return;
    }
    worker.number = admitted.number.value;
    self_->send(worker.handle, Pulse{setup_.worker_timeout});
    if (worker.is_remote)
      setup_.callbacks.on_notice(fmt::format("Worker {} has joined from {}, to play {} at once.", admitted.number.value,
                                             worker.host, worker.runners));
    ask_for_games();
    assign_games();
  }

  void drop(const caf::actor_addr& address, std::string_view cause) {
    const auto entry = workers_.extract(address);
    if (!entry) return;
    const EnlistedWorker& worker = entry.mapped();
    if (ticks_to_close_) return close_if_done();
    if (!worker.is_remote) return setup_.callbacks.on_end(fmt::format("this machine's worker {}", cause));
    if (worker.number) {
      setup_.callbacks.on_notice(
          fmt::format("Worker {} {}. Games to play again: {}.", *worker.number, cause, worker.games.size()));
    }
    self_->send(worker.handle, Farewell{fmt::format("it {}", cause)});
    for (const GameId game : worker.games) reassign(game);
  }

  void reassign(GameId game) {
    if (active_.contains(game)) unassigned_.insert(game);
    assign_games();
  }

  /// Passes a report to the game's actor, unless the game is no longer assigned to its sender.
  void forward_report(events::ReportGame report) {
    const GameId game = report.game;
    const auto worker = workers_.find(sender());
    if (worker == workers_.end() || worker->second.games.erase(game) == 0) return;
    report.worker = worker->second.number;
    const Reply<> reply([tell = WeakSender<CoordinatorActor>(self_), game, from = sender()](const Answer<>& answer) {
      tell(Judged{game, from, answer.refusal});
    });
    context_->game_supervisor.send(ReportRequest{std::move(report), reply});
    ++being_judged_;
    assign_games();
  }

  void on_judged(const Judged& judged) {
    --being_judged_;
    if (judged.refusal && judged.refusal->code == Refusal::Code::bad_request)
      drop(judged.worker, "plays by other rules: " + judged.refusal->message);
    catch_up();
    if (judged.refusal && follower_ && context_->log.is_writable(follower_->mark().epoch)) reassign(judged.game);
    close_if_done();
  }

  // Heartbeat timeouts count ticks, not elapsed time, so that a coordinator that was itself suspended drops no worker.
  void on_tick() {
    std::vector<caf::actor_addr> timed_out;
    for (auto& [address, worker] : workers_) {
      if (!worker.is_remote) continue;
      self_->send(worker.handle, Pulse{setup_.worker_timeout});
      worker.since_heartbeat += kHeartbeat;
      if (worker.since_heartbeat > setup_.worker_timeout) timed_out.push_back(address);
    }
    for (const caf::actor_addr& address : timed_out) drop(address, "has been silent for too long");
    if (ticks_to_close_) --*ticks_to_close_;
    if (!follower_ && !ticks_to_close_) start();
    ask_for_games();  // In case the director died with the last request.
    close_if_done();
  }

  void close_if_done() {
    if (ticks_to_close_ && being_judged_ == 0 && (workers_.empty() || *ticks_to_close_ <= 0)) self_->quit();
  }

  CoordinatorActor::pointer self_;
  ContextPtr context_;
  CoordinatorSetup setup_;
  std::optional<events::Follower> follower_;  ///< There is none between a fault and the restart.
  std::map<caf::actor_addr, EnlistedWorker> workers_;
  std::map<GameId, Assignment> active_;
  std::set<GameId> unassigned_;
  std::map<std::string, int> failures_;
  std::uint64_t games_seen_ = 0;
  int being_judged_ = 0;
  bool is_live_ = false;  ///< It has read what earlier runs left in the log.
  std::optional<int> ticks_to_close_;
};

}  // namespace

Coordinator::Coordinator(caf::actor_system& actor_system, const System& system, CoordinatorSetup setup)
    : actor_system_(actor_system), actor_(std::make_unique<Actor>()) {
  actor_->handle = spawn_actor<CoordinatorActor, CoordinatorState>(actor_system, system.context(), std::move(setup));
}

Coordinator::~Coordinator() {
  const caf::scoped_actor self(actor_system_);
  self->send(actor_->handle, Close{});
  self->wait_for(actor_->handle);
}

}  // namespace hnefatafl::actors
