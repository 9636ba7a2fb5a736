#pragma once

// Who is on a ladder. Each version of a player has a row of its own, which is an `Entrant`.

#include "events/support/decision.h"
#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// The fit of the ratings takes time that grows with the cube of the rows.
inline constexpr std::size_t kMostLadderRows = 1024;
inline constexpr std::size_t kMostVersions = 200;

/// Labels are compared as names are.
bool is_same_version(const std::optional<std::string>& one, const std::optional<std::string>& other);

/// Why the ladder has no row for that version, if so.
std::optional<Refusal> check_room_on_ladder(const Tournament& ladder, PlayerId player,
                                            const std::optional<std::string>& version);

/// A part of the fold. A version that has been there before gets its row back.
void enter_ladder(Tournaments& all, Tournament& ladder, const Entrant& entrant);

/// The row of the version that the same player first entered just before this one, if any.
std::optional<std::uint32_t> previous_version(const Tournament& ladder, std::uint32_t place);

/// The server's own ladder of a variant, if any: the newest that no player has created, and that anyone may join now.
const Tournament* standing_ladder(const Tournaments& all, engine::Variant variant);

}  // namespace hnefatafl::events
