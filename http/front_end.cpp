#include "http/front_end.h"

#include "http/api/call.h"
#include "http/routes/table.h"
#include "http/web_app.h"

namespace hnefatafl::http {

FrontEnd::FrontEnd(const ServerOptions& options, const Policy& policy, const actors::System& system,
                   const actors::Environment& environment, const actors::JournalWriter* journal_writer)
    : server_(options),
      backend_(server_, policy, system, environment, journal_writer),
      heartbeat_(server_.timers(), environment.turn_clocks, system),
      router_("GET " + docs_route().path() + " lists the routes.") {
  for (const Route& route : route_table()) add(route);
  for (const Route& route : monitoring_routes()) add(route);
  add_web_app(router_, backend_.is_read_only());
  if (policy.gives_back_stalls && !backend_.is_read_only()) heartbeat_.beat();
  server_.start([this](const ExchangePtr& exchange) { receive(exchange); },
                [this](const Served& served) { backend_.observe(served); });
}

void FrontEnd::receive(const ExchangePtr& exchange) {
  exchange->identify(backend_.sender_of(*exchange));
  // Only a POST can be a move. Its call lets go once that is with the actors.
  if (exchange->request().method == "POST") exchange->keep(heartbeat_.hold());
  exchange->schedule([this, exchange] { router_.route(exchange); });
}

void FrontEnd::add(const Route& route) {
  router_.add(route.method, route.path(), [this, &route](const ExchangePtr& exchange) {
    exchange->label({name_of(route.method), route.name});
    backend_.catch_up();
    std::make_shared<Call>(backend_, route, exchange)->start();
  });
}

}  // namespace hnefatafl::http
