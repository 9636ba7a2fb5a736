#pragma once

#include <map>
#include <memory>

#include "actors/system.h"
#include "events/log/follower.h"
#include "http/api/waiting_room.h"

namespace hnefatafl::http {

/// The server as the HTTP thread sees it: the actors to write to, and the committed log to read from.
/// It follows the log to keep its own fold of the accounts and the queue, and to resume held requests.
class Backend {
 public:
  Backend(const actors::System& system, const actors::Environment& environment, std::shared_ptr<Inbox> inbox,
          Timers& timers);

  const actors::System& system() const { return system_; }
  const actors::Environment& environment() const { return environment_; }
  const std::shared_ptr<Inbox>& inbox() const { return inbox_; }
  WaitingRoom& waiting_room() { return waiting_room_; }

  /// Brings what follows up to the committed head.
  void catch_up();

  events::Seq cursor() const { return follower_.cursor(); }
  const events::Accounts& accounts() const { return accounts_; }
  const events::Queue& queue() const { return queue_; }

  /// Runs `task` once the cursor has reached `seq`, which may be at once.
  void when_committed(events::Seq seq, Task task);

 private:
  const actors::System& system_;
  actors::Environment environment_;
  std::shared_ptr<Inbox> inbox_;
  WaitingRoom waiting_room_;
  events::Follower follower_;
  events::Accounts accounts_;
  events::Queue queue_;
  std::multimap<events::Seq, Task> awaiting_commit_;
};

}  // namespace hnefatafl::http
