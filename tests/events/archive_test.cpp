// Snapshots, the index and the projections that share their work with it.

#include "events/archive/archive.h"

#include "engine/book/book.h"
#include "engine/rules/fen.h"
#include "engine/util/hash.h"
#include "events/archive/index_builder.h"
#include "events/journal/journal_reader.h"
#include "events/journal/layout.h"
#include "events/projections/catalog.h"
#include "tests/support/played_log.h"
#include "tests/support/property.h"
#include "tests/support/recorded_events.h"
#include "tests/support/scratch.h"
#include "tests/support/stored_log.h"

namespace hnefatafl::test {
namespace {

using namespace events;

constexpr const char* kLatestFixture = "tests/fixtures/format-3/journal.db";

Indexer indexer_after(std::span<const Recorded> events, const Snapshot& from = {}) {
  Indexer indexer(from);
  for (const Recorded& recorded : events) indexer.add(recorded);
  return indexer;
}

template <class Id>
std::optional<Id> perhaps(int lowest, int end) {
  return pick(0, 2) == 0 ? std::optional(static_cast<Id>(pick(lowest, end))) : std::nullopt;
}

/// The ids of `any_games` are so far apart, to spread them over the zones and partitions of an index.
constexpr std::uint32_t kIdStep = 400;

engine::Position any_start(engine::Variant variant) {
  const auto place = static_cast<std::size_t>(pick(0, 3));
  return place == 0 ? engine::start_position(variant) : engine::built_in_book(variant).at(place);
}

Instant any_time() { return kMorning + Millis{pick(0, 130)}; }

GameFilter any_filter() {
  GameFilter filter{.player = perhaps<PlayerId>(1, 4), .tournament = perhaps<TournamentId>(0, 3)};
  if (filter.player) filter.opponent = perhaps<PlayerId>(1, 4);
  if (filter.player) filter.result = perhaps<GameResult>(0, 3);
  if (pick(0, 2) == 0) filter.status = perhaps<engine::Status>(0, 4);
  if (pick(0, 2) == 0) filter.reason = perhaps<engine::EndReason>(0, 3);
  filter.variant = perhaps<engine::Variant>(0, engine::kVariants.size());
  if (filter.player) filter.side = perhaps<engine::Side>(0, 2);
  if (pick(0, 3) == 0) filter.opening.emplace(opening_of(any_start(engine::kDefaultVariant)));
  if (pick(0, 3) == 0) filter.since = any_time();
  if (pick(0, 3) == 0) filter.until = any_time();
  if (pick(0, 2) == 0) filter.before = GameId{static_cast<std::uint32_t>(pick(0, 70)) * kIdStep};
  filter.limit = static_cast<std::size_t>(pick(1, 12));
  return filter;
}

/// Games among three players, which end in any order or not at all. Some are voided, and some begin at odd times.
std::vector<Recorded> any_games() {
  std::vector<Recorded> events;
  std::vector<GameId> active;
  for (std::uint32_t started = 0; started < 60;) {
    if (active.empty() || pick(0, 2) == 0) {
      const auto attackers = static_cast<std::uint32_t>(pick(0, 3));
      const auto defenders = (attackers + static_cast<std::uint32_t>(pick(1, 3))) % 3;
      GameStarted start{active.emplace_back(GameId{++started * kIdStep}),
                        {{PlayerId{attackers + 1}}, {PlayerId{defenders + 1}}}};
      if (const auto tournament = perhaps<TournamentId>(1, 3)) start.origin = TournamentOrigin{*tournament};
      start.terms.start = any_start(static_cast<engine::Variant>(pick(0, engine::kVariants.size())));
      events.push_back({events.size() + 1, pick(0, 8) == 0 ? any_time() : kMorning + Millis{events.size()}, start});
    } else {
      const auto game = active.begin() + pick(0, static_cast<int>(active.size()));
      const engine::Outcome outcome{static_cast<engine::Status>(pick(1, 4)),
                                    static_cast<engine::EndReason>(pick(0, 3))};
      events.push_back({events.size() + 1, {}, GameEnded{*game, outcome}});
      if (pick(0, 6) == 0) events.push_back({events.size() + 1, {}, GameVoided{*game}});
      active.erase(game);
    }
  }
  return events;
}

using GamesByAge = std::map<GameId, GameSummary, std::greater<>>;

std::vector<GameSummary> scan(const GamesByAge& games, const GameFilter& filter) {
  std::vector<GameSummary> found;
  for (const auto& [id, game] : games) {
    if (filter.passes(game) && found.size() < filter.limit) found.push_back(game);
  }
  return found;
}

/// Twenty games in a folder, a log that holds them all, and the means to index a first part.
struct PlayedFolder : Scratch {
  PlayedFolder() {
    play_games(whole, 20);
    write_journal(path(), whole);
    whole.read(0, kEndOfLog, [this](const Recorded& recorded) { log.restore(recorded); });
    log.commit(whole.head(Head::appended));
  }

