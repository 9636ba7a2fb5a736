// The actor that owns the tournaments. It starts their games, and learns from the log how they end.

#include <map>
#include <vector>

#include "actors/runtime/actor_shell.h"
#include "actors/runtime/game_fold.h"

namespace hnefatafl::actors {
namespace {

using events::AdvanceTournament;
using events::Standings;
using events::TournamentId;
using events::Tournaments;

/// Cooperative yielding: after this many steps, such as in forfeiting a long schedule, the director takes one step for
/// each timer message. CAF does not preempt, so it would otherwise starve the other actors.
constexpr int kMostStepsInARow = 16;
constexpr events::Millis kRest{1};

/// With more entrants, fitting the ratings is slow enough to be offloaded to the search pool.
constexpr std::size_t kLargestQuickFit = 48;

constexpr std::chrono::seconds kPauseForMemory{1};

bool is_growth(const events::Event& event) {
  using namespace events;
  return EventTypes::of<TournamentCreated, TournamentJoined, TournamentStarted>().contains(event.index());
}

std::size_t pairs_under_test(const Tournaments& all, TournamentId id) {
  const auto schedule = all.schedules.find(id);
  return schedule == all.schedules.end() ? 0 : schedule->second.sprt_sample.size();
}

class Director {
 public:
  Director(DirectorActor::pointer self, ContextPtr context)
      : self_(self),
        context_(std::move(context)),
        tournaments_(context_->log, context_->clock, log_waker<DirectorActor>(self), "director",
                     events::EventTypes::of<events::GameEnded>()) {}

  DirectorActor::behavior_type make_behavior() {
    settle();
    return {
        [this](const CreateTournamentRequest& request) {
          Answer<> answer = execute(request.question);
          const TournamentId last{static_cast<std::uint32_t>(tournaments_.state().all.size())};
          request.reply({answer.as_of, std::move(answer.refusal), last});
        },
        [this](const ChangeTournamentRequest& request) {
          settle();
          Answer<> answer = execute(request.question);
          settle();
          request.reply({tournaments_.mark(), std::move(answer.refusal)});
        },
        [this](const AdmitWorkerRequest& request) {
          Answer<> answer = execute(request.question);
          if (answer.refusal) return request.reply({answer.as_of, std::move(answer.refusal)});
          const auto& workers = tournaments_.state().find(request.question.worker.tournament)->workers;
          request.reply({.as_of = answer.as_of, .value = workers.back().joined->worker});
        },
        [this](const AdvanceRequest& request) {
          while (advance(request.question)) continue;
          request.reply({tournaments_.mark()});
        },
        [this](const TournamentsRequest& request) {
          auto found = select(settle(), request.question);
          request.reply({.as_of = tournaments_.mark(), .value = std::move(found)});
        },
        [this](const StandingsRequest& request) { report_standings(request); },
        [this](RatingsFitted fitted) { fit_for_those_waiting(fitted.tournament); },
        [this](LogGrew) { settle(); },
        [this](TimerFired) { rest_if(take_step()); },
        [this](RetryForMemory) {
          awaits_memory_ = false;
          advanced_to_ = 0;
          settle();
        },
    };
  }

 private:
  template <class Command>
  Answer<> execute(const Command& command) {
    return tournaments_.execute([&](const Tournaments& all, events::Instant /*now*/) {
      events::Decision decision = decide(all, command);
      if (decision.events.empty() || !is_growth(decision.events[0])) return decision;
      if (auto refusal = check_limits(all, decision.events, context_->player_limits))
        return events::Decision{.refusal = std::move(refusal)};
      return context_->unless_memory_is_full(std::move(decision));
    });
  }

  /// Says whether there was a step to take, and it was taken.
  bool advance(AdvanceTournament command) {
    bool has_step = false;
    const Answer<> answer = tournaments_.execute([&](const Tournaments& all, events::Instant /*now*/) {
      command.undecided_pairs = undecided_pairs_[command.tournament];
      events::Decision decision = decide(all, command);
      has_step = !decision.events.empty();
      if (!has_step || !std::holds_alternative<events::SprtEnded>(decision.events[0]))
        undecided_pairs_[command.tournament] = pairs_under_test(all, command.tournament);
      return decision;
    });
    return has_step && !answer.refusal;
  }

