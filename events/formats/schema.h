#pragma once

// The stored fields of each event, in order. The journal, the export and the Events route all work from this, so a
// change here is a change of format; docs/events.md says what that takes.

#include <span>
#include <string_view>
#include <type_traits>

#include "events/event.h"

namespace hnefatafl::events {

constexpr std::span<const std::string_view> names_of(PlayerKind) { return kPlayerKindNames; }
constexpr std::span<const std::string_view> names_of(WantOpponent) { return kWantOpponentNames; }
constexpr std::span<const std::string_view> names_of(WantSide) { return kWantSideNames; }
constexpr std::span<const std::string_view> names_of(QueueLeft::Reason) { return kQueueLeftReasonNames; }
constexpr std::span<const std::string_view> names_of(MoveRefused::Code) { return kRefusedMoveCodeNames; }
constexpr std::span<const std::string_view> names_of(TournamentFormat) { return kTournamentFormatNames; }
constexpr std::span<const std::string_view> names_of(TournamentStatus) { return kTournamentStatusNames; }
constexpr std::span<const std::string_view> names_of(TournamentLeft::Reason) { return kTournamentLeftReasonNames; }
constexpr std::span<const std::string_view> names_of(engine::Side) { return engine::kSideNames; }
constexpr std::span<const std::string_view> names_of(engine::Status) { return engine::kStatusNames; }
constexpr std::span<const std::string_view> names_of(engine::EndReason) { return engine::kEndReasonNames; }

template <class Type>
concept NamedEnum = requires(Type value) {
  names_of(value);
};

/// `Wanted`, const for a writer and not for a reader.
template <class Given, class Wanted>
concept Is = std::is_same_v<std::remove_const_t<Given>, Wanted>;

/// The largest size of a stored rating or change of rating, which keeps sums of them from overflowing.
inline constexpr int kLargestStoredInt = 1'000'000;

/// The version of both the journal and the export.
inline constexpr int kFormatVersion = 2;

// `field(name, value)` reads or writes one field. `field.group(name, value, each)` stands for fields that are there
// only if the optional `value` is, and of which the first has that name. `field.version` is that of the stored bytes.

void each_field(Is<PlayerRegistered> auto& event, auto& field) {
  field.own_id("playerId", event.player);
  field("player", event.name);
  field("kind", event.kind);
  field("houseLevel", event.house_level);
}

void each_field(Is<QueueJoined> auto& event, auto& field) {
  field("player", event.player);
  field("wantOpponent", event.opponent);
  field("wantSide", event.side);
}

void each_field(Is<QueueLeft> auto& event, auto& field) {
  field("player", event.player);
  field("reason", event.reason);
}

void each_field(Is<GameStarted> auto& event, auto& field) {
  field("gameId", event.game);
  field("attackers", event.seats.attackers.player);
  field("attackersElo", event.seats.attackers.elo);
  field("defenders", event.seats.defenders.player);
  field("defendersElo", event.seats.defenders.elo);
  field("startFen", event.start);
  field("moveTimeoutMs", event.clock.time);
  field("rated", event.rated);
  if (field.version < 2) return;
  field.group("tournamentId", event.fixture, [&](auto& fixture) {
    field("tournamentId", fixture.tournament);
    field("incrementMs", event.clock.increment);
    field("atTable", fixture.on_runner);
  });
}

void each_field(Is<MovePlayed> auto& event, auto& field) {
  field("gameId", event.game);
  field("move", event.move);
  field("captured", event.captures, event.move);
  field("elapsedMs", event.elapsed);
}

void each_field(Is<MoveNoted> auto& event, auto& field) {
  field("gameId", event.game);
  field("note", event.note);
}

void each_field(Is<GameEnded> auto& event, auto& field) {
  field("gameId", event.game);
  field("status", event.outcome.status);
  field("endReason", event.outcome.reason);
  field("elapsedMs", event.elapsed);
}

void each_field(Is<GameRated> auto& event, auto& field) {
  field("gameId", event.game);
  field("status", event.result);
  field("attackers", event.ratings.attackers.player);
  field("attackersElo", event.ratings.attackers.elo);
  field("attackersEloChange", event.ratings.attackers.change);
  field("defenders", event.ratings.defenders.player);
  field("defendersElo", event.ratings.defenders.elo);
  field("defendersEloChange", event.ratings.defenders.change);
}

void each_field(Is<MoveRefused> auto& event, auto& field) {
  field("gameId", event.game);
  field("move", event.move);
  field("code", event.code);
  field("sentPly", event.sent_ply);
  field("ply", event.ply);
  field("side", event.side);
  field("player", event.player);
}

void each_field(Is<EngineFailed> auto& event, auto& field) {
  field("gameId", event.game);
  field("side", event.side);
  field("cause", event.cause);
  field("output", event.output);
}

void each_field(Is<TournamentCreated> auto& event, auto& field) {
  auto& rules = event.rules;
  field("tournamentId", event.tournament);
  field("creator", event.creator);
  field("name", rules.name);
  field("format", rules.format);
  field("rounds", rules.rounds);
  field("gamesPerPair", rules.games_per_pair);
  field("concurrency", rules.concurrency);
  field("moveTimeoutMs", rules.clock.time);
  field("incrementMs", rules.clock.increment);
  field("openings", rules.openings);
  field("randomPlies", rules.random_plies);
  field("seed", rules.seed);
  field("rated", rules.rated);
  field("invited", rules.invited);
  field("engines", rules.engines);
  field.group("elo0", rules.sprt, [&](auto& sprt) {
    field("elo0", sprt.elo0);
    field("elo1", sprt.elo1);
    field("alpha", sprt.alpha);
    field("beta", sprt.beta);
  });
}

void each_field(Is<TournamentJoined> auto& event, auto& field) {
  field("tournamentId", event.tournament);
  field("player", event.player);
}

void each_field(Is<TournamentLeft> auto& event, auto& field) {
  field("tournamentId", event.tournament);
  field("player", event.player);
  field("reason", event.reason);
}

void each_field(Is<TournamentStarted> auto& event, auto& field) { field("tournamentId", event.tournament); }

void each_field(Is<RoundPaired> auto& event, auto& field) {
  field("tournamentId", event.tournament);
  field("players", event.players);
}

void each_field(Is<TournamentEnded> auto& event, auto& field) {
  field("tournamentId", event.tournament);
  field("status", event.status);
}

/// Makes `event` one of the type with that index, and has `field` fill it in.
template <std::size_t Index = 0>
void read_fields(std::size_t type, Event& event, auto& field) {
  if constexpr (Index + 1 < std::variant_size_v<Event>) {
    if (type != Index) return read_fields<Index + 1>(type, event, field);
  }
  each_field(event.emplace<Index>(), field);
}

void write_fields(const Event& event, auto& field) {
  std::visit([&field](const auto& typed) { each_field(typed, field); }, event);
}

}  // namespace hnefatafl::events
