// One test for each trap of Pistache's stock Endpoint; docs/architecture.md lists them. Misdelivery is in
// races_test.cpp, and the descriptor limit and shutdown are in tests/cli/serve_test.cpp.

#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>

#include <atomic>
#include <future>

#include "http/json.h"
#include "http/transport/listener.h"
#include "http/transport/router.h"
#include "http/transport/server.h"
#include "tests/support/catch.h"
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
  explicit Bare(Timeouts timeouts = {}, std::uint16_t wanted_port = 0)
      : server_({.port = wanted_port, .timeouts = timeouts}) {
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
    server_.start([this](const ExchangePtr& exchange) { router_.route(exchange); }, [](const Served& /*served*/) {});
  }

  ~Bare() { server_.stop(); }
  Bare(const Bare&) = delete;
  Bare& operator=(const Bare&) = delete;

  std::uint16_t port() const { return server_.port(); }
  int big_replies() const { return big_replies_; }
  Inbox& inbox() { return *server_.inbox(); }

  Socket sending(std::string_view bytes) const {
    Socket socket(port());
    socket.send(bytes);
    return socket;
  }

  HttpReply ask(std::string_view bytes) const { return sending(bytes).receive(); }

  /// Once this returns, the server has read what other sockets sent before it.
  void round_trip() const { REQUIRE(ask(request_bytes("GET", "/later")).status == 200); }

 private:
  Server server_;
  Router router_{"Try /echo."};
  std::vector<ExchangePtr> held_;
  std::atomic<int> big_replies_ = 0;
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
  for (const char* request : {"\x16\x03\x01 not http", "GET /echo HTTP/1.1\r\nno colon\r\n\r\n",
                              "POST /echo HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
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
        "Cache-Control: max-stale", "Authorization: x", "Date: yesterday",
        "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEA"}) {
    INFO(header);
    const std::string request = request_bytes("POST", "/echo", "hi", std::string(header) + "\r\n");
    Socket socket = sending(request + request);
    CHECK(socket.receive()["body"].text() == "hi");
    CHECK(socket.receive()["body"].text() == "hi");
  }
}

TEST_CASE_METHOD(Bare, "more than 128 clients can connect while the server is busy") {
  std::promise<void> connected;
  inbox().post([done = connected.get_future().share()] { done.wait(); });
  std::vector<Socket> sockets;
  sockets.reserve(300);
  for (int i = 0; i < 300; ++i) sockets.push_back(sending(request_bytes("GET", "/echo")));
  connected.set_value();
  for (Socket& socket : sockets) CHECK(socket.receive().status == 200);
}

TEST_CASE("silent and slow clients time out, and a held request does not") {
  const Bare bare({.transfer = 300ms, .idle = 600ms});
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
  bare.emplace(Timeouts{}, port).round_trip();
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
