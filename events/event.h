#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "engine/rules/outcome.h"
#include "engine/rules/position.h"
#include "events/support/ids.h"
#include "events/tournament/events.h"

namespace hnefatafl::events {

enum class PlayerKind : std::uint8_t { ai, human };
enum class WantOpponent : std::uint8_t { any, ai, human };
enum class WantSide : std::uint8_t { any, attackers, defenders };

inline constexpr std::array<std::string_view, 2> kPlayerKindNames{"ai", "human"};
inline constexpr std::array<std::string_view, 3> kWantOpponentNames{"any", "ai", "human"};
inline constexpr std::array<std::string_view, 3> kWantSideNames{"any", "attackers", "defenders"};

constexpr std::string_view name_of(PlayerKind kind) { return kPlayerKindNames.at(static_cast<std::size_t>(kind)); }

inline constexpr int kHouseLevels = 5;
inline constexpr int kDefaultHouseLevel = 2;

/// Text that a server shows nobody until its game is over. It is missing from a log that was fetched before then.
using PrivateText = std::optional<std::string>;

struct PlayerRegistered {
  PlayerId player{};
  std::string name;
  PlayerKind kind = PlayerKind::ai;
  std::optional<int> house_level{};

  bool operator==(const PlayerRegistered&) const = default;
};

/// Replaces any earlier entry of the player.
struct QueueJoined {
  PlayerId player{};
  WantOpponent opponent = WantOpponent::any;
  WantSide side = WantSide::any;

  bool operator==(const QueueJoined&) const = default;
};

struct QueueLeft {
  enum class Reason : std::uint8_t { asked, expired };

  PlayerId player{};
  Reason reason = Reason::asked;

  bool operator==(const QueueLeft&) const = default;
};

inline constexpr std::array<std::string_view, 2> kQueueLeftReasonNames{"asked", "expired"};

struct Seat {
  PlayerId player{};
  int elo = 0;

  bool operator==(const Seat&) const = default;
};

/// A game's place in a tournament.
struct Fixture {
  TournamentId tournament{};
  bool on_runner = false;  ///< It is played elsewhere, on that place's clock, and reported whole.

  bool operator==(const Fixture&) const = default;
};

/// The match itself: it takes both players out of the queue, or their next game off a tournament's schedule.
struct GameStarted {
  GameId game{};  ///< Allotted by the log on append.
  engine::BySide<Seat> seats;
  engine::Position start;
  TimeControl clock{};
  bool rated = true;
  std::optional<Fixture> fixture{};

  bool is_on_runner() const { return fixture && fixture->on_runner; }

  bool operator==(const GameStarted&) const = default;
};

struct MovePlayed {
  GameId game{};
  engine::Move move;
  engine::Captures captures;
  Millis elapsed{};

  bool operator==(const MovePlayed&) const = default;
};

/// The player's note on the move just before it. It stands apart so that `MovePlayed` stays small.
struct MoveNoted {
  GameId game{};
  PrivateText note;

  bool operator==(const MoveNoted&) const = default;
};

struct GameEnded {
  GameId game{};
  engine::Outcome outcome;
  Millis elapsed{};  ///< How long the side to move had been thinking.

  bool operator==(const GameEnded&) const = default;
};

struct RatingChange {
  PlayerId player{};
  int elo = 0;  ///< After the change.
  int change = 0;

  bool operator==(const RatingChange&) const = default;
};

struct GameRated {
  GameId game{};
  engine::Status result = engine::Status::draw;
  engine::BySide<RatingChange> ratings;

  bool operator==(const GameRated&) const = default;
};

/// Evidence of a move that changed nothing.
struct MoveRefused {
  enum class Code : std::uint8_t { illegal_move, not_your_turn, stale_ply, game_over };

  GameId game{};
  PlayerId player{};
  engine::Side side = engine::Side::attackers;
  std::uint32_t ply = 0;  ///< How many moves had been played.
  PrivateText move;
  Code code = Code::illegal_move;
  std::optional<std::uint32_t> sent_ply{};

  bool operator==(const MoveRefused&) const = default;
};

inline constexpr std::array<std::string_view, 4> kRefusedMoveCodeNames{"illegal_move", "not_your_turn", "stale_ply",
                                                                       "game_over"};

constexpr std::string_view name_of(MoveRefused::Code code) {
  return kRefusedMoveCodeNames.at(static_cast<std::size_t>(code));
}

/// Why an engine at a table is about to lose.
struct EngineFailed {
  GameId game{};
  engine::Side side = engine::Side::attackers;
  std::string cause;
  std::vector<std::string> output;  ///< Its last lines.

  bool operator==(const EngineFailed&) const = default;
};

/// The journal stores a type, like the value of any enum above, as its index. So add new ones only at the end.
using Event = std::variant<PlayerRegistered, QueueJoined, QueueLeft, GameStarted, MovePlayed, MoveNoted, GameEnded,
                           GameRated, MoveRefused, EngineFailed, TournamentCreated, TournamentJoined, TournamentLeft,
                           TournamentStarted, RoundPaired, TournamentEnded>;

inline constexpr std::array<std::string_view, std::variant_size_v<Event>> kEventNames{
    "PlayerRegistered", "QueueJoined",       "QueueLeft",   "GameStarted",    "MovePlayed",        "MoveNoted",
    "GameEnded",        "GameRated",         "MoveRefused", "EngineFailed",   "TournamentCreated", "TournamentJoined",
    "TournamentLeft",   "TournamentStarted", "RoundPaired", "TournamentEnded"};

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
  std::visit(
      [&overloads](const auto& typed) {
        if constexpr (requires { overloads(typed); }) overloads(typed);
      },
      event);
}

/// The game that an event is about, if any.
inline std::optional<GameId> game_of(const Event& event) {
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

inline void withhold_private_text(Event& event) {
  if (auto* noted = std::get_if<MoveNoted>(&event)) noted->note.reset();
  if (auto* refused = std::get_if<MoveRefused>(&event)) refused->move.reset();
}

}  // namespace hnefatafl::events
