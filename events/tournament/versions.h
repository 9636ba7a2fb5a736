// Which version of a player has played a game.

#pragma once

#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// Says which of a player's entries in a tournament has played a game.
struct TournamentSeat {
  TournamentId tournament{};
  std::optional<std::uint32_t> ladder_meeting{};

  auto operator<=>(const TournamentSeat&) const = default;
};

TournamentSeat seat_in(const GameOrigin& origin);

struct AskVersions {
  PlayerId player{};
  std::vector<TournamentSeat> seats;
};

/// A label that the player gave on joining, or its engine's `id name`.
using VersionName = std::optional<std::string>;

std::vector<VersionName> versions_of(const Tournaments& tournaments, const AskVersions& question);

}  // namespace hnefatafl::events
