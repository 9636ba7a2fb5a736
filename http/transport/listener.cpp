#include "http/transport/listener.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <array>
#include <memory>
#include <stdexcept>

#include "engine/util/ascii.h"
#include "http/error.h"
#include "http/transport/address.h"
#include "http/transport/exchange.h"

namespace hnefatafl::http {
namespace {

events::Descriptor open_spare() { return events::Descriptor(::open("/dev/null", O_RDONLY | O_CLOEXEC)); }

bool enable(int socket, int level, int option) {
  const int on = 1;
  return setsockopt(socket, level, option, &on, sizeof on) == 0;
}

events::Descriptor listen_on(const std::string& host, std::uint16_t port) {
  const auto failure = [&](std::string_view cause) {
    return std::runtime_error(fmt::format("cannot listen on {} port {}: {}", engine::quote(host), port, cause));
  };
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found); error != 0) {
    throw failure(gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, &freeaddrinfo);

  // Prefer IPv4 for a name such as localhost, since every client can reach that address.
  const addrinfo* address = found;
  while (address != nullptr && address->ai_family != AF_INET) address = address->ai_next;
  if (address == nullptr) address = found;

  events::Descriptor listener(::socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  const int fd = listener.get();
  // Accepted sockets inherit TCP_NODELAY.
  if (fd < 0 || !enable(fd, SOL_SOCKET, SO_REUSEADDR) || !enable(fd, IPPROTO_TCP, TCP_NODELAY) ||
      ::bind(fd, address->ai_addr, address->ai_addrlen) != 0 || ::listen(fd, SOMAXCONN) != 0) {
    throw failure(std::generic_category().message(errno));
  }
  return listener;
}

}  // namespace

Listener::Listener(const std::string& host, std::uint16_t port)
    : socket_(listen_on(host, port)), spare_(open_spare()) {}

sockaddr_storage Listener::address() const {
  sockaddr_storage bound{};
  socklen_t size = sizeof bound;
  getsockname(fd(), reinterpret_cast<sockaddr*>(&bound), &size);
  return bound;
}

std::uint16_t Listener::port() const {
  const sockaddr_storage bound = address();
  // Both families keep the port in the same place.
  return ntohs(reinterpret_cast<const sockaddr_in&>(bound).sin_port);
}

bool Listener::is_loopback() const { return http::is_loopback(address()); }

std::optional<Listener::Client> Listener::accept() {
  sockaddr_storage peer{};
  socklen_t size = sizeof peer;
  const int client = accept4(fd(), reinterpret_cast<sockaddr*>(&peer), &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (client >= 0) return Client{events::Descriptor(client), peer};
  if (errno == EMFILE || errno == ENFILE) turn_one_away();
  return std::nullopt;
}

// The spare descriptor trick for EMFILE: close the spare, accept one client and send it a 503. Left in the backlog, the
// client would keep the socket ready and the reactor spinning.
void Listener::turn_one_away() {
  spare_ = events::Descriptor();
  if (const events::Descriptor client(accept4(fd(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
      client.get() >= 0) {
    std::array<char, 4096> unread{};  // Closing over unread bytes would reset the connection.
    ::recv(client.get(), unread.data(), unread.size(), 0);
    const ApiError full(ErrorCode::unavailable, "The server has too many open connections.");
    const std::string reply = serialise(full.to_response(), Request{});
    ::send(client.get(), reply.data(), reply.size(), MSG_NOSIGNAL);
    ++turned_away_;
  }
  spare_ = open_spare();
}

}  // namespace hnefatafl::http
