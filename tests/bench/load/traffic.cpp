#include "tests/bench/load/traffic.h"

#include <fmt/core.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include <charconv>
#include <span>
#include <vector>

#include "tests/support/socket.h"

namespace hnefatafl::test {
namespace {

/// The body of the reply, once it is whole.
std::optional<std::string_view> body_of(std::string_view reply) {
  const std::size_t head_size = reply.find("\r\n\r\n");
  if (head_size == std::string_view::npos) return std::nullopt;
  std::string_view head = reply.substr(0, head_size);
  const std::string_view body = reply.substr(head_size + 4);
  if (body.size() < take_number_after(head, "Content-Length: ").value()) return std::nullopt;
  if (!reply.starts_with("HTTP/1.1 200")) throw std::runtime_error("the server answered " + std::string(reply));
  return body;
}

}  // namespace

void run_traffic(std::uint16_t port, std::size_t connections, const Talker& talk) {
  const auto poller = events::Descriptor::checked(epoll_create1(EPOLL_CLOEXEC), "epoll_create1");
  std::vector<Socket> sockets;
  std::vector<std::string> replies(connections);
  for (std::size_t i = 0; i < connections; ++i) {
    epoll_event wish{EPOLLIN, {.u64 = i}};
    epoll_ctl(poller.get(), EPOLL_CTL_ADD, sockets.emplace_back(port).fd(), &wish);
  }
  std::size_t talking = connections;
  const auto go_on = [&](std::size_t connection, std::string_view body) {
    const std::string request = talk(connection, body);
    if (request.empty()) --talking;
    sockets[connection].send(request);
    replies[connection].clear();
  };
  for (std::size_t i = 0; i < connections; ++i) go_on(i, "");

  std::vector<epoll_event> ready(connections);
  std::vector<char> bytes(std::size_t{1} << 20);
  while (talking > 0) {
    const int count = epoll_wait(poller.get(), ready.data(), static_cast<int>(ready.size()), 60'000);
    if (count == 0) throw std::runtime_error("the server has been silent for a minute");
    for (const epoll_event& event : std::span(ready).first(static_cast<std::size_t>(std::max(count, 0)))) {
      const std::size_t connection = event.data.u64;
      const ssize_t size = recv(sockets[connection].fd(), bytes.data(), bytes.size(), 0);
      if (size <= 0) throw std::runtime_error("the server hung up");
      replies[connection].append(bytes.data(), static_cast<std::size_t>(size));
      if (const auto body = body_of(replies[connection])) go_on(connection, *body);
    }
  }
}

std::string api_request(std::string_view method, std::string_view route, std::string_view key, std::string_view body) {
  return request_bytes(method, fmt::format("/api/Hnefatafl/{}", route), body,
                       fmt::format("Connection: keep-alive\r\n{}{}{}", key.empty() ? "" : "X-Api-Key: ", key,
                                   key.empty() ? "" : "\r\n"));
}

std::optional<std::size_t> take_number_after(std::string_view& text, std::string_view label) {
  const std::size_t found = text.find(label);
  if (found == std::string_view::npos) return std::nullopt;
  std::size_t number = 0;
  text = {std::from_chars(text.begin() + found + label.size(), text.end(), number).ptr, text.end()};
  return number;
}

}  // namespace hnefatafl::test
