#pragma once

#include <cstddef>
#include <functional>
#include <unordered_map>
#include <vector>

#include "actors/runtime/lane.h"

namespace hnefatafl::http {

class Connection;

/// Bounds the bytes that connections hold in requests and unsent replies: a quarter of the total for each client.
class BufferBudget {
 public:
  /// Gives the total, which may depend on how much is held already.
  using Total = std::function<std::size_t(std::size_t held)>;

  /// A connection that holds less is not counted, and so never shed.
  static constexpr std::size_t kSmall = std::size_t{4} << 10;

  explicit BufferBudget(Total total) : total_(std::move(total)) {}

  /// Notes what the connection holds, and gives those that must be shed. Past its client's share, those are the ones
  /// whose replies have been unread longest, or else itself. Past the total, they are all of the client that holds
  /// most.
  std::vector<Connection*> hold(actors::Lane client, Connection* connection, std::size_t bytes, bool has_unread_reply);
  void release(actors::Lane client, Connection* connection);
  std::size_t held() const { return held_; }

 private:
  struct Holding {
    std::size_t bytes = 0;
    std::uint64_t unread_since = 0;  ///< Counted in calls of `hold`, or 0 if it has no unread reply.
  };

  struct Share {
    std::size_t bytes = 0;
    std::unordered_map<Connection*, Holding> connections;
  };

  static std::vector<Connection*> make_room(const Share& share, std::size_t most, Connection* newest);

  Total total_;
  std::size_t held_ = 0;
  std::uint64_t calls_ = 0;
  std::unordered_map<actors::Lane, Share, actors::Lane::Hash> shares_;
};

}  // namespace hnefatafl::http
