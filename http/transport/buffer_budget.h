#pragma once

#include <cstddef>
#include <unordered_map>
#include <vector>

#include "actors/runtime/lane.h"

namespace hnefatafl::http {

class Connection;

/// Bounds the bytes that connections hold in requests and unsent replies: a quarter of the total for each client.
class BufferBudget {
 public:
  /// A connection that holds less is not counted, and so never shed.
  static constexpr std::size_t kSmall = std::size_t{4} << 10;

  explicit BufferBudget(std::size_t total) : most_(total) {}

  /// Notes what the connection holds, and gives those that must be shed: itself, if its client is past its share and
  /// has another that counts; past the total, those of the client that holds most.
  std::vector<Connection*> hold(actors::Lane client, Connection* connection, std::size_t bytes);

  void release(actors::Lane client, Connection* connection);

  std::size_t held() const { return held_; }

 private:
  struct Share {
    std::size_t bytes = 0;
    std::unordered_map<Connection*, std::size_t> connections;
  };

  std::size_t most_;
  std::size_t held_ = 0;
  std::unordered_map<actors::Lane, Share, actors::Lane::Hash> shares_;
};

}  // namespace hnefatafl::http
