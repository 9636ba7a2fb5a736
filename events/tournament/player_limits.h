// How much of a server one player may take. These are the organiser's settings, so `verify` does not judge by them.

#pragma once

#include <span>

#include "events/tournament/commands.h"

namespace hnefatafl::events {

struct PlayerLimits {
  /// Unfinished tournaments that the player has created.
  std::uint32_t tournaments = 256;

  /// The sum of `concurrency` over the unfinished tournaments that the player is in, or has entered the house in.
  std::uint32_t games = kMostGamesAtOnce;

  /// The games that a creator's running tournaments have yet to start.
  std::optional<std::uint32_t> scheduled_games{};
};

/// Why the events of one decision would take a player past the limits, if so.
std::optional<Refusal> check_limits(const Tournaments& all, std::span<const Event> events, const PlayerLimits& limits);

}  // namespace hnefatafl::events
