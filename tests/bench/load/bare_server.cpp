// The baseline of load_bench: a handler that does nothing, on Pistache's stock Endpoint. It prints its port.

#include <pistache/endpoint.h>
#include <unistd.h>

#include <iostream>

namespace {

namespace http = Pistache::Http;

struct Bare : http::Handler {
  HTTP_PROTOTYPE(Bare)

  void onRequest(const http::Request& /*request*/, http::ResponseWriter reply) override {
    reply.send(http::Code::Ok, "{}");
  }
};

}  // namespace

int main() {
  try {
    http::Endpoint endpoint(Pistache::Address(Pistache::Ipv4::loopback(), Pistache::Port(0)));
    endpoint.init(http::Endpoint::options().threads(1).flags(Pistache::Tcp::Options::NoDelay));
    endpoint.setHandler(http::make_handler<Bare>());
    endpoint.serveThreaded();
    std::cout << endpoint.getPort().toString() << '\n' << std::flush;
    pause();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
