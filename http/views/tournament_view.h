#pragma once

// The Tournaments and Tournament replies. The `tournament` command prints the second too.

#include <span>
#include <string>

#include "events/accounts/accounts.h"
#include "events/ratings/ratings.h"
#include "events/tournament/standings.h"
#include "http/api/field.h"

namespace hnefatafl::http {

struct CrosstableRow {
  events::Meeting meeting;
  std::optional<engine::EloEstimate> rating;
  std::uint32_t double_forfeits = 0;
};

struct Crosstable {
  std::vector<CrosstableRow> page;
  std::size_t total = 0;
};

/// Only a server knows.
using IsConnected = std::function<bool(events::PlayerId)>;

/// Of all the meetings, or one player's. Each row's estimate takes some 30 µs.
Crosstable crosstable_of(const events::Standings& standings, events::Page page,
                         std::optional<events::PlayerId> player = {});

std::string tournaments_view(std::span<const events::TournamentSummary> tournaments, const events::Accounts& accounts);
std::string tournament_view(const events::Standings& standings, const events::Accounts& accounts,
                            const Crosstable& crosstable, const IsConnected& is_connected = {});

Field tournaments_view_shape();
Field tournament_view_shape();

}  // namespace hnefatafl::http
