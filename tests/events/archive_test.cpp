// Snapshots, the index and the projections that share their work with it.

#include "events/archive/archive.h"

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

GameFilter any_filter() {
  GameFilter filter{.player = perhaps<PlayerId>(1, 4), .tournament = perhaps<TournamentId>(0, 3)};
  if (filter.player) filter.opponent = perhaps<PlayerId>(1, 4);
  if (filter.player) filter.result = perhaps<GameResult>(0, 3);
  if (pick(0, 2) == 0) filter.status = perhaps<engine::Status>(0, 4);
  if (pick(0, 2) == 0) filter.reason = perhaps<engine::EndReason>(0, 3);
  filter.variant = perhaps<engine::Variant>(0, engine::kVariants.size());
  filter.before = perhaps<GameId>(0, 70);
  filter.limit = static_cast<std::size_t>(pick(1, 12));
  return filter;
}

/// Games among three players, which end in any order or not at all.
std::vector<Recorded> any_games() {
  std::vector<Recorded> events;
  std::vector<GameId> active;
  for (std::uint32_t started = 0; started < 60;) {
    if (active.empty() || pick(0, 2) == 0) {
      const auto attackers = static_cast<std::uint32_t>(pick(0, 3));
      const auto defenders = (attackers + static_cast<std::uint32_t>(pick(1, 3))) % 3;
      GameStarted start{active.emplace_back(GameId{++started}), {{PlayerId{attackers + 1}}, {PlayerId{defenders + 1}}}};
      if (const auto tournament = perhaps<TournamentId>(1, 3)) start.origin = TournamentOrigin{*tournament};
      start.terms.start.variant = static_cast<engine::Variant>(pick(0, engine::kVariants.size()));
      events.push_back({events.size() + 1, {}, start});
    } else {
      const auto game = active.begin() + pick(0, static_cast<int>(active.size()));
      const engine::Outcome outcome{static_cast<engine::Status>(pick(1, 4)),
                                    static_cast<engine::EndReason>(pick(0, 3))};
      events.push_back({events.size() + 1, {}, GameEnded{*game, outcome}});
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
  CHECK(fmt::format("{} {:x}", kIndexVersion, digest) == "5 919ba1bf0004a109");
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
    snapshot.games = static_cast<std::uint32_t>(pick(0, 61));
    IndexRows rows;
    for (const auto& [id, game] : games) {
      if (!game.outcome && number_of(id) <= snapshot.games) snapshot.live_games[id];
      // The index may be ahead of the snapshot.
      if (game.outcome && (number_of(id) <= snapshot.games || pick(0, 2) == 0)) rows.games.push_back({game});
    }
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

TEST_CASE_METHOD(PlayedFolder, "the log, its games and the ratings read the same as its base moves on") {
  const Seq head = whole.head(Head::appended);
  const std::vector<Recorded> events = all_events(whole);
  RatingHistory all{Ratings{}};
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
    write_snapshot(index, "log", snapshot);
    CHECK((read_snapshot(index).ratings == snapshot.ratings));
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
