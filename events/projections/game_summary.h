#pragma once

#include <cstdint>
#include <optional>

#include "events/event.h"

namespace hnefatafl::events {

struct Game;

/// A row of the list of games.
struct GameSummary {
  GameId game{};
  engine::BySide<PlayerId> players;
  TournamentId tournament{};  ///< 0 outside a tournament.
  std::uint32_t moves = 0;
  std::optional<engine::Outcome> outcome{};
  bool rated = true;  ///< Before any voiding.
  bool voided = false;
  engine::Variant variant = engine::kDefaultVariant;

  engine::Status status() const { return outcome ? outcome->status : engine::Status::active; }

  bool counts() const { return outcome && outcome->counts() && !voided; }
  bool operator==(const GameSummary&) const = default;
};

GameSummary summary_of(const Game& game);
GameSummary summary_of(const GameVoided& voided);

void evolve(GameSummary& game, const Recorded& recorded);

}  // namespace hnefatafl::events
