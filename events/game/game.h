#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/rules/game_so_far.h"
#include "events/game/move_order.h"
#include "events/game/timed_position.h"
#include "events/support/decision.h"

namespace hnefatafl::events {

class Log;
enum class Reach : std::uint8_t;

/// How many of a player's refused moves a game keeps, and how many characters of each.
inline constexpr int kMostRefusalsKept = 16;
inline constexpr std::size_t kLongestRefusedMove = 32;

inline constexpr std::size_t kLongestNote = 200;
inline constexpr std::uint8_t kMostInterruptionsKept = 64;

struct Game {
  GameStarted setup;  ///< Its `game` is 0 until the game has started.
  TimedPosition current;
  std::vector<engine::Move> moves;
  Seq turn_seq = 0;  ///< The event that began the present turn: the start, or the last move.
  std::optional<engine::Outcome> outcome;
  bool is_rated = false;  ///< As far as is known: its end may yet take that away.
  bool is_voided = false;
  bool is_replayed = false;
  std::uint8_t interruptions = 0;
  Millis last_turn{};  ///< How long the side to move had been thinking at the end.
  engine::BySide<int> refusals;
  engine::BySide<Conduct> conduct;
  std::optional<engine::BySide<int>> elo_changes;  ///< Zeros once it is voided.

  GameId id() const { return setup.game; }
  const engine::Position& position() const { return current.position; }
  engine::GameSoFar so_far() const { return {position(), moves}; }
  bool exists() const { return id() != GameId{}; }
  bool is_over() const { return outcome.has_value(); }
  bool awaits_rating() const { return is_over() && is_rated && !elo_changes; }
  engine::Status status() const { return outcome ? outcome->status : engine::Status::active; }
  bool is_turn_of(engine::Side side) const { return !is_over() && current.side_to_move() == side; }
  std::optional<engine::Side> side_of(PlayerId player) const;

  engine::Side side_at(std::size_t ply) const { return setup.side_at(ply); }
  MoveOrder move_order() const { return MoveOrder::of(setup, moves.size()); }

  /// Once the side to move has been `thinking` for so long, or at the end.
  engine::BySide<Millis> time_left(Millis thinking) const {
    return current.time_left_after(is_over() ? last_turn : thinking);
  }

  bool operator==(const Game&) const = default;
};

void evolve(Game& game, const Recorded& recorded);

/// How a legal move with those captures would end the game, if it would.
std::optional<engine::Outcome> outcome_after(const Game& game, engine::Move move, engine::Captures captures);

/// Folds a game's events up to and including `up_to`.
Game replay_game(const Log& log, GameId id, Seq up_to);

/// The same, unless they are out of reach.
std::optional<Game> replay_game(const Log& log, GameId id, Seq up_to, Reach reach);

struct PlayMove {
  GameId game{};
  PlayerId player{};
  std::string move;                  ///< As the player wrote it.
  std::optional<std::size_t> ply{};  ///< How many moves the player had seen.
  std::string note{};
  engine::Assessment assessment{};
  bool keep_if_refused = true;
  std::string fault{};  ///< Why the request could not be read, if so. It is then refused, and kept like any refusal.
};

struct Resign {
  GameId game{};
  PlayerId player{};
};

struct CheckClock {
  GameId game{};
};

/// Something that has kept a server from all its games.
struct Interruption {
  GameInterrupted::Cause cause = GameInterrupted::Cause::stall;
  Millis length{};
};

/// A withdrawal, a cancellation or a ban ends a game, unless it is over.
struct Adjudicate {
  engine::Outcome outcome;
  bool is_unrated = false;
};

/// Why the player may not act on or look at the game `id` as one of its players, if so.
std::optional<Refusal> check_seat(const Game& game, GameId id, PlayerId player);

/// What the server knows of the turn under way. It is passed in, so that `decide` reads no clock.
struct TurnSoFar {
  Millis thinking{};
  std::optional<bool> was_fetched{};
  bool is_paused = false;
};

Decision decide(const Game& game, const PlayMove& command, TurnSoFar turn);
Decision decide(const Game& game, const Resign& command, TurnSoFar turn);
Decision decide(const Game& game, const CheckClock& command, TurnSoFar turn);
Decision decide(const Game& game, const Interruption& command, TurnSoFar turn);
Decision decide(const Game& game, const Adjudicate& command, TurnSoFar turn);

}  // namespace hnefatafl::events
