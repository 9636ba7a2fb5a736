// The reply of Report, which the `report` command prints too.

#pragma once

#include <span>

#include "events/accounts/accounts.h"
#include "http/api/field.h"

namespace hnefatafl::events {
class PostMortem;
struct Report;
}  // namespace hnefatafl::events

namespace hnefatafl::http {

std::string report_view(const events::Report& report, const events::Accounts& accounts);

/// Adds `analysis` to such a reply. The games are done, and the newest first. `next` is the `before` that goes on.
std::string with_analysis(std::string_view report, std::span<const events::PostMortem> games, std::uint64_t nodes,
                          std::optional<events::GameId> next);

Field report_view_shape();

}  // namespace hnefatafl::http
