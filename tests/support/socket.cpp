#include "tests/support/socket.h"

#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <sstream>
#include <stdexcept>

#include "engine/util/ascii.h"

namespace hnefatafl::test {
namespace {

[[noreturn]] void fail(const char* call) { throw std::system_error(errno, std::generic_category(), call); }

HttpReply parse_head(const std::string& head) {
  std::istringstream lines(head);
  std::string line;
  std::getline(lines, line);
  if (!line.starts_with("HTTP/1.1 ")) throw std::runtime_error("not a reply: " + head);
  HttpReply reply;
  reply.status = std::stoi(line.substr(line.find(' ')));
  while (std::getline(lines, line)) {
    const auto colon = line.find(':');
    reply.headers[engine::to_lower(line.substr(0, colon))] = engine::trim(line.substr(colon + 1));
  }
  return reply;
}

}  // namespace

std::string HttpReply::verdict() const {
  return status == 200 ? "200" : fmt::format("{} {}", status, json()["code"].text());
}

Socket::Socket(std::uint16_t port)
    : socket_(events::Descriptor::checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket")) {
  const timeval patience{60, 0};
  const int on = 1;
  setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  setsockopt(socket_.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
  if (::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) fail("connect");
}

void Socket::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0) fail("send");
    bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
}

bool Socket::has_input() {
  pollfd readable{socket_.get(), POLLIN, 0};
  return !buffer_.empty() || ::poll(&readable, 1, 0) > 0;
}

std::string Socket::read_to_end() {
  while (read_more()) {
  }
  return std::exchange(buffer_, {});
}

void Socket::reset_on_close() {
  const linger at_once{1, 0};
  setsockopt(socket_.get(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
}

bool Socket::read_more() {
  std::array<char, 16384> bytes{};
  const ssize_t size = ::recv(socket_.get(), bytes.data(), bytes.size(), 0);
  if (size < 0 && errno != ECONNRESET) fail("recv");
  if (size > 0) buffer_.append(bytes.data(), static_cast<std::size_t>(size));
  return size > 0;
}

HttpReply Socket::receive_reply(bool with_body) {
  const auto need_more = [this] {
    if (read_more()) return;
    throw std::system_error(ECONNRESET, std::generic_category(), "the server hung up after: " + buffer_.substr(0, 200));
  };
  while (buffer_.find("\r\n\r\n") == std::string::npos) need_more();
  const std::size_t head_size = buffer_.find("\r\n\r\n");
  HttpReply reply = parse_head(buffer_.substr(0, head_size));
  buffer_.erase(0, head_size + 4);
  const std::size_t size =
      with_body && reply.headers.contains("content-length") ? std::stoul(reply.headers["content-length"]) : 0;
  while (buffer_.size() < size) need_more();
  reply.body = buffer_.substr(0, size);
  buffer_.erase(0, size);
  return reply;
}

std::string request_bytes(std::string_view method, std::string_view target, std::string_view body,
                          std::string_view more_headers) {
  return fmt::format("{} {} HTTP/1.1\r\nHost: localhost\r\n{}Content-Length: {}\r\n\r\n{}", method, target,
                     more_headers, body.size(), body);
}

}  // namespace hnefatafl::test