  SnapshotPtr index_up_to(Seq seq) {
    whole.read(builder.snapshot()->seq(), seq, [this](const Recorded& recorded) { builder.add(recorded); });
    builder.checkpoint();
    return builder.snapshot();
  }

  Log whole;
  IndexBuilder builder{index_in(path()), whole.id(), empty_snapshot()};
  Archive archive{journal_in(path()), index_in(path()), {whole.id()}};
  Log log{Log::Commit::by_call, whole.id(), empty_snapshot(), &archive};
};

}  // namespace

TEST_CASE("a fold that goes on from a snapshot at any event ends as one that never stopped") {
  const std::vector<Recorded> events = read_all(JournalReader(kLatestFixture));
  const std::string straight = packed(indexer_after(events).snapshot());
  for (std::size_t cut = 0; cut <= events.size(); ++cut) {
    INFO(cut);
    const Snapshot snapshot = unpack_snapshot(packed(indexer_after(std::span(events).first(cut)).snapshot()));
    REQUIRE(packed(indexer_after(std::span(events).subspan(cut), snapshot).snapshot()) == straight);
    JournalReader reader(kLatestFixture);
    REQUIRE(reader.holds(snapshot.last));
    reader.skip_to(snapshot);
    const std::vector<Recorded> rest = read_all(std::move(reader));
    REQUIRE(std::ranges::equal(rest, std::span(events).subspan(cut)));
  }
}

TEST_CASE("snapshots change only with the index's version") {
  Indexer indexer{Snapshot{}};
  std::uint64_t digest = 0;
  for (const Recorded& recorded : read_all(JournalReader("tests/fixtures/format-2/journal.db"))) {
    indexer.add(recorded);
    digest = engine::hash_of(packed(indexer.snapshot()), digest);
  }
  INFO("If the digest has changed, raise kIndexVersion, and put both here.");
  CHECK(fmt::format("{} {:x}", kIndexVersion, digest) == "6 9359203aaa7a6adb");
}

TEST_CASE("the lists in memory and on disk give the games that a scan gives") {
  check_property("for any filter", [] {
    const std::vector<Recorded> events = any_games();
    GamesByAge games;
    Catalog catalog{Snapshot{}};
    for (const Recorded& recorded : events) {
      catalog.add(recorded);
      evolve(games[*game_of(recorded.event)], recorded);
    }
    Snapshot snapshot;
    snapshot.games = static_cast<std::uint32_t>(pick(0, 61)) * kIdStep;
    IndexRows rows;
    for (const auto& [id, game] : games) {
      if (!game.outcome && number_of(id) <= snapshot.games) snapshot.live_games[id];
      // The index may be ahead of the snapshot.
      if (game.outcome && (number_of(id) <= snapshot.games || pick(0, 2) == 0)) rows.games.push_back({game});
    }
    // It may also be behind a voiding.
    for (SettledGame& row : rows.games) row.summary.voided = row.summary.voided && pick(0, 2) == 0;
    catalog.advance_to(snapshot);
    const Scratch folder;
    Database index(folder.path("index.db"), Database::Mode::create);
    index.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
    create_index_tables(index);
    write_index_rows(index, rows);

    for (int tries = 0; tries < 10; ++tries) {
      const GameFilter filter = any_filter();
      const auto for_archive = catalog.for_archive(filter);
      const auto archived = for_archive ? select_settled_games(index, *for_archive) : std::vector<GameSummary>{};
      RC_ASSERT((merged(catalog.select(filter), archived, filter.limit) == scan(games, filter)));
    }
  });
}

TEST_CASE("a rare player is found among the games of an opening that nearly all began from") {
  Catalog catalog{Snapshot{}};
  constexpr std::uint32_t kGames = 9000;
  for (std::uint32_t number = 1; number <= kGames; ++number) {
    GameStarted start{GameId{number}, {{PlayerId{number <= 2 || number == kGames ? 3U : 1U}}, {PlayerId{2}}}};
    start.terms.start = engine::built_in_book().at(number == 2 ? 1 : 0);
    catalog.add({0, {}, start});
    catalog.add({0, {}, GameEnded{start.game, {engine::Status::draw, engine::EndReason::agreement}}});
  }
  const auto found = catalog.select({.player = PlayerId{3}, .opening = opening_of(engine::built_in_book().at(0))});
  REQUIRE(found.size() == 2);
  CHECK(found[0].game == GameId{kGames});
  CHECK(found[1].game == GameId{1});
}

TEST_CASE("the ratings of any moment are those of a fold up to it, from memory and the index alike") {
  std::vector<Recorded> events = read_all(JournalReader(kLatestFixture));
  // One player's ratings are to be too many to scan, and their times out of order.
  for (std::uint32_t number = 1000; number < 1100; ++number) {
    const int elo = static_cast<int>(number);
    events.push_back(
        {events.size() + 1, events.back().time + Millis{number % 7 == 0 ? -5 : 3},
         GameRated{GameId{number}, engine::Status::draw, {{PlayerId{1}, elo, 1}, {PlayerId{2}, -elo, -1}}}});
  }
  const Scratch folder;
  const std::size_t archived = GENERATE_COPY(std::size_t{0}, events.size() / 2, events.size() - 30);
  IndexBuilder builder(index_in(folder.path()), "log", empty_snapshot());
  for (const Recorded& recorded : std::span(events).first(archived)) builder.add(recorded);
  builder.checkpoint();
  const Archive archive(journal_in(folder.path()), index_in(folder.path()), {"log"});
  RatingHistory history(*builder.snapshot());
  for (const Recorded& recorded : std::span(events).subspan(archived)) history.add(recorded);

  const auto ranked_at = [&](Moment moment, engine::Variant variant) {
    PastRatings past = history.at(moment, variant, {0, 1000});
    std::ranges::copy(archive.ratings_at(moment, past.archived), std::back_inserter(past.found));
    std::erase_if(past.found, [](const PlayerRating& rating) { return rating.games() == 0; });
    std::ranges::sort(past.found, {}, &PlayerRating::player);
    return past.found;
  };
  Ratings ratings;
  for (const Recorded& recorded : events) {
    INFO(recorded.seq);
    const Instant latest = ratings.latest_change;
    const bool is_first_of_its_time = rating_changes_in(recorded.event) != nullptr && recorded.time > latest;
    if (is_first_of_its_time && recorded.seq + 99 > events.size()) {
      REQUIRE(ranked_at({.time = recorded.time - Millis{1}}, engine::kDefaultVariant) ==
              ranked_at({.seq = recorded.seq - 1}, engine::kDefaultVariant));
    }
    evolve(ratings, recorded);
    for (const engine::Variant variant : engine::kVariants) {
      std::vector<PlayerRating> due = ratings.leaders({{0, 1000}, variant});
      for (PlayerRating& rating : due) rating.returned = 0;
      std::ranges::sort(due, {}, &PlayerRating::player);
      REQUIRE(ranked_at({.seq = recorded.seq}, variant) == due);
    }
  }
}

TEST_CASE_METHOD(PlayedFolder, "the log, its games and the ratings read the same as its base moves on") {
  const Seq head = whole.head(Head::appended);
  const std::vector<Recorded> events = all_events(whole);
  RatingHistory all{Snapshot{}};
  for (const Recorded& recorded : events) all.add(recorded);
  RatingHistory recent = all;
  for (const Seq seq : {Seq{3}, head / 3, head / 2, head - 1, head}) {
    INFO(seq);
    REQUIRE(log.advance_to(index_up_to(seq)));
    std::vector<Recorded> read;
    CHECK(log.read(0, head, [&read](const Recorded& recorded) { read.push_back(recorded); }));
    CHECK(read == events);
    CHECK_FALSE(log.read(
        seq - 1, head, [](const Recorded& /*recorded*/) { FAIL(); }, Reach::memory));
    for (std::uint32_t number = 1; number <= 20; ++number) {
      const GameId id{number};
      for (const Seq up_to : {head / 4, head}) CHECK(replay_game(log, id, up_to) == replay_game(whole, id, up_to));
      CHECK(replay_game(log, id, head, Reach::memory).has_value() != log.is_archived(id));
      if (log.is_archived(id))
        CHECK(archive.move_order(id, head / 4).plies == replay_game(whole, id, head / 4 - 1).moves.size());
    }
    recent.forget_up_to(seq);
    for (const Ratings::Player& player : fold<Ratings>(whole).players) {
      RatedGames wanted = RatedGames::on({0, 10}, player.ratings[engine::kDefaultVariant]);
      RatedGames rest = wanted;
      auto points = recent.take(rest);
      if (!rest.empty()) std::ranges::copy(archive.ratings(rest), std::back_inserter(points));
      CHECK(points == all.take(wanted));
    }
  }
}

TEST_CASE_METHOD(PlayedFolder, "the log keeps what a follower has yet to read, and wakes it") {
  int wakes = 0;
  Follower follower(log, Head::appended, [&wakes] { ++wakes; });
  const SnapshotPtr snapshot = index_up_to(100);
  CHECK_FALSE(log.advance_to(snapshot));
  CHECK(wakes == 1);
  follower.skip_to_head();
  CHECK(log.advance_to(snapshot));
  CHECK(all_events(log).front().seq == 101);
}

TEST_CASE_METHOD(PlayedFolder, "a writer that has not read an archived game to its end cannot append to it") {
  REQUIRE(log.advance_to(index_up_to(whole.head(Head::appended))));
  const std::vector<Event> late{MoveRefused{.game = GameId{1}, .move = "e2d2", .code = MoveRefused::Code::game_over}};
  CHECK_FALSE(log.append({1}, late, kMorning));
  Mark seen;
  log.follow(GameId{1}, seen, [](const Recorded& /*recorded*/) {});
  CHECK(log.append(seen, late, kMorning));
  CHECK_FALSE(log.append(seen, late, kMorning));
  CHECK(replay_game(log, GameId{1}, kEndOfLog).refusals.attackers == 1);
}

TEST_CASE_METHOD(Scratch, "a snapshot of several parts comes back from the index, and so does a shorter one after it") {
  Database index(path("index.db"), Database::Mode::create);
  create_index_tables(index);
  for (const std::size_t size : {1'000'000U, 10U}) {
    Snapshot snapshot;
    while (snapshot.ratings.size() < size) snapshot.ratings += std::to_string(snapshot.ratings.size());
    snapshot.fingerprints = snapshot.ratings + "!";
    write_snapshot(index, "log", snapshot);
    CHECK((packed(read_snapshot(index)) == packed(snapshot)));
    CHECK(read_snapshot(index, Fingerprints::leave_out).fingerprints.empty());
  }
}

TEST_CASE("a set of fingerprints knows its members before and after they are merged") {
  FingerprintSet set;
  constexpr std::uint64_t kCount = 2 * FingerprintSet::kMostUnmerged + 5;
  for (const bool is_new : {true, false}) {
    for (std::uint64_t number = 0; number < kCount; ++number) REQUIRE(set.insert(engine::mix(number)) == is_new);
  }
}

}  // namespace hnefatafl::test
