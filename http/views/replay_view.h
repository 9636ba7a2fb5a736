#pragma once

// The Games and Replay replies, which the `replay` command prints too.

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include "events/accounts/accounts.h"
#include "events/projections/game_summary.h"
#include "events/projections/history.h"
#include "http/api/field.h"

namespace hnefatafl::events {
class JsonWriter;
}

namespace hnefatafl::http {

std::string games_view(std::span<const events::GameSummary> games, const events::Accounts& accounts);

/// The game after `ply` moves, which must have been played.
std::string replay_view(const events::History& history, const events::Accounts& accounts, std::size_t ply,
                        const events::TurnSoFar& turn,
                        const std::function<void(events::JsonWriter&)>& write_more_fields = {});

Field games_view_shape();
Field replay_view_shape();

}  // namespace hnefatafl::http
