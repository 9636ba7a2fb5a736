#pragma once

#include <cstdint>
#include <optional>

#include "engine/book/opening_id.h"
#include "events/event.h"

namespace hnefatafl::events {

struct Game;

/// What a game began from. It is empty for its variant's usual start.
using Opening = std::optional<engine::OpeningId>;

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
  Opening opening{};
  Instant started{};
  Instant ended{};  ///< Only with an outcome.

  engine::Status status() const { return outcome ? outcome->status : engine::Status::active; }

  bool counts() const { return outcome && outcome->counts() && !voided; }
  bool operator==(const GameSummary&) const = default;
};

// These lack the opening and the times.
GameSummary summary_of(const Game& game);
GameSummary summary_of(const GameVoided& voided);

void evolve(GameSummary& game, const Recorded& recorded);

}  // namespace hnefatafl::events
