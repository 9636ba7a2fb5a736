#include "actors/runtime/turn_clocks.h"

#include "tests/support/catch.h"
#include "tests/support/recorded_events.h"

namespace hnefatafl::test {
namespace {

using namespace events;
using namespace std::chrono_literals;

/// A game whose start, event 1, is appended and not yet committed.
struct TimedGame : actors::Clock {
  static constexpr GameId kGame{1};

  TimedGame() {
    clocks.start();
    REQUIRE(log.append({kEndOfLog}, std::array{Event(GameStarted{})}, time));
  }

  Instant now() const override { return time; }

  void add(const Event& event) { REQUIRE(log.append({kEndOfLog, log.epoch()}, {&event, 1}, time)); }
  void move() { add(MovePlayed{kGame, {}, {}}); }

  /// A second later.
  Millis thinking(Seq turn) { return clocks.look_at(kGame, turn, time += 1s).thinking; }

  Instant time = kMorning;
  Log log{Log::Commit::by_call};
  actors::TurnClocks clocks{log, *this};
};

}  // namespace

TEST_CASE_METHOD(TimedGame, "a turn starts at the commit, and afresh when writing resumes") {
  CHECK(thinking(1) == 0s);
  log.commit(1);
  move();
  CHECK(thinking(1) == 1s);
  CHECK(thinking(2) == 0s);
  log.commit(2);
  add(MoveRefused{.game = kGame, .move = "x"});
  CHECK(thinking(2) == 1s);
  log.commit(3);
  CHECK(thinking(2) == 2s);
  log.suspend();
  CHECK(thinking(2) == 0s);
  log.resume();
  time += 5s;
  CHECK(thinking(2) == 6s);
}

TEST_CASE_METHOD(TimedGame,
                 "a held turn starts when it is released, and a late hold or release leaves the next alone") {
  clocks.hold(kGame, {1});
  log.commit(1);
  CHECK(thinking(1) == 0s);
  clocks.release(kGame, {1});
  CHECK(thinking(1) == 1s);

  move();
  log.commit(2);
  clocks.hold(kGame, {1});
  CHECK(thinking(2) == 1s);
  clocks.release(kGame, {1});
  CHECK(thinking(2) == 2s);
  clocks.hold(kGame, {2});
  clocks.release(kGame, {1});
  CHECK(thinking(2) == 0s);
}

TEST_CASE_METHOD(TimedGame, "a hold of a dropped turn does not stop the turn that takes its number") {
  log.commit(1);
  move();
  clocks.hold(kGame, {2, 0});
  log.suspend();
  log.resume();
  move();
  log.commit(2);
  clocks.hold(kGame, {2, 0});
  CHECK(thinking(2) == 1s);
}

TEST_CASE_METHOD(TimedGame, "the clocks of a stored log wait to be started") {
  move();
  log.commit(2);
  actors::TurnClocks restarted(log, *this);
  CHECK(restarted.look_at(kGame, 2, time += 1h).thinking == 0s);
  restarted.start();
  CHECK(restarted.look_at(kGame, 2, time + 5ms).thinking == 5ms);
}

}  // namespace hnefatafl::test
