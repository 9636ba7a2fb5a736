#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>
#include <variant>

#include "events/accounts/events.h"
#include "events/challenges/events.h"
#include "events/game/events.h"
#include "events/queue/events.h"
#include "events/ratings/events.h"
#include "events/tournament/engine_events.h"
#include "events/tournament/events.h"
#include "events/tournament/steering_events.h"
#include "events/voiding/events.h"

namespace hnefatafl::events {

/// The one list of event types. The journal stores a type as its index here, so add new ones only at the end.
using Event = std::variant<PlayerRegistered, QueueJoined, QueueLeft, GameStarted, MovePlayed, MoveNoted, GameEnded,
                           GameRated, MoveRefused, EngineFailed, TournamentCreated, TournamentJoined, TournamentLeft,
                           TournamentStarted, RoundPaired, TournamentEnded, SprtEnded, EngineDeclared, WorkerJoined,
                           GameInterrupted, KeyIssued, PlayerRenamed, PlayerBanned, SettingsChanged, TournamentPaused,
                           TournamentResumed, EntrantAdded, EntrantRemoved, EntrantReinstated, TournamentReopened,
                           TournamentVoided, GameVoided, RatingReturned, ChallengeIssued, ChallengeClosed>;

inline constexpr auto kEventNames = kNamesOfAlternatives<Event>;

/// An event as the log holds it.
struct Recorded {
  Seq seq = 0;
  Instant time;
  Event event;

  bool operator==(const Recorded&) const = default;
};

using EventVisitor = std::function<void(const Recorded&)>;

/// Calls the handler that takes the event's type. Other events are passed over.
template <class... Handlers>
void on_event(const Event& event, Handlers... handlers) {
  struct Overloads : Handlers... {
    using Handlers::operator()...;
  };
  const Overloads overloads{handlers...};
  const auto handle = [&overloads](const auto& typed) {
    if constexpr (requires { overloads(typed); }) overloads(typed);
  };
  // Most events are moves, and `std::visit` calls through a table, which cannot be inlined.
  const auto* played = std::get_if<MovePlayed>(&event);
  played != nullptr ? handle(*played) : std::visit(handle, event);
}

inline StreamId stream_of(const Event& event) {
  return std::visit([](const auto& typed) { return typed.stream(); }, event);
}

/// The game that an event is about, if any.
[[gnu::always_inline]] inline std::optional<GameId> game_of(const Event& event) {
  if (const auto* played = std::get_if<MovePlayed>(&event)) return played->game;
  std::optional<GameId> game;
  on_event(event, [&game](const auto& typed) -> decltype(void(typed.game)) { game = typed.game; });
  return game;
}

/// The tournament of one of a tournament's own events.
inline std::optional<TournamentId> tournament_of(const Event& event) {
  std::optional<TournamentId> tournament;
  on_event(event,
           [&tournament](const auto& typed) -> decltype(void(typed.tournament)) { tournament = typed.tournament; });
  return tournament;
}

/// Whether the event is the tournament's own, starts one of its games, is a later one of any game, or is an account's.
inline bool may_be_in_log_of(TournamentId tournament, const Event& event) {
  if (const auto* started = std::get_if<GameStarted>(&event)) return tournament_of(started->origin) == tournament;
  return game_of(event) || tournament_of(event) == tournament || stream_of(event) == StreamId(Topic::accounts);
}

/// Null unless the event changes two ratings.
inline const engine::BySide<RatingChange>* rating_changes_in(const Event& event) {
  if (const auto* rated = std::get_if<GameRated>(&event)) return &rated->ratings;
  const auto* returned = std::get_if<RatingReturned>(&event);
  return returned != nullptr ? &returned->ratings : nullptr;
}

/// Whose ratings those are. Requires such an event.
inline engine::Variant rated_variant_in(const Event& event) {
  const auto* rated = std::get_if<GameRated>(&event);
  return rated != nullptr ? rated->variant : std::get<RatingReturned>(event).variant;
}

/// Null unless the event records that the organiser or a creator has stepped in.
inline const Act* act_in(const Event& event) {
  const Act* act = nullptr;
  on_event(event, [&act](const auto& typed) -> decltype(void(typed.act)) {
    if constexpr (std::is_same_v<decltype(typed.act), Act>) {
      act = &typed.act;
    } else if (typed.act) {
      act = &*typed.act;
    }
  });
  return act;
}

inline void withhold_private_text(Event& event) {
  if (auto* noted = std::get_if<MoveNoted>(&event)) *noted = {noted->game, std::nullopt};
  if (auto* refused = std::get_if<MoveRefused>(&event)) refused->move = refused->error = std::nullopt;
}

}  // namespace hnefatafl::events
