#include "http/api/backend.h"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "actors/runtime/diagnostics.h"
#include "engine/util/ascii.h"
#include "http/error.h"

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
      admission_(policy_, server.is_loopback()),
      waiting_room_(server.timers()),
      follower_(environment.log, events::Head::committed, [this, to = inbox_] { to->post([this] { catch_up(); }); }) {
  follower_.catch_up(events::EventTypes::all(), [this](const events::Recorded& recorded) { fold_lists(recorded); });
  // The turns need only the games that are still active, which in a long log are few.
  const auto fold_turns = [this](const events::Recorded& recorded) { evolve(turns_, recorded); };
  environment.log.replay(events::Topic::accounts, 0, cursor(), fold_turns);
  for (const events::GameSummary& game : catalog_.games) {
    if (!game.outcome) environment.log.replay(game.game, 0, cursor(), fold_turns);
  }
}

void Backend::observe(const Served& served) {
  const double seconds = std::chrono::duration<double>(served.took).count();
  RouteMetrics& metrics = request_metrics_[served.route];
  ++metrics.replies_by_status[served.status];
  metrics.seconds.Observe(seconds);
  if (!is_reported(actors::Severity::debug)) return;
  report(actors::Severity::debug, fmt::format("{} {} {} {} {:.3f} ms", served.network, served.route.method,
                                              served.route.name, served.status, seconds * 1000));
}

void Backend::fold_lists(const events::Recorded& recorded) {
  evolve(accounts_, recorded);
  evolve(queue_, recorded);
  evolve(catalog_, recorded);
}

void Backend::catch_up() {
  const events::Seq before = cursor();
  std::vector<WaitingRoom::Subject> subjects;
  follower_.catch_up(events::EventTypes::all(), [&](const events::Recorded& recorded) {
    fold_lists(recorded);
    evolve(turns_, recorded);
    if (waiting_room_.size() > 0) list_subjects(recorded.event, subjects);
  });
  for (const WaitingRoom::Subject& subject : subjects) waiting_room_.notify(subject);
  if (cursor() > before) waiting_room_.notify(WaitingRoom::AnyEvent{});
  while (!unsettled_.empty() && unsettled_.begin()->first <= cursor()) {
    unsettled_.extract(unsettled_.begin()).mapped().task();
  }
  if (const events::Epoch epoch = environment_.log.epoch(); epoch != epoch_) enter_epoch(epoch);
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
      [&](const events::QueueLeft& left) { subjects.emplace_back(left.player); },
      [&](const events::GameStarted& started) {
        if (is_from_queue(started.origin))
          subjects.insert(subjects.end(), {started.seats.attackers.player, started.seats.defenders.player});
      });
}

std::optional<events::PlayerId> Backend::owner_of(std::string_view key) const {
  const auto player = environment_.keyring.owner_of(key);
  return player && number_of(*player) <= accounts_.players.size() ? player : std::nullopt;
}

events::PlayerId Backend::player_named(std::string_view name) const {
  if (const auto player = accounts_.find(name)) return *player;
  throw ApiError(ErrorCode::not_found, fmt::format("There is no player named {}.", engine::quote(name)));
}

const events::GameSummary& Backend::game(events::GameId id) const {
  if (const events::GameSummary* game = catalog_.find(id)) return *game;
  throw ApiError(ErrorCode::not_found, fmt::format("There is no game {}.", number_of(id)));
}

events::History Backend::history_of(events::GameId id) const {
  events::History history;
  environment_.log.replay(game(id).game, 0, cursor(),
                          [&history](const events::Recorded& recorded) { evolve(history, recorded); });
  return history;
}

events::TournamentStatus Backend::status_of(events::TournamentId id) const {
  if (id == events::TournamentId{} || number_of(id) > catalog_.tournaments.size())
    throw ApiError(no_such_tournament(id));
  return catalog_.tournaments[number_of(id) - 1];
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
