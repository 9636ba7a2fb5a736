#include "http/routes/table.h"

#include "http/views/common_fields.h"

namespace hnefatafl::http {

const std::vector<Route>& route_table() {
  static const std::vector<Route> table = [] {
    std::vector<Route> routes{docs_route(), openapi_route()};
    for (const auto& part :
         {account_routes(), queue_routes(), game_routes(), rating_routes(), replay_routes(), turn_routes(),
          challenge_routes(), tournament_routes(), steering_routes(), moderation_routes()}) {
      routes.insert(routes.end(), part.begin(), part.end());
    }
    routes.insert(routes.end(), {analysis_route(), report_route(), events_route(), position_route(), openings_route()});
    for (Route& route : routes) {
      for (Field& reply : route.replies) {
        if (reply.type == Field::Type::object && route.unknown_inputs == UnknownInputs::ignored)
          reply.members.push_back(ignored_field());
      }
    }
    return routes;
  }();
  return table;
}

}  // namespace hnefatafl::http
