// A connection's bytes, up to the inputs that a route's handler is given.

#include <sys/socket.h>

#include "http/api/authentication.h"
#include "http/api/inputs.h"
#include "http/routes/table.h"
#include "http/transport/connection.h"
#include "tests/fuzz/targets.h"

namespace hnefatafl::test {
namespace {

using namespace http;

struct ReadingRouter : Router {
  ReadingRouter() : Router("") {
    for (const Route& each : route_table()) {
      add(each.method, each.path(), [&each](const ExchangePtr& exchange) {
        const Request& request = exchange->request();
        check_origin(request);
        IgnoredNames ignored;
        const Inputs inputs(each.inputs, request, each.unknown_inputs, ignored);
        exchange->respond({.body = key_of(request) ? "true" : "false"});
      });
    }
  }
};

/// The statuses of the replies, when the bytes come in pieces of that size.
std::vector<int> statuses_for(std::string_view bytes, std::size_t piece) {
  static ReadingRouter router;
  std::array<int, 2> ends{};
  expect(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends.data()) == 0, "there are sockets");
  const events::Descriptor server(ends[0]);
  const events::Descriptor client(ends[1]);
  std::vector<int> statuses;
  const Handler handle = [](const ExchangePtr& exchange) { router.route(exchange); };
  const Observer observe = [&statuses](const Served& served) { statuses.push_back(served.status); };
  const auto ignore = [](int /*socket*/) {};
  Connection::Host host{{},     handle, observe,
                        ignore, ignore, BufferBudget([](std::size_t /*held*/) { return kMostBuffered; })};
  const auto connection = std::make_shared<Connection>(server.get(), host);
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    connection->on_input(bytes.substr(at, piece));
    for (std::array<char, 4096> reply{};
         host.scheduler.run_slice() || ::read(client.get(), reply.data(), reply.size()) > 0;)
      connection->on_writable();
  }
  return statuses;
}

}  // namespace

void fuzz_request(std::string_view bytes) {
  const std::vector<int> statuses = statuses_for(bytes, bytes.size());
  for (const int status : statuses) expect(status < 500, "no request is a fault of the server");
  expect(statuses == statuses_for(bytes, 61), "replies do not depend on how the bytes arrive");
}

}  // namespace hnefatafl::test
