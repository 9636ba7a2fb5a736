#include "actors/runtime/thread_pool.h"

#include <latch>

#include "tests/support/catch.h"

namespace hnefatafl::test {

TEST_CASE("the search pool's lanes take turns") {
  std::string order;
  std::latch is_busy(1);
  std::latch all_queued(1);
  std::latch all_done(5);
  actors::ThreadPool pool(1);
  pool.submit(5, [&](const auto& /*stop*/) {
    is_busy.count_down();
    all_queued.wait();
  });
  is_busy.wait();
  for (const auto& [lane, name] : {std::pair{5, 'a'}, {5, 'b'}, {5, 'c'}, {1, 'x'}, {1, 'y'}}) {
    pool.submit(lane, [&, letter = name](const auto& /*stop*/) {
      order += letter;
      all_done.count_down();
    });
  }
  all_queued.count_down();
  all_done.wait();
  CHECK(order == "xaybc");
}

}  // namespace hnefatafl::test
