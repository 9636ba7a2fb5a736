
#include <thread>

#include "engine/rules/fen.h"
#include "events/accounts/keyring.h"
#include "events/projections/recent_games.h"
#include "tests/support/catch.h"
#include "tests/support/played_log.h"
#include "tests/support/property.h"
#include "tests/support/recorded_events.h"

namespace hnefatafl::test {
namespace {

using namespace events;
using Events = std::vector<Event>;

constexpr GameId kFirst{1};
const GameStarted kStart{.seats = {{PlayerId{1}, 1200}, {PlayerId{2}, 1300}}, .terms = {engine::start_position()}};

MovePlayed move_in(GameId game) { return {game, engine::parse_move("e2d2").value(), {}, Millis{5}}; }

void add(Log& log, const Events& events) { REQUIRE(log.append({kEndOfLog}, events, kMorning)); }

std::vector<Seq> seqs_of(const Log& log, GameId game, Seq after = 0, Seq up_to = kEndOfLog) {
  std::vector<Seq> seqs;
  log.replay(game, after, up_to, [&](const Recorded& recorded) { seqs.push_back(recorded.seq); });
  return seqs;
}

}  // namespace

TEST_CASE("the log allots game ids, and indexes an event under its game") {
  Log log;
  add(log, {kStart, kStart});
  add(log, {move_in(GameId{2})});
  add(log, {move_in(kFirst), GameEnded{kFirst, {}}});
  add(log, {GameRated{.game = kFirst, .ratings = {}}});
  CHECK(events_of<GameStarted>(log).at(1).game == GameId{2});
  CHECK(seqs_of(log, kFirst) == std::vector<Seq>{1, 4, 5, 6});
  CHECK(seqs_of(log, kFirst, 1, 5) == std::vector<Seq>{4, 5});
  CHECK(seqs_of(log, GameId{2}) == std::vector<Seq>{2, 3});
  CHECK(seqs_of(log, GameId{3}).empty());
  CHECK(seqs_of(log, GameId{0}).empty());
}

TEST_CASE("an append is all or nothing") {
  Log log;
  add(log, {kStart});
  CHECK(log.append({1}, Events{move_in(kFirst)}, kMorning));
  CHECK_FALSE(log.append({1}, Events{move_in(kFirst), GameEnded{kFirst, {}}}, kMorning));
  CHECK_THROWS(log.append({2}, Events{move_in(kFirst), move_in(GameId{7})}, kMorning));
  CHECK(log.head(Head::appended) == 2);
}

TEST_CASE("a follower is woken once between pulls, and only by its own types") {
  Log log;
  int wakes = 0;
  std::size_t seen = 0;
  Follower follower(log, Head::appended, [&] { ++wakes; });
  const auto pull = [&] { follower.catch_up(EventTypes::of<GameStarted>(), [&](const Recorded&) { ++seen; }); };
  pull();
  add(log, Events(1000, kStart));
  add(log, {kStart});
  CHECK(wakes == 1);
  pull();
  add(log, Events(20'000, move_in(kFirst)));
  CHECK(wakes == 1);
  add(log, {kStart});
  CHECK(wakes == 2);
  pull();
  CHECK(seen == 1002);
  CHECK(follower.cursor() == log.head(Head::appended));
}

TEST_CASE("the committed head waits for the commit") {
  Log log(Log::Commit::by_call);
  int wakes = 0;
  Follower follower(log, Head::committed, [&] { ++wakes; });
  const auto pull = [&] {
    follower.catch_up(EventTypes::all(), [](const Recorded&) {});
    return follower.cursor();
  };
  pull();
  add(log, {kStart});
  add(log, {kStart});
  CHECK(pull() == 0);
  CHECK(wakes == 0);
  log.commit(1);
  CHECK(wakes == 1);
  CHECK(pull() == 1);
}

TEST_CASE("suspending drops the uncommitted events from every index, and frees their numbers") {
  Log log(Log::Commit::by_call);
  add(log, {kStart});
  log.commit(1);
  add(log, {move_in(kFirst), MoveNoted{kFirst, "dropped"}});
  add(log, {kStart});
  log.suspend();
  CHECK(log.head(Head::appended) == 1);
  CHECK(seqs_of(log, GameId{2}).empty());
  CHECK_FALSE(log.append({1, log.epoch()}, Events{move_in(kFirst)}, kMorning));

  log.resume();
  CHECK_FALSE(log.append({kEndOfLog, 0}, Events{move_in(kFirst)}, kMorning));
  CHECK(log.append({1, log.epoch()}, Events{move_in(kFirst), MoveNoted{kFirst, "kept"}}, kMorning) == 3);
  log.commit(3);
  CHECK(seqs_of(log, kFirst) == std::vector<Seq>{1, 2, 3});
  CHECK(events_of<MoveNoted>(log) == std::vector{MoveNoted{kFirst, "kept"}});
  CHECK_FALSE(log.was_dropped({1, 0}));
  CHECK(log.was_dropped({3, 0}));
  CHECK_FALSE(log.was_dropped({3, log.epoch()}));
  CHECK(log.append({3, log.epoch()}, Events{kStart}, kMorning) == 4);
}

TEST_CASE("a reader of the appended head sees nothing of a later epoch") {
  Log log(Log::Commit::by_call);
  int wakes = 0;
  Follower follower(log, Head::appended, [&] { ++wakes; });
  add(log, {kStart});
  log.commit(1);
  log.suspend();
  log.resume();
  CHECK(wakes == 2);
  REQUIRE(log.append({1, log.epoch()}, Events{move_in(kFirst)}, kMorning));

  std::vector<Seq> seen;
  const auto note = [&seen](const Recorded& recorded) { seen.push_back(recorded.seq); };
  Mark mark;
  follower.catch_up(EventTypes::all(), note);
  log.follow(kFirst, mark, note);
  CHECK(seen == std::vector<Seq>{1, 1});
  CHECK(log.was_dropped(follower.mark()));
  CHECK(log.was_dropped(mark));
}

TEST_CASE("of writers that race for one stream, one wins each version") {
  Log log;
  add(log, {kStart});
  const auto write = [&log] {
    for (Seq seen = 1; seen <= 2000; ++seen) std::ignore = log.append({seen}, Events{move_in(kFirst)}, kMorning);
  };
  {
    const std::jthread first(write);
    const std::jthread second(write);
  }
  CHECK(log.head(Head::committed) == 2001);
}

TEST_CASE("a key names its player, also in a keyring made from the stored hashes") {
  Keyring keyring;
  const auto [first, first_entry] = Keyring::make_key(PlayerId{6});
  const auto [other, other_entry] = Keyring::make_key(PlayerId{7});
  keyring.add(first_entry);
  keyring.add(other_entry);
  CHECK(keyring.owner_of(first) == PlayerId{6});
  Keyring restored;
  for (const Keyring::Entry& entry : keyring.entries(1)) restored.add(entry);
  CHECK_FALSE(restored.owner_of(first));
  CHECK(restored.owner_of(other) == PlayerId{7});
  CHECK_FALSE(keyring.owner_of(""));
  // The registration was never stored, and its id goes to the next player.
  keyring.add(Keyring::make_key(PlayerId{7}).entry);
  CHECK_FALSE(keyring.owner_of(other));
}

TEST_CASE("a follower's lag is what it has yet to look through, and none while it waits") {
  Log log;
  Follower follower(
      log, Head::appended, [] {}, "queue");
  const auto catch_up = [&] { follower.catch_up(EventTypes::of<QueueJoined>(), [](const Recorded& /*recorded*/) {}); };
  const auto append = [&](const Event& event) {
    REQUIRE(log.append({log.head(Head::appended)}, Events{event}, kMorning));
  };
  catch_up();
  append(QueueLeft{});
  CHECK(log.lags().at("queue") == 0);
  append(QueueJoined{});
  CHECK(log.lags().at("queue") == 2);
  catch_up();
  CHECK(log.lags().at("queue") == 0);
}

TEST_CASE("a cached replay is the same as a fresh one, at any event and in any order") {
  Log log;
  play_games(log, 1100, 12);
  RecentGames cache;
  std::shared_ptr<const Game> held;
  Game as_given;
  check_property("for games that share a place in the cache", [&] {
    const GameId id{static_cast<std::uint32_t>(pick(1, 3) + 1024 * pick(0, 3))};
    const Seq head = log.head(Head::committed);
    const Seq up_to = pick(0, 2) == 0 ? static_cast<Seq>(pick(1000, 2500)) : head - static_cast<Seq>(pick(0, 2000));
    const auto game = cache.replay(log, id, up_to);
    RC_ASSERT((*game == replay_game(log, id, up_to)));
    if (held) RC_ASSERT((*held == as_given));
    held = pick(0, 4) == 0 ? game : nullptr;
    as_given = *game;
  });
}

}  // namespace hnefatafl::test
