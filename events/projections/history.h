#pragma once

#include <string>
#include <vector>

#include "engine/rules/line.h"
#include "events/game/game.h"
#include "events/projections/game_summary.h"

namespace hnefatafl::events {

/// A projection of all that happened in one game, for replays.
struct History {
  struct Ply {
    MovePlayed played;
    PrivateText note{};
    engine::Assessment assessment{};
  };

  struct Interrupted {
    std::size_t ply = 0;  ///< How many moves had been played.
    GameInterrupted event;
  };

  Game game;
  Instant started;
  Instant ended;  ///< Only once it is over.
  std::vector<Ply> plies;
  std::vector<MoveRefused> refused;
  std::vector<Interrupted> interruptions;
  std::optional<bool> turn_fetched;
  std::optional<EngineFailed> failure;
  std::optional<std::uint32_t> worker;
  std::optional<Act> voided;

  /// The position after that many moves, which must have been played.
  engine::Position position_at(std::size_t ply) const;

  /// The moves up to the first that breaks today's rules. Only those can be searched.
  engine::Line legal_part() const;

  /// Forgets the notes and the text of the refused moves, unless the game is over.
  void withhold_private_text();

  /// A sentence on why the move was refused. There is none if that would take its withheld text.
  std::optional<std::string> explain(const MoveRefused& refusal) const;
};

void evolve(History& history, const Recorded& recorded);

GameSummary summary_of(const History& history);

}  // namespace hnefatafl::events
