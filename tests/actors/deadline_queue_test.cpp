#include "actors/runtime/deadline_queue.h"

#include "tests/support/catch.h"
#include "tests/support/recorded_events.h"

namespace hnefatafl::test {

using namespace std::chrono_literals;

TEST_CASE("a key has one deadline, and keys come due in order") {
  actors::DeadlineQueue<int> queue;
  queue.set(1, kMorning + 1s);
  queue.set(2, kMorning + 2s);
  queue.set(3, kMorning + 3s);
  queue.set(1, kMorning + 4s);
  queue.erase(3);
  CHECK_FALSE(queue.pop_due(kMorning + 1s));
  CHECK(queue.pop_due(kMorning + 4s) == 2);
  CHECK(queue.pop_due(kMorning + 4s) == 1);
  CHECK_FALSE(queue.pop_due(kMorning + 1h));
}

TEST_CASE("a timer is asked for only when none will fire soon enough") {
  actors::DeadlineQueue<int> queue;
  queue.set(1, kMorning + 5s);
  CHECK(queue.timer_to_set() == kMorning + 5s);
  queue.set(1, kMorning + 9s);
  CHECK_FALSE(queue.timer_to_set());
  queue.set(2, kMorning + 2s);
  CHECK(queue.timer_to_set() == kMorning + 2s);

  queue.timer_fired(kMorning + 2s);
  queue.erase(2);
  CHECK(queue.timer_to_set() == kMorning + 9s);
  queue.timer_fired(kMorning + 5s);
  CHECK_FALSE(queue.timer_to_set());
}

}  // namespace hnefatafl::test
