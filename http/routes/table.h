#pragma once

#include <vector>

#include "http/api/route.h"

namespace hnefatafl::http {

/// Every route, in the order of the Docs page.
const std::vector<Route>& route_table();

/// /healthz and /metrics, which are outside the API.
const std::vector<Route>& monitoring_routes();

// The table's parts, each beside its handlers.
std::vector<Route> account_routes();
std::vector<Route> queue_routes();
std::vector<Route> challenge_routes();
std::vector<Route> game_routes();
std::vector<Route> rating_routes();
std::vector<Route> replay_routes();
std::vector<Route> turn_routes();
std::vector<Route> tournament_routes();
std::vector<Route> steering_routes();
std::vector<Route> moderation_routes();
Route analysis_route();
Route report_route();
Route events_route();
Route position_route();
Route openings_route();
Route docs_route();
Route openapi_route();

}  // namespace hnefatafl::http
