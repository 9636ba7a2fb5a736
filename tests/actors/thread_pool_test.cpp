#include "actors/runtime/thread_pool.h"

#include <latch>

#include "tests/support/catch.h"

namespace hnefatafl::test {

using actors::Lane;

TEST_CASE("lanes are served by what they cost, and one that was idle neither waits nor has credit") {
  using namespace std::chrono_literals;
  const Lane dear = Lane::of(events::PlayerId{1});
  const Lane cheap = Lane::of(events::TournamentId{1});
  const Lane late = Lane::of_address("192.0.2.1");
  actors::FairQueue<char> queue;
  const auto serve = [&](int jobs) {
    std::string order;
    for (; jobs > 0; --jobs) {
      const auto [lane, job] = queue.pop();
      queue.charge(lane, lane == dear ? 30ms : 11ms);
      order += job;
    }
    return order;
  };
  for (const char job : std::string("ABCDEFGH")) queue.push(dear, job);
  for (const char job : std::string("abcdef")) queue.push(cheap, job);
  CHECK(serve(10) == "AabcBdefCD");
  for (const char job : std::string("12345")) queue.push(late, job);
  CHECK(serve(9) == "123E45FGH");
  CHECK(queue.empty());
}

TEST_CASE("a fair queue forgets idle lanes, and loses no job") {
  actors::FairQueue<std::uint32_t> queue;
  std::uint32_t served = 0;
  for (std::uint32_t number = 0; number < 30'000; ++number) {
    queue.push(Lane::of(events::PlayerId{number}), number);
    if (number % 3 > 0) REQUIRE(queue.pop().second == served++);
  }
  while (!queue.empty()) REQUIRE(queue.pop().second == served++);
  CHECK(served == 30'000);
}

TEST_CASE("in the search pool queue games come first, and starve nobody") {
  std::string order;
  std::latch is_busy(1);
  std::latch all_queued(1);
  const std::string_view jobs = "TTqqqqqqqqqq";
  std::latch all_done(std::ssize(jobs));
  actors::ThreadPool pool(1);
  pool.submit({}, [&](const auto& /*stop*/) {
    is_busy.count_down();
    all_queued.wait();
  });
  is_busy.wait();
  for (const char job : jobs) {
    pool.submit({job == 'q' ? Lane::Kind::queue_game : Lane::Kind::tournament, 1}, [&, job](const auto& /*stop*/) {
      order += job;
      all_done.count_down();
    });
  }
  all_queued.count_down();
  all_done.wait();
  CHECK(order == "qqqqqqqqTqqT");
}

}  // namespace hnefatafl::test
