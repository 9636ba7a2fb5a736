#include "http/front_end.h"

#include "http/api/call.h"
#include "http/routes/table.h"
#include "http/web_app.h"

namespace hnefatafl::http {

FrontEnd::FrontEnd(const ServerOptions& options, const actors::System& system, const actors::Environment& environment)
    : server_(options),
      backend_(system, environment, server_.inbox(), server_.timers()),
      router_("GET " + docs_route().path() + " lists the routes.") {
  for (const Route& route : route_table()) {
    router_.add(route.method, route.path(), [this, &route](const ExchangePtr& exchange) {
      backend_.catch_up();
      route.handle(*std::make_shared<Call>(backend_, route, exchange));
    });
  }
  add_web_app(router_);
  server_.start([this](const ExchangePtr& exchange) { router_.route(exchange); });
}

}  // namespace hnefatafl::http
