#include "http/transport/listener.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <array>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "engine/util/ascii.h"
#include "http/error.h"
#include "http/transport/address.h"
#include "http/transport/exchange.h"

namespace hnefatafl::http {
namespace {

events::Descriptor open_spare() { return events::Descriptor(::open("/dev/null", O_RDONLY | O_CLOEXEC)); }

/// The kernel takes no more of a reply than this ahead of the client, so that the rest counts in the `BufferBudget`.
constexpr int kMostUnsentInKernel = 128 << 10;

bool set_option(int socket, int level, int option, int value = 1) {
  return setsockopt(socket, level, option, &value, sizeof value) == 0;
}

std::runtime_error cannot_listen(const std::string& host, std::uint16_t port, std::string_view cause) {
  return std::runtime_error(fmt::format("cannot listen on {} port {}: {}", engine::quote(host), port, cause));
}

sockaddr_storage resolve(const std::string& host, std::uint16_t port) {
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found); error != 0) {
    throw cannot_listen(host, port, gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, &freeaddrinfo);
  // Prefer IPv4 for a name such as localhost, since every client can reach that address.
  const addrinfo* chosen = found;
  while (chosen != nullptr && chosen->ai_family != AF_INET) chosen = chosen->ai_next;
  if (chosen == nullptr) chosen = found;
  sockaddr_storage address{};
  std::memcpy(&address, chosen->ai_addr, chosen->ai_addrlen);
  return address;
}

events::Descriptor listen_on(const std::string& host, std::uint16_t port) {
  const sockaddr_storage address = resolve(host, port);
  events::Descriptor listener(::socket(address.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  const int fd = listener.get();
  // Accepted sockets inherit the TCP options.
  if (fd < 0 || !set_option(fd, SOL_SOCKET, SO_REUSEADDR) || !set_option(fd, IPPROTO_TCP, TCP_NODELAY) ||
      ::bind(fd, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 || ::listen(fd, SOMAXCONN) != 0) {
    throw cannot_listen(host, port, std::generic_category().message(errno));
  }
  set_option(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, kMostUnsentInKernel);
  return listener;
}

}  // namespace

bool is_loopback(const std::string& host, std::uint16_t port) { return is_loopback(resolve(host, port)); }

void turn_away(const events::Descriptor& client, const ApiError& error) {
  std::array<char, 4096> unread{};  // Closing over unread bytes would reset the connection.
  ::recv(client.get(), unread.data(), unread.size(), 0);
  const std::string reply = serialise(error.to_response(), Request{});
  ::send(client.get(), reply.data(), reply.size(), MSG_NOSIGNAL);
}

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
    turn_away(client, {ErrorCode::unavailable, "The server has too many open connections."});
    ++turned_away_;
  }
  spare_ = open_spare();
}

}  // namespace hnefatafl::http
