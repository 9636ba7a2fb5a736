#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tests/support/socket.h"

namespace hnefatafl::test {

/// A client of the API on one connection. A route is named without the prefix, as in `get("Game?wait=30")`.
class Client {
 public:
  explicit Client(std::uint16_t port, std::string key = "");
  static Client registered(std::uint16_t port, std::string_view name);

  /// The same player on a new connection.
  Client twin() const { return Client(port_, key_); }
  const std::string& key() const { return key_; }
  Socket& socket() { return socket_; }

  HttpReply get(std::string_view route, std::string_view headers = "");
  HttpReply post(std::string_view route, std::string_view body = "", std::string_view headers = "");
  HttpReply move(std::string_view move);

  /// The halves of a request, for one that the server holds.
  void send(std::string_view method, std::string_view route, std::string_view body = "", std::string_view headers = "");
  HttpReply receive() { return socket_.receive(); }

  /// Whether the request sent is unanswered after a later one has been through the actors.
  bool is_held();

 private:
  std::uint16_t port_;
  std::string key_;
  Socket socket_;
};

/// Two new players in a game against each other.
struct Match {
  explicit Match(std::uint16_t port, const std::string& attackers_name = "Astrid",
                 const std::string& defenders_name = "Dag");

  /// Queues both for another game.
  void start();

  Client& mover_at(std::size_t ply) { return ply % 2 == 0 ? attackers : defenders; }

  Client attackers;
  Client defenders;
  std::int64_t game = 0;
};

/// A GET of any path, on a connection of its own.
HttpReply fetch(std::uint16_t port, std::string_view path);

/// The value of a sample of /metrics, named with its labels.
double metric(std::uint16_t port, std::string_view sample);

/// The body of a reply, which must be a 200.
Json ok(const HttpReply& reply);

}  // namespace hnefatafl::test
