#include "events/log/follower.h"

#include <semaphore>
#include <utility>
#include <vector>

namespace hnefatafl::events {

Follower::Follower(Log& log, Head head, std::function<void()> wake, std::string_view name)
    : log_(log), watch_(std::make_shared<Log::Watch>(Log::Watch{head, log.epoch(), std::move(wake), name})) {
  log_.add_watch(watch_);
}

Follower::~Follower() { log_.remove_watch(watch_); }

void Follower::catch_up(EventTypes types, EventTypes waking, const EventVisitor& visit) {
  std::vector<Recorded> batch;
  for (bool more = true; more; batch.clear()) {
    more = log_.pull(types, waking, *watch_, batch);
    for (const Recorded& recorded : batch) visit(recorded);
  }
}

Seq Follower::skip_to_head(EventTypes waking) {
  log_.arm_at_head(waking, *watch_);
  return cursor();
}

void wait_for_commit(Log& log, Mark mark) {
  const auto commits = std::make_shared<std::counting_semaphore<>>(0);
  Follower follower(log, Head::committed, [commits] { commits->release(); });
  while (follower.skip_to_head() < mark.seq && !log.was_dropped(mark)) commits->acquire();
}

}  // namespace hnefatafl::events
