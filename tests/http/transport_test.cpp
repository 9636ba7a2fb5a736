// One test for each trap of Pistache's stock Endpoint; docs/architecture.md lists them. Misdelivery is in
// races_test.cpp, and the descriptor limit and shutdown are in tests/cli/serve_test.cpp.

#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>

#include <atomic>
#include <future>
#include <latch>

#include "http/json.h"
#include "http/transport/listener.h"
#include "http/transport/router.h"
#include "http/transport/server.h"
#include "tests/support/catch.h"
#include "tests/support/eventually.h"
#include "tests/support/socket.h"

namespace hnefatafl::test {
namespace {

using namespace http;
using namespace std::chrono_literals;

constexpr std::size_t kBigReply = std::size_t{8} << 20;

Response echo(const Request& request) {
  return {.body = json_object([&](JsonWriter& json) {
            json.field("body", request.body);
            json.field("key", request.header("x-api-key"));
            for (const auto& [name, value] : request.query) json.field(name, value);
          }),
          .headers = {{"X-Custom", "kept"}}};
}

/// The transport and the router, with routes that only serve these tests.
class Bare {
 public:
  explicit Bare(const ServerOptions& options = {.port = 0}) : server_(options) {
    const Handler at_once = [](const ExchangePtr& exchange) { exchange->respond(echo(exchange->request())); };
    router_.add(Method::get, "/echo", at_once);
    router_.add(Method::post, "/echo", at_once);
    router_.add(Method::get, "/later", [this, at_once](const ExchangePtr& exchange) {
      server_.timers().add(std::chrono::steady_clock::now() + 1ms, [=] { at_once(exchange); });
    });
    router_.add(Method::get, "/hold", [this](const ExchangePtr& exchange) { held_.push_back(exchange); });
    router_.add(Method::post, "/release", [this, at_once](const ExchangePtr& exchange) {
      for (const ExchangePtr& held : std::exchange(held_, {})) at_once(held);
      at_once(exchange);
    });
    router_.add(Method::get, "/big", [this](const ExchangePtr& exchange) {
      ++big_replies_;
      exchange->respond({.body = std::string(kBigReply, '1')});
    });
    router_.add(Method::get, "/throw", [](const ExchangePtr& /*exchange*/) { throw std::runtime_error("a secret"); });
    router_.add(Method::get, "/order",
                [this](const ExchangePtr& exchange) { exchange->respond({.body = std::to_string(++served_)}); });
    server_.start([this](const ExchangePtr& exchange) { receive(exchange); }, [](const Served& /*served*/) {});
  }

  ~Bare() { server_.stop(); }
  Bare(const Bare&) = delete;
  Bare& operator=(const Bare&) = delete;

  std::uint16_t port() const { return server_.port(); }
  int big_replies() const { return big_replies_; }

  /// Keeps the server's thread busy until the promise is kept.
  std::promise<void> block() {
    std::promise<void> release;
    std::latch is_blocked(1);
    server_.inbox()->post([&is_blocked, done = release.get_future().share()] {
      is_blocked.count_down();
      done.wait();
    });
    is_blocked.wait();
    return release;
  }

  Socket sending(std::string_view bytes) const {
    Socket socket(port());
    socket.send(bytes);
    return socket;
  }

  HttpReply ask(std::string_view bytes) const { return sending(bytes).receive(); }

  /// Once this returns, the server has read what other sockets sent before it.
  void round_trip() const { REQUIRE(ask(request_bytes("GET", "/later")).status == 200); }

 private:
  /// A client is known by its key, and waits for its turn.
  void receive(const ExchangePtr& exchange) {
    exchange->identify({actors::Lane::of_address(exchange->request().header("x-api-key").value_or(""))});
    exchange->schedule([this, exchange] { router_.route(exchange); });
  }

