#include "http/api/backend.h"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "actors/runtime/diagnostics.h"
#include "events/support/random.h"
#include "events/tournament/tournament.h"
#include "http/api/authentication.h"
#include "http/api/incidents.h"
#include "http/error.h"
#include "http/limits.h"

namespace hnefatafl::http {

// A task runs only while the reactor does, and the reactor stops before this object goes.
Backend::Backend(Server& server, Policy policy, const actors::System& system, const actors::Environment& environment,
                 const actors::JournalWriter* journal_writer)
    : server_(server),
      policy_(std::move(policy)),
      journal_writer_(journal_writer),
      system_(system),
      environment_(environment),
      inbox_(server.inbox()),
      waiting_room_(server.timers()),
      follower_(environment.log, events::Head::committed, [this, to = inbox_] { to->post([this] { catch_up(); }); }),
      accounts_(events::state_at<events::Accounts>(*follower_.snapshot())),
      queue_(events::state_at<events::Queue>(*follower_.snapshot())),
      catalog_(*follower_.snapshot()),
      rating_history_(*follower_.snapshot()) {
  if (policy_.organiser_key) policy_.organiser_key = tidy_secret(*policy_.organiser_key);
  restore(*follower_.snapshot());
  catch_up();
}

void Backend::restore(const events::Snapshot& snapshot) {
  base_ = snapshot.seq();
  const auto tournaments = events::state_at<events::Tournaments>(snapshot);
  for (const events::Tournament& each : tournaments.all)
    tournaments_.push_back({each.status, each.steering.is_paused, each.is_ladder(), each.rules->variant});
  invitations_.restore(tournaments, accounts_, base_);
  const auto fold_turns = [this](const events::Recorded& recorded) { evolve(turns_, recorded); };
  snapshot.account_events.replay(fold_turns);
  snapshot.replay_games(fold_turns);
}

void Backend::observe(const Served& served) {
  const double seconds = std::chrono::duration<double>(served.took).count();
  RouteMetrics& metrics = request_metrics_[served.route];
  ++metrics.replies_by_status[served.status];
  metrics.seconds.Observe(seconds);
  if (!is_reported(actors::Severity::debug)) return;
  report(actors::Severity::debug,
         fmt::format("{} {} {} {} {:.3f} ms{}", served.network, served.route.method, served.route.name, served.status,
                     seconds * 1000, served.player ? " for " + name_in_log(accounts_, *served.player) : ""));
}

void Backend::fold_lists(const events::Recorded& recorded) {
  evolve(accounts_, recorded);
  evolve(queue_, recorded);
  catalog_.add(recorded);
  rating_history_.add(recorded);
  using enum events::TournamentStatus;
  const auto set = [this](events::TournamentId id, events::TournamentStatus status, bool is_paused = false) {
    TournamentState& state = tournaments_.at(number_of(id) - 1);
    state.status = status;
    state.is_paused = is_paused;
  };
  on_event(
      recorded.event,
      [&](const events::TournamentCreated& created) {
        tournaments_.push_back({.is_ladder = created.rules.is_ladder(), .variant = created.rules.variant});
      },
      [&](const events::TournamentStarted& started) { set(started.tournament, running); },
      [&](const events::TournamentPaused& paused) { set(paused.tournament, running, true); },
      [&](const events::TournamentResumed& resumed) { set(resumed.tournament, running); },
      [&](const events::TournamentReopened& reopened) { set(reopened.tournament, running); },
      [&](const events::TournamentEnded& ended) { set(ended.tournament, ended.status); });
}

void Backend::forget_archived() {
  const events::SnapshotPtr snapshot = environment_.log.snapshot();
  base_ = snapshot->seq();
  catalog_.advance_to(*snapshot);
  rating_history_.forget_up_to(base_);
}

void Backend::catch_up() {
  const events::Seq before = cursor();
  std::vector<WaitingRoom::Subject> subjects;
  follower_.catch_up(events::EventTypes::all(), [&](const events::Recorded& recorded) {
    fold_lists(recorded);
    if (!is_read_only()) report_incident(recorded.event, accounts_, turns_);
    if (!std::holds_alternative<events::MovePlayed>(recorded.event)) fold_news(recorded, subjects);
    evolve(turns_, recorded);
    if (waiting_room_.size() > 0) list_subjects(recorded.event, subjects);
  });
  if (environment_.log.base() != base_) forget_archived();
  for (const WaitingRoom::Subject& subject : subjects) waiting_room_.notify(subject);
  if (cursor() > before) waiting_room_.notify(WaitingRoom::AnyEvent{});
  while (!unsettled_.empty() && unsettled_.begin()->first <= cursor()) {
    unsettled_.extract(unsettled_.begin()).mapped().task();
  }
  if (const events::Epoch epoch = environment_.log.epoch(); epoch != epoch_) enter_epoch(epoch);
}

/// What `Turns` tells of besides turns. It comes before the turns' own fold, which forgets a game at its end.
void Backend::fold_news(const events::Recorded& recorded, std::vector<WaitingRoom::Subject>& subjects) {
  const auto tell = [&subjects](events::PlayerId player) {
    subjects.emplace_back(WaitingRoom::TurnsOf{number_of(player)});
  };
  endings_.add(recorded, turns_);
  if (const auto* ended = std::get_if<events::GameEnded>(&recorded.event);
      ended != nullptr && turns_.games.contains(ended->game)) {
    for (const engine::Side side : engine::kSides) tell(turns_.games.at(ended->game)->second.players[side]);
  }
  std::ranges::for_each(invitations_.add(recorded, accounts_), tell);
  evolve(challenges_, recorded);
  const events::Challenge* challenge = challenges_.find(challenge_in(recorded.event).value_or(events::ChallengeId{}));
  if (challenge == nullptr) return;
  subjects.insert(subjects.end(), {challenge->id(), WaitingRoom::ChallengesOf{number_of(challenge->offer.challenger)}});
  if (const auto opponent = challenge->offer.opponent) {
    subjects.emplace_back(WaitingRoom::ChallengesOf{number_of(*opponent)});
    tell(*opponent);
  }
}

void Backend::list_subjects(const events::Event& event, std::vector<WaitingRoom::Subject>& subjects) const {
  if (const auto game = game_of(event)) {
    subjects.emplace_back(*game);
    if (const auto active = turns_.games.find(*game); active != turns_.games.end())
      subjects.emplace_back(WaitingRoom::TurnsOf{number_of(active->second->second.mover())});
  }
  if (const auto tournament = tournament_of(event)) subjects.emplace_back(*tournament);
  on_event(
      event, [&](const events::QueueJoined& joined) { subjects.emplace_back(joined.player); },
      [&](const events::PlayerBanned& ban) {
        subjects.insert(subjects.end(), {ban.player, WaitingRoom::TurnsOf{number_of(ban.player)},
                                         WaitingRoom::ChallengesOf{number_of(ban.player)}});
      },
      [&](const events::QueueLeft& left) { subjects.emplace_back(left.player); },
      [&](const events::GameStarted& started) {
        if (is_from_queue(started.origin))
          subjects.insert(subjects.end(), {started.seats.attackers.player, started.seats.defenders.player});
      });
}

Quota::Share Backend::take_analysis_share() const {
  if (Quota::Share share = analyses_.take(kMostAnalyses)) return share;
  throw ApiError(ErrorCode::unavailable, fmt::format("{} analyses are under way, which is the most.", kMostAnalyses));
}

Sender Backend::sender_of(Exchange& exchange) const {
  const auto key = key_of(exchange.request());
  return {admission_.address_of(exchange), key ? environment_.keyring.owner_of(*key) : std::nullopt,
          environment_.turn_clocks.time().arrival(), key && is_organisers(*key)};
}

bool Backend::is_organisers(std::string_view tidy_key) const {
  return policy_.organiser_key && events::is_same_secret(tidy_key, *policy_.organiser_key);
}

bool Backend::is_connected(events::PlayerId player) const {
  const auto seen = presence_.last_seen(player);
  return accounts_.at(player).house_level || admission_.is_waiting(actors::Lane::of(player)) ||
         (seen && environment_.clock.now() - *seen < Presence::kWindow);
}

events::PlayerId Backend::player_named(std::string_view name) const {
  if (const auto player = accounts_.find(name)) return *player;
  throw ApiError(events::no_such_player(name));
}

events::GameId Backend::started_game(events::GameId id) const {
  if (catalog_.has_started(id)) return id;
  throw ApiError(ErrorCode::not_found, fmt::format("There is no game {}.", number_of(id)));
}

TournamentState Backend::state_of(events::TournamentId id) const {
  if (id == events::TournamentId{} || number_of(id) > tournaments_.size()) throw ApiError(no_such_tournament(id));
  return tournaments_[number_of(id) - 1];
}

bool Backend::is_paused(const events::Game& game) const {
  const auto tournament = tournament_of(game.setup.origin);
  return tournament && !game.is_over() && state_of(*tournament).is_paused;
}

void Backend::when_settled(events::Mark mark, Task task) {
  if (mark.seq > cursor()) catch_up();
  if (mark.seq <= cursor() || environment_.log.was_dropped(mark)) return task();
  unsettled_.emplace(mark.seq, Unsettled{mark, std::move(task)});
}

void Backend::enter_epoch(events::Epoch epoch) {
  epoch_ = epoch;
  for (auto& [seq, waiting] : std::exchange(unsettled_, {})) when_settled(waiting.mark, std::move(waiting.task));
  waiting_room_.notify_all();
}

}  // namespace hnefatafl::http
