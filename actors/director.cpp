// The actor that owns the tournaments. It starts their games, and learns from the log how they end.

#include <map>
#include <vector>

#include "actors/runtime/actor_shell.h"
#include "actors/runtime/game_fold.h"
#include "actors/voider.h"
#include "events/ladder/pairer.h"

namespace hnefatafl::actors {
namespace {

using events::AdvanceTournament;
using events::Standings;
using events::TournamentId;
using events::Tournaments;

/// Cooperative yielding: after a step's worth of events, such as in forfeiting a long schedule, the director rests. CAF
/// does not preempt, so it would otherwise starve the other actors.
constexpr events::Millis kRest{2};

/// A change is answered once its steps are taken, or after this many rests, which is enough to start or end every game
/// that can be under way.
constexpr int kMostRestsToAnswer = events::kMostGamesAtOnce / events::kMostEventsInAStep * 2;

/// With more entrants, fitting the ratings is slow enough to be offloaded to the search pool.
constexpr std::size_t kLargestQuickFit = 48;

constexpr std::chrono::seconds kPauseForMemory{1};

/// A change that voids games is answered when they are voided, or after this long.
constexpr std::chrono::seconds kLongestVoidingWait{20};

/// A timed start that a limit has refused is tried again after this long.
constexpr std::chrono::seconds kPauseAfterRefusedStart{1};

/// A timer's nanoseconds would overflow for a start in some centuries.
constexpr std::chrono::hours kLongestTimer{24};

bool is_growth(const events::Event& event) {
  using namespace events;
  // A creator could repeat these two without end. The organiser must be able to repair a full server.
  if (const auto* paused = std::get_if<TournamentPaused>(&event)) return paused->act.by != Authority::organiser;
  if (const auto* back = std::get_if<EntrantReinstated>(&event)) return back->act.by != Authority::organiser;
  return EventTypes::of<TournamentCreated, TournamentJoined, TournamentStarted, TournamentReopened>().contains(
      event.index());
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
                     events::EventTypes::of<events::GameStarted, events::GameEnded, events::PlayerBanned>()) {}

  DirectorActor::behavior_type make_behavior() {
    settle();
    return {
        [this](const CreateTournamentRequest& request) {
          Answer<> answer = execute(request.question);
          request.reply({answer.as_of, std::move(answer.refusal), tournaments_.state().last_id()});
          settle();
        },
        [this](const ChangeTournamentRequest& request) { change(request.question, request.reply); },
        [this](const SteerTournamentRequest& request) { steer(request); },
        [this](const VoidGameRequest& request) { void_game(request); },
        [this](const EnforceBansRequest& request) { answer_after_steps({}, request.reply); },
        [this](const AdmitWorkerRequest& request) {
          Answer<> answer = execute(request.question);
          if (answer.refusal) return request.reply({answer.as_of, std::move(answer.refusal)});
          const auto& workers = tournaments_.state().find(request.question.worker.tournament)->workers;
          request.reply({.as_of = answer.as_of, .value = workers.back().joined->worker});
        },
        [this](const AdvanceRequest& request) {
          while (advance(request.question) > 0) continue;
          request.reply({tournaments_.mark()});
        },
        [this](const TournamentsRequest& request) {
          auto found = select(settle(), request.question);
          request.reply({.as_of = tournaments_.mark(), .value = std::move(found)});
        },
        [this](const VersionsRequest& request) {
          auto names = versions_of(settle(), request.question);
          request.reply({.as_of = tournaments_.mark(), .value = std::move(names)});
        },
        [this](const StandingsRequest& request) { report_standings(request); },
        [this](RatingsFitted fitted) { fit_for_those_waiting(fitted.tournament); },
        [this](LogGrew) { settle(); },
        [this](StartTimeCame) {
          start_timer_.reset();
          settle();
        },
        [this](LaddersMayPair cause) { look_at_ladders(cause); },
        [this](VoidingMayGoOn due) {
          tournaments_.catch_up();
          voider_.go_on(due.tournament);
          // A pair may have left the sample of an SPRT.
          if (progress_.contains(due.tournament)) progress_[due.tournament].undecided_pairs = 0;
          settle();
          answer_changes();
        },
        [this](TimerFired) {
          is_resting_ = false;
          settle();
          for (Change& waiting : changes_) ++waiting.rests;
          answer_changes();
        },
        [this](RetryForMemory) {
          awaits_memory_ = false;
          for (auto& [id, progress] : progress_) progress.advanced_to = 0;
          settle();
        },
    };
  }