  Server server_;
  Router router_{"Try /echo."};
  std::vector<ExchangePtr> held_;
  std::atomic<int> big_replies_ = 0;
  int served_ = 0;
};

}  // namespace

TEST_CASE_METHOD(Bare, "a late reply never reaches the next owner of a descriptor") {
  sending(request_bytes("GET", "/hold?for=gone"));
  round_trip();
  Socket heir = sending(request_bytes("POST", "/release?for=heir"));
  CHECK(heir.receive()["for"].text() == "heir");
  CHECK_FALSE(heir.has_input());
}

TEST_CASE_METHOD(Bare, "a chunked request is read whole wherever it is split") {
  const std::string request =
      "POST /echo HTTP/1.1\r\nEmpty:\r\nX-Api-Key: k\r\nTransfer-Encoding: chunked\r\n\r\n"
      "3\r\nabc\r\n2;ext=1\r\nde\r\n0\r\nX-Api-Key: trailer\r\n\r\n";
  Socket socket(port());
  for (std::size_t split = 1; split < request.size(); ++split) {
    socket.send(request.substr(0, split));
    round_trip();
    socket.send(request.substr(split));
    CHECK(socket.receive().json().dump() == R"({"body":"abcde","key":"k"})");
  }
}

TEST_CASE_METHOD(Bare, "a client that does not read holds one reply and blocks nobody") {
  const std::string request = request_bytes("GET", "/big");
  Socket slow = sending(request + request + request);
  round_trip();
  CHECK(big_replies() == 1);
  for (int i = 0; i < 3; ++i) CHECK(slow.receive().body.size() == kBigReply + 1);
}

TEST_CASE_METHOD(Bare, "a request that is too large gets one JSON 413") {
  const std::string chunk = fmt::format("{:x}\r\n{}\r\n", 600'000, std::string(600'000, 'x'));
  CHECK(ask(request_bytes("POST", "/echo", std::string(kLargestBody, 'x')))["body"].text().size() == kLargestBody);
  for (const std::string& request : {
           request_bytes("POST", "/echo", std::string(8 * kLargestBody, 'x')),
           std::string("POST /echo HTTP/1.1\r\nContent-Length: 999999999999999999\r\n\r\n"),
           fmt::format("POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n{}{}0\r\n\r\n", chunk, chunk),
           request_bytes("GET", std::string(kLargestHead + 1, '/')),
           request_bytes("GET", "/echo", "", fmt::format("Cookie: {}\r\n", std::string(200'000, 'x'))),
       }) {
    Socket socket = sending(request);
    CHECK(socket.receive().verdict() == "413 too_large");
    CHECK(socket.read_to_end().empty());
  }
}

TEST_CASE_METHOD(Bare, "broken HTTP gets one JSON 400") {
  for (const char* request :
       {"\x16\x03\x01 not http", "GET /echo HTTP/1.1\r\nno colon\r\n\r\n",
        "POST /echo HTTP/1.1\r\nContent-Length: -1\r\n\r\n", "GET /echo HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n",
        "GET /echo HTTP/1.1\r\nHost: a b\r\n\r\n", "GET /echo HTTP/1.1\r\nX-Api-Key : k\r\n\r\n",
        "POST /echo HTTP/1.1\r\nContent-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
        "POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n"}) {
    INFO(request);
    Socket socket = sending(request);
    CHECK(socket.receive().verdict() == "400 bad_request");
    CHECK(socket.read_to_end().empty());
  }
}

TEST_CASE_METHOD(Bare, "a connection stays open unless the client asks otherwise") {
  Socket socket(port());
  for (const char* request : {"GET /echo HTTP/1.1\r\n\r\n", "\r\nGET /echo HTTP/1.1\nHost: a\n\n",
                              "GET /echo HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n"}) {
    socket.send(request);
    CHECK(socket.receive().headers.at("connection") == "keep-alive");
  }
  for (const char* request : {"GET /later HTTP/1.1\r\nConnection: Close\r\n\r\n", "GET /echo HTTP/1.0\r\n\r\n"}) {
    Socket closing = sending(request);
    CHECK(closing.receive().headers.at("connection") == "close");
    CHECK(closing.read_to_end().empty());
  }
}

TEST_CASE_METHOD(Bare, "Expect 100-continue is answered") {
  Socket socket = sending("POST /echo HTTP/1.1\r\nExpect: 100-Continue\r\nContent-Length: 2\r\n\r\n");
  CHECK(socket.receive().status == 100);
  socket.send("hi");
  CHECK(socket.receive()["body"].text() == "hi");
  CHECK(ask("POST /echo HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2000000\r\n\r\n").status == 413);
}

TEST_CASE_METHOD(Bare, "pipelined requests are all answered, in order") {
  std::string requests;
  for (int i = 0; i < 500; ++i)
    requests += request_bytes("GET", fmt::format("/{}?n={}", i % 100 == 0 ? "later" : "echo", i));
  Socket socket = sending(requests);
  for (int i = 0; i < 500; ++i) REQUIRE(socket.receive()["n"].text() == std::to_string(i));
}

TEST_CASE_METHOD(Bare, "a client that pipelines past the limit is told so after its other replies") {
  const std::string large = request_bytes("POST", "/echo", std::string(kLargestBody - 1000, 'x'));
  Socket socket = sending(request_bytes("GET", "/hold"));
  // More than the kernel's buffers hold, so the server has seen the excess by the time this is sent.
  for (int i = 0; i < 40; ++i) socket.send(large);
  ask(request_bytes("POST", "/release"));
  for (int i = 0; i < 3; ++i) CHECK(socket.receive().status == 200);
  CHECK(socket.receive().verdict() == "413 too_large");
}

TEST_CASE_METHOD(Bare, "ordinary headers do no harm") {
  for (const char* header :
       {"Content-Type: json", "Content-Type: application/json-patch+json", "Accept:", "Accept: *; q=.2", "Cookie: flag",
        "Cache-Control: max-stale", "Authorization: x", "Date: yesterday", "X-Folded: a\r\n b",
        "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEA"}) {
    INFO(header);
    const std::string request = request_bytes("POST", "/echo", "hi", std::string(header) + "\r\n");
    Socket socket = sending(request + request);
    CHECK(socket.receive()["body"].text() == "hi");
    CHECK(socket.receive()["body"].text() == "hi");
  }
}

TEST_CASE_METHOD(Bare, "more than 128 clients can connect while the server is busy") {
  std::promise<void> connected = block();
  std::vector<Socket> sockets;
  sockets.reserve(300);
  for (int i = 0; i < 300; ++i) sockets.push_back(sending(request_bytes("GET", "/echo")));
  connected.set_value();
  for (Socket& socket : sockets) CHECK(socket.receive().status == 200);
}

TEST_CASE_METHOD(Bare, "a client's pipelines and connections share one turn, so another does not wait for them") {
  std::string pipeline;
  for (int i = 0; i < 20; ++i) pipeline += request_bytes("GET", "/order", "", "X-Api-Key: greedy\r\n");
  std::vector<Socket> greedy;
  while (greedy.size() < 50) greedy.emplace_back(port());
  Socket modest(port());
  round_trip();
  std::promise<void> sent = block();
  for (Socket& socket : greedy) socket.send(pipeline);
  modest.send(request_bytes("GET", "/order", "", "X-Api-Key: modest\r\n"));
  sent.set_value();
  CHECK(modest.receive().json().integer() <= 2);
}

TEST_CASE("unread replies are bounded for each client and in all, and whoever holds most gives way") {
  const Bare bare({.port = 0, .most_buffered = [](std::size_t /*held*/) { return 9 * kBigReply; }});
  const auto leave_unread = [&bare](std::string_view key) {
    Socket socket = bare.sending(request_bytes("GET", "/big", "", fmt::format("X-Api-Key: {}\r\n", key)));
    eventually([&] { return socket.has_input(); });
    return socket;
  };
  std::vector<Socket> greedy;
  while (greedy.size() < 3) greedy.push_back(leave_unread("greedy"));
  bare.round_trip();
  CHECK_THROWS(greedy[0].receive());
  CHECK(greedy[1].receive().body.size() == kBigReply + 1);
  greedy.clear();
  while (greedy.size() < 2) greedy.push_back(leave_unread("greedy"));
  std::vector<Socket> others;
  while (others.size() < 7) others.push_back(leave_unread(std::to_string(others.size())));
  bare.round_trip();
  for (Socket& socket : greedy) CHECK_THROWS(socket.receive());
  for (Socket& socket : others) CHECK(socket.receive().body.size() == kBigReply + 1);
}

TEST_CASE("unfinished requests count too, and the one past the share is refused") {
  const Bare bare({.port = 0, .most_buffered = [](std::size_t /*held*/) { return 4 * kLargestBody; }});
  const std::string request = request_bytes("POST", "/echo", std::string(600'000, 'x'));
  std::array sockets{bare.sending(request.substr(0, 590'000)), bare.sending(request.substr(0, 590'000))};
  eventually([&] { return sockets[0].has_input() || sockets[1].has_input(); });
  const std::size_t refused = sockets[0].has_input() ? 0 : 1;
  CHECK(sockets.at(refused).receive().verdict() == "429 rate_limited");
  sockets.at(1 - refused).send(request.substr(590'000));
  CHECK(sockets.at(1 - refused).receive().status == 200);
}

TEST_CASE("an address's connections are limited") {
  const Bare bare({.port = 0, .most_connections = 2});
  std::vector<Socket> sockets;
  while (sockets.size() < 3) sockets.emplace_back(bare.port());
  CHECK(sockets[2].receive().verdict() == "429 rate_limited");
  sockets.clear();
  eventually([&] { return bare.ask(request_bytes("GET", "/echo")).status == 200; });
}

TEST_CASE_METHOD(Bare, "a request is served although its client stops sending before its turn") {
  std::promise<void> sent = block();
  Socket socket = sending(request_bytes("POST", "/echo", "last words"));
  ::shutdown(socket.fd(), SHUT_WR);
  sent.set_value();
  CHECK(socket.receive()["body"].text() == "last words");
  CHECK(socket.read_to_end().empty());
}

TEST_CASE_METHOD(Bare, "every reply has the date") {
  for (const char* request : {"GET /echo HTTP/1.1\r\nHost: [::1]:80\r\n\r\n", "OPTIONS /echo HTTP/1.1\r\n\r\n", "\x01"})
    CHECK_THAT(ask(request).headers.at("date"),
               matches(R"([A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} 2\d{3} \d\d:\d\d:\d\d GMT)"));
}

TEST_CASE("silent and slow clients time out, and a held request does not") {
  const Bare bare({.port = 0, .timeouts = {.transfer = 300ms, .idle = 600ms}});
  Socket held = bare.sending(request_bytes("GET", "/hold"));
  Socket unread = bare.sending(request_bytes("GET", "/big"));
  Socket slow = bare.sending("GET /echo HTT");
  Socket silent(bare.port());
  CHECK(slow.read_to_end().empty());
  CHECK(silent.read_to_end().empty());
  CHECK(unread.read_to_end().size() < kBigReply);
  bare.ask(request_bytes("POST", "/release"));
  CHECK(held.receive().status == 200);
}

TEST_CASE_METHOD(Bare, "paths ignore case and slashes, and queries are decoded") {
  for (const char* path : {"/ECHO", "/echo/", "//echo//", "/%65cho", "http://localhost/echo"}) {
    CHECK(ask(request_bytes("GET", fmt::format("{}?a%20b=%C3%A5+%26%3D&c=100%&d=%zz&e&&f=å#x", path)))["a b"].text() ==
          "å &=");
  }
  const HttpReply reply = ask(request_bytes("GET", "/echo?c=100%&d=%zz%4&e&f=å#x"));
  CHECK(reply["c"].text() + reply["d"].text() + reply["e"].text() + reply["f"].text() == "100%%zz%4å");
}

TEST_CASE_METHOD(Bare, "HEAD has no body, and OPTIONS lists the methods") {
  Socket socket =
      sending(request_bytes("HEAD", "/echo") + request_bytes("HEAD", "/none") + request_bytes("OPTIONS", "/echo"));
  CHECK(socket.receive_head().headers.at("content-length") == "23");
  CHECK(socket.receive_head().status == 404);
  const HttpReply options = socket.receive();
  CHECK(options.status == 204);
  CHECK(options.headers.at("allow") == "GET, HEAD, POST, OPTIONS");
}

TEST_CASE_METHOD(Bare,
                 "the router's own errors are JSON, reply headers are kept, and an exception's text stays inside") {
  for (const char* path : {"/", "/none", "/echo/more", "/%00%FF%3F", "/:x", "*"}) {
    CHECK(ask(request_bytes("GET", path)).verdict() == "404 not_found");
  }
  for (const char* method : {"POST", "DELETE", "PROPFIND"}) {
    const HttpReply reply = ask(request_bytes(method, "/later"));
    CHECK(reply.verdict() == "405 method_not_allowed");
    CHECK(reply.headers.at("allow") == "GET, HEAD, OPTIONS");
  }
  CHECK(ask(request_bytes("GET", "/echo")).headers.at("x-custom") == "kept");
  const HttpReply failure = ask(request_bytes("GET", "/throw"));
  CHECK(failure.verdict() == "500 internal_error");
  CHECK_THAT(failure.body, !contains("secret"));
}

TEST_CASE("a server can start again at once on the port that it left") {
  std::optional<Bare> bare(std::in_place);
  const std::uint16_t port = bare->port();
  Socket client = bare->sending(request_bytes("GET", "/hold"));
  bare->round_trip();
  bare.reset();
  CHECK(client.read_to_end().empty());
  bare.emplace(ServerOptions{.port = port}).round_trip();
}

TEST_CASE("accepted sockets send small replies without delay") {
  Listener listener("127.0.0.1", 0);
  const Socket client(listener.port());
  pollfd waiting{listener.fd(), POLLIN, 0};
  REQUIRE(::poll(&waiting, 1, 60'000) == 1);
  int no_delay = 0;
  socklen_t size = sizeof no_delay;
  getsockopt(listener.accept().value().socket.get(), IPPROTO_TCP, TCP_NODELAY, &no_delay, &size);
  CHECK(no_delay != 0);
}

}  // namespace hnefatafl::test
