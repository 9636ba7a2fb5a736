
#include <set>
#include <sstream>

#include "events/audit/verifier.h"
#include "events/formats/export_file.h"
#include "events/formats/timestamp.h"
#include "events/journal/batch.h"
#include "events/journal/journal.h"
#include "events/journal/journal_reader.h"
#include "events/journal/layout.h"
#include "events/queue/queue.h"
#include "events/ratings/ratings.h"
#include "events/support/bad_record.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/played_log.h"
#include "tests/support/property.h"
#include "tests/support/recorded_events.h"
#include "tests/support/scratch.h"
#include "tests/support/stored_log.h"

namespace hnefatafl::test {
namespace {

using namespace events;

std::vector<Recorded> fixture_events() { return read_all(JournalReader("tests/fixtures/format-3/journal.db")); }

}  // namespace

TEST_CASE_METHOD(Scratch, "every sample game comes back from a journal and from an export, and verifies") {
  Log log;
  play_games(log, sample_games().size());
  write_journal(path(), log);
  const std::string lines = export_of(JournalReader(journal_in(path())));
  CHECK((read_export(lines) == all_events(log)));
  ExportReader again("the export", lines_of(lines));
  CHECK_NOTHROW(verify(again));
}

TEST_CASE_METHOD(Scratch, "a reader keeps to the log as it opened it, though a writer starts meanwhile") {
  Log log;
  play_games(log, 3);
  const Seq size = log.head(Head::appended);
  const DataFolder folder(path());
  write_journal(path(), log);
  JournalReader reader(journal_in(path()));
  REQUIRE(log.append({kEndOfLog}, std::vector<Event>(50'000, QueueJoined{PlayerId{6}}), kMorning));
  Journal(folder).append(log, size, log.head(Head::appended), {});
  const auto seen = read_all(std::move(reader));
  CHECK(seen.size() == size);
  CHECK(read_all(JournalReader(journal_in(path()))).size() == size + 50'000);
}

TEST_CASE("the fixture has every type of event, and the manual lists each one's fields") {
  const std::string manual = read_file("docs/events.md");
  std::set<std::string> types;
  std::istringstream lines(read_file("tests/fixtures/format-3/export.jsonl"));
  for (std::string line; std::getline(lines, line);) {
    const Json event(line);
    if (!event.has("type")) continue;
    types.insert(event["type"].text());
    const std::size_t row = manual.find("| `" + event["type"].text() + "` |");
    REQUIRE(row != std::string::npos);
    for (const std::string& key : event.keys()) {
      if (key == "seq" || key == "time" || key == "type") continue;
      CHECK_THAT(manual.substr(row, manual.find('\n', row) - row), contains("`" + key + "`"));
    }
  }
  CHECK(types.size() == kEventNames.size());
}

TEST_CASE("changed bytes in a batch are refused, or give a log that can be folded") {
  BatchWriter batch;
  for (const Recorded& recorded : fixture_events()) batch.add(recorded);
  check_property("without a crash", [&batch] {
    std::string bytes = batch.bytes();
    bytes[static_cast<std::size_t>(pick(0, static_cast<int>(bytes.size())))] = static_cast<char>(pick(0, 256));
    LogValidator validator;
    Log log;
    try {
      read_batch(bytes, 1, [&](const Recorded& recorded) {
        validator.admit(recorded, [&log](const Recorded& sound) { log.restore(sound); });
      });
    } catch (const BadRecord&) {
      RC_TAG("refused");
    }
    RC_ASSERT(fold<Ratings>(log).players.size() == fold<Queue>(log).players.size());
    RC_ASSERT(log.head(Head::committed) == validator.state().last_seq);
  });
}

TEST_CASE("a time is written in UTC, and read in any zone") {
  CHECK(iso_8601(kMorning + Millis{7}) == "2026-12-25T09:00:00.007Z");
  CHECK(parse_iso_8601("2026-12-25T09:00:00Z") == kMorning);
  CHECK(parse_iso_8601("2026-12-25 14:30:00.5+05:30") == kMorning + Millis{500});
  CHECK(parse_iso_8601("2026-12-25T05:00:00.007000-0400") == kMorning + Millis{7});
  CHECK(parse_iso_8601(iso_8601(EventStore::kLatestTime)) == EventStore::kLatestTime);
  for (const char* bad : {"", "2026-02-30T09:00:00Z", "2026-12-25T09:00:00", "2026-12-25T09:60:00Z"}) {
    CHECK_FALSE(parse_iso_8601(bad));
  }
}

}  // namespace hnefatafl::test
