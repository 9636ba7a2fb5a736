#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/search/assessment.h"
#include "events/game/origin.h"
#include "events/game/side_clock.h"
#include "events/support/stored_fields.h"

namespace hnefatafl::events {

/// Text that a server shows nobody until its game is over. It is missing from a log that was fetched before then.
using PrivateText = std::optional<std::string>;

struct Seat {
  PlayerId player{};
  int elo = 0;

  bool operator==(const Seat&) const = default;
};

/// What a game is played by, whatever its origin.
struct GameTerms {
  engine::Position start{};  ///< With the variant.
  TimeControl clock{};
  bool rated = true;

  SideClocks side_clocks{};  ///< If there, `clock` is only the plain part of the attackers'.

  bool operator==(const GameTerms&) const = default;
};

/// Also takes both players out of the queue, or their next game off a tournament's schedule, or closes a challenge.
struct GameStarted {
  static constexpr std::string_view kName = "GameStarted";

  GameId game{};  ///< Allotted by the log on append.
  engine::BySide<Seat> seats{};
  GameOrigin origin{};
  GameTerms terms{};

  static constexpr void each_field(auto& self, auto& field) {
    field("gameId", self.game);
    field("attackers", self.seats.attackers.player);
    field("attackersElo", self.seats.attackers.elo);
    field("defenders", self.seats.defenders.player);
    field("defendersElo", self.seats.defenders.elo);
    field("startFen", self.terms.start);
    field("moveTimeoutMs", self.terms.clock.time);
    field("rated", self.terms.rated);
    if constexpr (FormatReader<decltype(field)>) {
      if (field.predates(3, "origin")) return self.upcast(field);
    }
    field("incrementMs", self.terms.clock.increment);
    if constexpr (!CountsMembers<decltype(field)>) field("variant", self.terms.start.variant);
    field("origin", self.origin);
    field.group("attackersTimeMs", self.terms.side_clocks, [&](auto& clocks) {
      SideClock::each_field(clocks.attackers, field,
                            {"attackersTimeMs", "attackersIncrementMs", "attackersPeriodMoves", "attackersMarginMs"});
      SideClock::each_field(clocks.defenders, field,
                            {"defendersTimeMs", "defendersIncrementMs", "defendersPeriodMoves", "defendersMarginMs"});
    });
  }

  /// Upcasting from format 1 or 2, whose events name no origin, and have an increment only in a tournament.
  void upcast(auto& field) {
    std::optional<TournamentOrigin> tournament;
    if (!field.predates(2, "tournamentId")) {
      field.group("tournamentId", tournament, [&](TournamentOrigin& from) {
        field("tournamentId", from.tournament);
        field("incrementMs", terms.clock.increment);
        field("atTable", from.on_runner);
      });
    }
    if (terms.clock.time == Millis{0}) origin = RecordOrigin{};
    if (tournament) origin = *tournament;
  }

  /// The stream of the aggregate that starts games of this origin.
  StreamId stream() const {
    return std::visit([](const auto& from) { return from.kTopic; }, origin);
  }

  engine::Variant variant() const { return terms.start.variant; }

  /// Who makes the move that follows `ply` moves.
  engine::Side side_at(std::size_t ply) const {
    return ply % 2 == 0 ? terms.start.side_to_move : opponent_of(terms.start.side_to_move);
  }

  bool is_on_runner() const {
    const auto* from = std::get_if<TournamentOrigin>(&origin);
    return from != nullptr && from->on_runner;
  }

  bool operator==(const GameStarted&) const = default;
};

struct MovePlayed {
  static constexpr std::string_view kName = "MovePlayed";

  GameId game{};
  engine::Move move;
  engine::Captures captures;
  Millis elapsed{};

  static constexpr void each_field(auto& self, auto& field) {
    field("gameId", self.game);
    field("move", self.move);
    field("captured", self.captures, self.move);
    field("elapsedMs", self.elapsed);
  }

  StreamId stream() const { return game; }
  bool operator==(const MovePlayed&) const = default;
};

/// The player's note on the move just before it. It stands apart so that `MovePlayed` stays small.
struct MoveNoted {
  static constexpr std::string_view kName = "MoveNoted";

  GameId game{};
  PrivateText note;
  engine::Assessment assessment{};  ///< As private as the note.

  static constexpr void each_field(auto& self, auto& field) {
    field("gameId", self.game);
    field("note", self.note);
    added_field(field, 3, "depth", self.assessment.depth);
    added_field(field, 3, "score", self.assessment.score);
    added_field(field, 3, "mate", self.assessment.mate);
    added_field(field, 3, "nodes", self.assessment.nodes);
  }