 private:
  struct Progress {
    events::Seq advanced_to = 0;
    std::size_t undecided_pairs = 0;  ///< A memo of how far an SPRT has been judged, or each step would judge it all.
    std::optional<events::LadderPairer> pairer;
  };

  struct Change {
    TournamentId tournament;
    Reply<> reply;
    events::Instant since;
    int rests = 0;
  };

  template <class Command>
  void change(const Command& command, const Reply<>& reply) {
    settle();
    Answer<> answer = execute(command);
    if (!answer.refusal) return answer_after_steps(command.tournament, reply);
    settle();
    reply({tournaments_.mark(), std::move(answer.refusal)});
  }

  void steer(const SteerTournamentRequest& request) {
    const auto count_left = [this, request](Answer<> answer) {
      const auto left = answer.refusal ? 0 : tournaments_.state().find(request.question.tournament)->games_to_void();
      request.reply({answer.as_of, std::move(answer.refusal), left});
    };
    change(request.question, Reply<>(count_left));
  }

  void void_game(const VoidGameRequest& request) {
    settle();
    voider_.enqueue(request);
  }

  void answer_after_steps(TournamentId tournament, const Reply<>& reply) {
    settle();
    changes_.push_back({tournament, reply, context_->clock.now()});
    answer_changes();
  }

  void answer_changes() {
    const Tournaments& all = tournaments_.state();
    std::erase_if(changes_, [&](const Change& waiting) {
      const auto schedule = all.schedules.find(waiting.tournament);
      const bool is_enforcing = !all.pending_adjudications.empty() || !all.with_banned_entrants.empty();
      const bool has_steps = schedule == all.schedules.end() ? waiting.tournament == TournamentId{} && is_enforcing
                                                             : is_due(*schedule) || is_enforcing;
      if (is_resting_ && has_steps && waiting.rests < kMostRestsToAnswer) return false;
      if (all.with_games_to_void.contains(waiting.tournament) && context_->log.is_writable(tournaments_.mark().epoch) &&
          context_->clock.now() < waiting.since + kLongestVoidingWait)
        return false;
      waiting.reply({tournaments_.mark()});
      return true;
    });
  }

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

  /// Takes one step, and gives the number of its events.
  std::size_t advance(AdvanceTournament command) {
    std::size_t appended = 0;
    Progress& progress = progress_[command.tournament];
    const Answer<> answer = tournaments_.execute([&](const Tournaments& all, events::Instant now) {
      command.undecided_pairs = progress.undecided_pairs;
      const events::Tournament* tournament = all.find(command.tournament);
      events::Decision decision = tournament != nullptr && tournament->is_ladder()
                                      ? advance_ladder(progress, command, now)
                                      : decide(all, command);
      appended = decision.events.size();
      const bool has_verdict = appended > 0 && std::holds_alternative<events::SprtEnded>(decision.events[0]);
      if (!has_verdict && !is_on_hold(all, command.tournament))
        progress.undecided_pairs = pairs_under_test(all, command.tournament);
      return decision;
    });
    return answer.refusal ? 0 : appended;
  }

  events::Decision advance_ladder(Progress& progress, const AdvanceTournament& command, events::Instant now) {
    const engine::Variant variant = tournaments_.state().find(command.tournament)->rules->variant;
    const auto is_present = [this, variant, now](events::PlayerId player, events::Instant since) {
      return context_->roll_call->is_present(player, variant, since, now);
    };
    if (!progress.pairer) progress.pairer.emplace();
    events::Decision decision = progress.pairer->advance(tournaments_.state(), command, is_present, now);
    if (const auto due = progress.pairer->next_look(); due && (!ladder_timer_ || *due < *ladder_timer_)) {
      ladder_timer_ = due;
      self_->delayed_send(self_, *due - now, LaddersMayPair{due});
    }
    return decision;
  }

  void look_at_ladders(LaddersMayPair cause) {
    // A timer that a sooner one has replaced is stale.
    if (cause.set_for && !(ladder_timer_ && *ladder_timer_ <= *cause.set_for)) return;
    if (cause.set_for) ladder_timer_.reset();
    for (auto& [id, progress] : progress_) {
      if (progress.pairer) progress.advanced_to = 0;
    }
    settle();
  }

