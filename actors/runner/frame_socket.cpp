#include "actors/runner/frame_socket.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>

#include <cstring>
#include <memory>
#include <random>

#include "engine/util/ascii.h"
#include "events/formats/bologna/messages.h"

namespace hnefatafl::actors {
namespace {

using events::Descriptor;

constexpr std::size_t kLengthBytes = 4;

void turn_on(const Descriptor& socket, int level, int option) {
  const int on = 1;
  setsockopt(socket.get(), level, option, &on, sizeof on);
}

bool is_transient(int error) { return error == EAGAIN || error == EINTR; }

}  // namespace

FrameSocket::FrameSocket(Descriptor socket) : socket_(std::move(socket)) { turn_on(socket_, IPPROTO_TCP, TCP_NODELAY); }

std::optional<FrameSocket> FrameSocket::connect(const std::string& host, std::uint16_t port) {
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found); error != 0)
    throw std::runtime_error(fmt::format("cannot find the host {}: {}", engine::quote(host), gai_strerror(error)));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    Descriptor socket(::socket(each->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (socket.get() >= 0 && ::connect(socket.get(), each->ai_addr, each->ai_addrlen) == 0)
      return FrameSocket(std::move(socket));
  }
  return std::nullopt;
}

void FrameSocket::send(std::string_view message) {
  for (int shift = 24; shift >= 0; shift -= 8) unsent_ += static_cast<char>(message.size() >> shift);
  unsent_ += message;
  write_some();
}

std::optional<std::string> FrameSocket::receive(int timeout_ms) {
  if (auto message = take_message(); message || has_ended_) return message;
  pollfd wait{socket_.get(), static_cast<short>(unsent_.empty() ? POLLIN : POLLIN | POLLOUT), 0};
  if (poll(&wait, 1, timeout_ms) <= 0) return std::nullopt;
  if (!unsent_.empty()) write_some();
  read_some();
  return take_message();
}

std::optional<std::string> FrameSocket::take_message() {
  if (input_.size() < kLengthBytes) return std::nullopt;
  std::uint32_t length = 0;
  std::memcpy(&length, input_.data(), kLengthBytes);
  length = ntohl(length);
  if (length > kLongestFrame) {
    throw events::bologna::BadMessage(
        fmt::format("a frame of {} bytes, where the most is {}; its length, in 4 bytes with the highest first, was {}",
                    length, kLongestFrame, engine::quote(input_.substr(0, kLengthBytes))));
  }
  if (input_.size() < kLengthBytes + length) return std::nullopt;
  std::string message = input_.substr(kLengthBytes, length);
  input_.erase(0, kLengthBytes + length);
  return message;
}

void FrameSocket::read_some() {
  std::array<char, 4096> bytes;
  const ssize_t size = recv(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
  if (size <= 0) {
    has_ended_ = size == 0 || !is_transient(errno);
    return;
  }
  input_.append(bytes.data(), static_cast<std::size_t>(size));
  // Most bots write a length and its message apart. Nagle's algorithm then holds the message until the length is
  // acknowledged, and a delayed ACK would put 40 ms on their clock.
  turn_on(socket_, IPPROTO_TCP, TCP_QUICKACK);
}

void FrameSocket::write_some() {
  const ssize_t size = ::send(socket_.get(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (size >= 0) {
    unsent_.erase(0, static_cast<std::size_t>(size));
  } else if (!is_transient(errno)) {
    unsent_.clear();
  }
}

std::optional<LoopbackListener> LoopbackListener::open(std::string address, std::uint16_t port) {
  auto socket = Descriptor::checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), "socket");
  turn_on(socket, SOL_SOCKET, SO_REUSEADDR);
  sockaddr_in place{};
  place.sin_family = AF_INET;
  place.sin_port = htons(port);
  place.sin_addr.s_addr = inet_addr(address.c_str());
  if (bind(socket.get(), reinterpret_cast<const sockaddr*>(&place), sizeof place) == 0 && listen(socket.get(), 1) == 0)
    return LoopbackListener(std::move(socket), std::move(address));
  const int error = errno;
  if (error == EADDRINUSE) return std::nullopt;
  throw std::system_error(error, std::generic_category(), fmt::format("cannot listen on {}:{}", address, port));
}

std::string LoopbackListener::random_address() {
  thread_local std::minstd_rand rng(std::random_device{}());
  std::uniform_int_distribution<int> part(1, 254);
  return fmt::format("127.{}.{}.{}", part(rng), part(rng), part(rng));
}

std::optional<FrameSocket> LoopbackListener::accept(int timeout_ms) const {
  pollfd wait{socket_.get(), POLLIN, 0};
  if (poll(&wait, 1, timeout_ms) <= 0) return std::nullopt;
  const int accepted = accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC);
  if (accepted < 0 && (is_transient(errno) || errno == ECONNABORTED)) return std::nullopt;
  return FrameSocket(Descriptor::checked(accepted, "accept4"));
}

}  // namespace hnefatafl::actors
