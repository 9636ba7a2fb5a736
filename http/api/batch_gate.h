#pragma once

#include <deque>
#include <unordered_map>

#include "actors/runtime/lane.h"
#include "http/transport/event_loop.h"

namespace hnefatafl::http {

/// Flow control: a client has one batch of moves with the actors at a time. Their mailboxes are first come, first
/// served, so another player's move would otherwise wait for all of them. For the HTTP thread only.
class BatchGate {
 public:
  /// Runs `send` now, or once the client's earlier batches have left.
  void enter(actors::Lane client, Task send) {
    const auto [line, is_open] = waiting_.try_emplace(client);
    is_open ? send() : line->second.push_back(std::move(send));
  }

  void leave(actors::Lane client) {
    std::deque<Task>& line = waiting_.at(client);
    if (line.empty()) {
      waiting_.erase(client);
      return;
    }
    const Task send = std::move(line.front());
    line.pop_front();
    send();
  }

 private:
  std::unordered_map<actors::Lane, std::deque<Task>, actors::Lane::Hash> waiting_;
};

}  // namespace hnefatafl::http