  /// Catches up and, unless it is resting, takes the steps that are due. That is for read-your-writes: an answer is
  /// never behind what its asker has seen.
  const Tournaments& settle() {
    tournaments_.catch_up();
    const Tournaments& all = tournaments_.state();
    if (!all.timed_starts.empty()) start_on_time();
    std::erase_if(progress_, [&all](const auto& entry) { return !all.schedules.contains(entry.first); });
    for (std::size_t appended = 0; !is_resting_;) {
      const auto step = take_step();
      if (!step) break;
      appended += *step;
      is_resting_ = appended >= events::kMostEventsInAStep;
      if (is_resting_) self_->delayed_send(self_, kRest, TimerFired{});
    }
    voider_.start_due_jobs();
    return all;
  }

  void start_on_time() {
    const auto& timed = tournaments_.state().timed_starts;
    const events::Instant now = context_->clock.now();
    if (now >= no_start_before_) {
      for (const auto& [time, id] : std::vector(timed.begin(), timed.lower_bound({now + events::Millis{1}, {}}))) {
        if (execute(events::StartOnTime{id}).refusal) no_start_before_ = now + kPauseAfterRefusedStart;
      }
    }
    if (timed.empty()) return;
    const events::Instant next = std::min(std::max(timed.begin()->first, no_start_before_), now + kLongestTimer);
    if (start_timer_ && *start_timer_ <= next) return;
    start_timer_ = next;
    self_->delayed_send(self_, next - now, StartTimeCame{});
  }

  bool is_due(const std::pair<const TournamentId, events::Schedule>& schedule) const {
    const auto progress = progress_.find(schedule.first);
    return progress == progress_.end() || schedule.second.last_change > progress->second.advanced_to;
  }

  /// The tournaments that have changed take turns. Gives the number of events, unless there was nothing to look at.
  std::optional<std::size_t> take_step() {
    if (const std::size_t ended = apply_adjudications(); ended > 0) return ended;
    const Tournaments& all = tournaments_.state();
    if (!all.with_banned_entrants.empty() && !execute(events::WithdrawBanned{}).refusal) return 1;
    const auto has_changed = [this](const auto& schedule) { return is_due(schedule); };
    auto next = std::find_if(all.schedules.upper_bound(last_advanced_), all.schedules.end(), has_changed);
    if (next == all.schedules.end()) next = std::ranges::find_if(all.schedules, has_changed);
    if (next == all.schedules.end()) return std::nullopt;
    last_advanced_ = next->first;
    progress_[last_advanced_].advanced_to = next->second.last_change;
    // Only the coordinator knows how many game runners there are, so it asks for their games itself.
    return advance(
        {last_advanced_, all.find(last_advanced_)->is_on_runners() || lacks_memory() ? 0 : events::kMostGamesAtOnce});
  }

  /// Whether memory is full. If it is, schedules a retry for every tournament.
  bool lacks_memory() {
    if (!context_->is_memory_full()) return false;
    if (!std::exchange(awaits_memory_, true)) self_->delayed_send(self_, kPauseForMemory, RetryForMemory{});
    return true;
  }

  /// Appends directly to each game's stream, bypassing its actor, so that the games are over by the time a withdrawal
  /// or a cancellation is answered. Gives how many have ended.
  std::size_t apply_adjudications() {
    std::size_t ended = 0;
    for (const auto& [game, adjudication] : tournaments_.state().pending_adjudications) {
      GameFold fold(*context_, game, tournaments_.mark().epoch);
      fold.execute(adjudication, context_->turn_clocks.time().arrival());
      if (!fold.game().is_over()) break;
      ++ended;
      if (ended == events::kMostEventsInAStep) break;
    }
    tournaments_.catch_up();
    return ended;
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
  Voider voider_{self_, context_, tournaments_};
  std::map<TournamentId, std::vector<Reply<StandingsRequest::Value>>> awaiting_fit_;  ///< Of those being fitted.
  std::map<TournamentId, Progress> progress_;
  TournamentId last_advanced_{};
  std::vector<Change> changes_;  ///< Those that have yet to be answered.
  std::optional<events::Instant> start_timer_;
  std::optional<events::Instant> ladder_timer_;
  events::Instant no_start_before_;
  bool is_resting_ = false;
  bool awaits_memory_ = false;
};

}  // namespace

DirectorActor spawn_director(caf::actor_system& system, const ContextPtr& context) {
  return spawn_actor<DirectorActor, Director>(system, context);
}

}  // namespace hnefatafl::actors