  /// Catches up and takes the steps that are due, for read-your-writes: an answer is never behind what its asker has
  /// seen.
  const Tournaments& settle() {
    if (is_resting_) {
      apply_adjudications();
    } else {
      int steps = 0;
      while (steps < kMostStepsInARow && take_step()) ++steps;
      rest_if(steps == kMostStepsInARow);
    }
    return tournaments_.state();
  }

  void rest_if(bool has_more_to_do) {
    is_resting_ = has_more_to_do;
    if (is_resting_) self_->delayed_send(self_, kRest, TimerFired{});
  }

  /// One step for each tournament that has changed. Says whether any had.
  bool take_step() {
    apply_adjudications();
    const events::Seq since = std::exchange(advanced_to_, tournaments_.mark().seq);
    const Tournaments& all = tournaments_.state();
    std::erase_if(undecided_pairs_, [&all](const auto& entry) { return !all.schedules.contains(entry.first); });
    std::vector<AdvanceTournament> due;
    for (const auto& [id, schedule] : all.schedules) {
      // Only the coordinator knows how many game runners there are, so it asks for their games itself.
      if (schedule.last_change > since)
        due.push_back({id, all.find(id)->is_on_runners() || lacks_memory() ? 0 : events::kMostGamesAtOnce});
    }
    for (const AdvanceTournament& command : due) advance(command);
    return !due.empty();
  }

  /// Whether memory is full. If it is, schedules a retry for every tournament.
  bool lacks_memory() {
    if (!context_->is_memory_full()) return false;
    if (!std::exchange(awaits_memory_, true)) self_->delayed_send(self_, kPauseForMemory, RetryForMemory{});
    return true;
  }

  /// Appends directly to each game's stream, bypassing its actor, so that the games are over by the time a withdrawal
  /// or a cancellation is answered.
  void apply_adjudications() {
    tournaments_.catch_up();
    if (tournaments_.state().pending_adjudications.empty()) return;
    for (const auto& [game, outcome] : tournaments_.state().pending_adjudications)
      GameFold(*context_, game, tournaments_.mark().epoch)
          .execute(events::Adjudicate{game, outcome}, context_->turn_clocks.time().arrival());
    tournaments_.catch_up();
  }

  void report_standings(const StandingsRequest& request) {
    const events::Tournament* tournament = settle().find(request.question);
    if (tournament == nullptr) return request.reply({tournaments_.mark(), no_such_tournament(request.question)});
    if (tournament->entrants.size() <= kLargestQuickFit)
      return request.reply(
          {.as_of = tournaments_.mark(), .value = std::make_shared<Standings>(standings_of(*tournament))});
    const auto [waiting, is_idle] = awaiting_fit_.try_emplace(tournament->id);
    waiting->second.push_back(request.reply);
    if (is_idle) fit_for_those_waiting(tournament->id);
  }

  /// Request coalescing: a tournament has one fit in the pool at a time, and all who ask meanwhile share the next.
  void fit_for_those_waiting(TournamentId id) {
    auto replies = std::exchange(awaiting_fit_.at(id), {});
    if (replies.empty()) {
      awaiting_fit_.erase(id);
      return;
    }
    const events::Tournament& tournament = *settle().find(id);
    auto fit = [copy = tournament, as_of = tournaments_.mark(), askers = std::move(replies),
                tell = WeakSender<DirectorActor>(self_), id](const std::stop_token& /*stop*/) mutable {
      const auto standings = std::make_shared<Standings>(standings_of(std::move(copy)));
      for (const auto& reply : askers) reply({.as_of = as_of, .value = standings});
      tell(RatingsFitted{id});
    };
    context_->search_pool.submit({}, linked_to(self_, std::move(fit)));
  }

  DirectorActor::pointer self_;
  ContextPtr context_;
  Aggregate<Tournaments> tournaments_;
  std::map<TournamentId, std::vector<Reply<StandingsRequest::Value>>> awaiting_fit_;  ///< Of those being fitted.
  /// A memo of how far each SPRT has been judged, or each step would judge all its pairs again.
  std::map<TournamentId, std::size_t> undecided_pairs_;
  events::Seq advanced_to_ = 0;
  bool is_resting_ = false;
  bool awaits_memory_ = false;
};

}  // namespace

DirectorActor spawn_director(caf::actor_system& system, const ContextPtr& context) {
  return spawn_actor<DirectorActor, Director>(system, context);
}

}  // namespace hnefatafl::actors
