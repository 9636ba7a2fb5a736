#include "tests/support/client.h"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace hnefatafl::test {

Client::Client(std::uint16_t port, std::string key) : port_(port), key_(std::move(key)), socket_(port) {}

Client Client::registered(std::uint16_t port, std::string_view name) {
  Client client(port);
  client.key_ = ok(client.post("Register", fmt::format(R"({{"displayName":"{}"}})", name)))["apiKey"].text();
  return client;
}

HttpReply Client::get(std::string_view route, std::string_view headers) {
  send("GET", route, "", headers);
  return receive();
}

HttpReply Client::post(std::string_view route, std::string_view body, std::string_view headers) {
  send("POST", route, body, headers);
  return receive();
}

HttpReply Client::move(std::string_view move) { return post("Move", fmt::format(R"({{"move":"{}"}})", move)); }

void Client::send(std::string_view method, std::string_view route, std::string_view body, std::string_view headers) {
  std::string all_headers(headers);
  if (!key_.empty()) all_headers += fmt::format("Authorization: Bearer {}\r\n", key_);
  socket_.send(request_bytes(method, fmt::format("/api/Hnefatafl/{}", route), body, all_headers));
}

bool Client::is_held() {
  ok(Client(port_).get("Leaderboard"));
  return !socket_.has_input();
}

Match::Match(std::uint16_t port, const std::string& attackers_name, const std::string& defenders_name)
    : attackers(Client::registered(port, attackers_name)), defenders(Client::registered(port, defenders_name)) {
  start();
}

void Match::start() {
  ok(attackers.post("Queue", R"({"wantSide":"attackers"})"));
  ok(defenders.post("Queue", R"({"wantSide":"defenders"})"));
  game = ok(attackers.get("QueueStatus"))["gameId"].integer();
}

HttpReply fetch(std::uint16_t port, std::string_view path) {
  Socket socket(port);
  socket.send(request_bytes("GET", path));
  return socket.receive();
}

double metric(std::uint16_t port, std::string_view sample) {
  const std::string page = fetch(port, "/metrics").body;
  const std::size_t line = page.find(fmt::format("\n{} ", sample));
  if (line == std::string::npos) throw std::runtime_error(fmt::format("{} is not among:\n{}", sample, page));
  return std::stod(page.substr(line + sample.size() + 2));
}

Json ok(const HttpReply& reply) {
  if (reply.status != 200) throw std::runtime_error(fmt::format("expected 200, got {} {}", reply.status, reply.body));
  return reply.json();
}

}  // namespace hnefatafl::test
