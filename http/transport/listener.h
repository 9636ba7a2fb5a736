#pragma once

#include <sys/socket.h>

#include <cstdint>
#include <optional>
#include <string>

#include "events/support/descriptor.h"
#include "http/error.h"

namespace hnefatafl::http {

/// Whether only this machine can reach a server that listens there. Throws a one-line error.
bool is_loopback(const std::string& host, std::uint16_t port);

/// Answers a client whose connection is about to be closed unread.
void turn_away(const events::Descriptor& client, const ApiError& error);

/// The listening socket. Pistache's own has a backlog of 128 and spins when descriptors run out.
class Listener {
 public:
  struct Client {
    events::Descriptor socket;
    sockaddr_storage address{};
  };

  /// Port 0 picks a free one. Throws a one-line error.
  Listener(const std::string& host, std::uint16_t port);

  int fd() const { return socket_.get(); }
  std::uint16_t port() const;

  /// The next client that is waiting. At the descriptor limit, that client is told so and turned away.
  std::optional<Client> accept();

  std::uint64_t turned_away() const { return turned_away_; }

 private:
  sockaddr_storage address() const;
  void turn_one_away();

  events::Descriptor socket_;
  events::Descriptor spare_;
  std::uint64_t turned_away_ = 0;
};

}  // namespace hnefatafl::http