  StreamId stream() const { return game; }
  bool operator==(const MoveNoted&) const = default;
};

struct GameEnded {
  static constexpr std::string_view kName = "GameEnded";

  GameId game{};
  engine::Outcome outcome;
  Millis elapsed{};  ///< How long the side to move had been thinking.

  /// In a rated tournament or challenge, the first side that made no move. Such a game does not count for the
  /// leaderboard.
  std::optional<engine::Side> never_moved{};
  std::optional<std::uint32_t> worker{};  ///< Which of its tournament's workers played it.
  std::optional<bool> turn_fetched{};     ///< After a timeout: whether the loser was ever given that turn, if known.
  std::optional<bool> unrated{};          ///< True for a forfeit by removal, or a creator could win ratings that way.

  bool can_be_rated() const { return outcome.counts() && !never_moved && unrated != true; }

  static constexpr void each_field(auto& self, auto& field) {
    field("gameId", self.game);
    field("status", self.outcome.status);
    field("endReason", self.outcome.reason);
    field("elapsedMs", self.elapsed);
    added_field(field, 3, "neverMoved", self.never_moved);
    added_field(field, 3, "worker", self.worker);
    added_field(field, 3, "turnFetched", self.turn_fetched);
    added_field(field, 3, "unrated", self.unrated);
  }

  StreamId stream() const { return game; }
  bool operator==(const GameEnded&) const = default;
};

/// The end of a game after that many moves.
inline GameEnded ending_of(const GameStarted& setup, std::size_t plies, engine::Outcome outcome, Millis elapsed = {}) {
  const bool is_unplayed =
      setup.terms.rated && plies < 2 && (tournament_of(setup.origin) || challenge_of(setup.origin));
  return {setup.game, outcome, elapsed, is_unplayed ? std::optional(setup.side_at(plies)) : std::nullopt};
}

/// An audit record of a refused move. It leaves the position as it was.
struct MoveRefused {
  static constexpr std::string_view kName = "MoveRefused";
  enum class Code : std::uint8_t { illegal_move, not_your_turn, stale_ply, game_over, bad_request };

  GameId game{};
  PlayerId player{};
  engine::Side side = engine::Side::attackers;
  std::uint32_t ply = 0;  ///< How many moves had been played.
  PrivateText move;
  Code code = Code::illegal_move;
  std::optional<std::uint32_t> sent_ply{};
  PrivateText error{};  ///< Of a bad request. The cause of any other refusal follows from the game.

  static constexpr void each_field(auto& self, auto& field) {
    field("gameId", self.game);
    field("move", self.move);
    field("code", self.code);
    field("sentPly", self.sent_ply);
    field("ply", self.ply);
    field("side", self.side);
    field("player", self.player);
    added_field(field, 3, "error", self.error);
  }

  StreamId stream() const { return game; }
  bool operator==(const MoveRefused&) const = default;
};

inline constexpr std::array<std::string_view, 5> kRefusedMoveCodeNames{"illegal_move", "not_your_turn", "stale_ply",
                                                                       "game_over", "bad_request"};
constexpr Names names_of(MoveRefused::Code) { return kRefusedMoveCodeNames; }

/// For a while the server could not take this game's moves. That time is on no clock.
struct GameInterrupted {
  static constexpr std::string_view kName = "GameInterrupted";
  enum class Cause : std::uint8_t { stall, restart, journal_fault };

  GameId game{};
  Cause cause = Cause::stall;
  Millis length{};

  static constexpr void each_field(auto& self, auto& field) {
    field("gameId", self.game);
    field("cause", self.cause);
    field("lengthMs", self.length);
  }

  StreamId stream() const { return game; }
  bool operator==(const GameInterrupted&) const = default;
};

inline constexpr std::array<std::string_view, 3> kInterruptionCauseNames{"stall", "restart", "journal_fault"};
constexpr Names names_of(GameInterrupted::Cause) { return kInterruptionCauseNames; }

/// Why an engine on a game runner is about to lose.
struct EngineFailed {
  static constexpr std::string_view kName = "EngineFailed";

  GameId game{};
  engine::Side side = engine::Side::attackers;
  std::string cause;
  std::vector<std::string> output;  ///< Its last lines.

  static constexpr void each_field(auto& self, auto& field) {
    field("gameId", self.game);
    field("side", self.side);
    field("cause", self.cause);
    field("output", self.output);
  }

  StreamId stream() const { return game; }
  bool operator==(const EngineFailed&) const = default;
};

}  // namespace hnefatafl::events
