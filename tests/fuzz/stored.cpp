// Exported logs and OpenTafl records.

#include "events/audit/verifier.h"
#include "events/formats/bologna/game_log_reader.h"
#include "events/formats/export_file.h"
#include "events/formats/export_writer.h"
#include "events/formats/opentafl/record_reader.h"
#include "events/formats/opentafl/record_writer.h"
#include "events/journal/batch.h"
#include "events/log/log.h"
#include "events/projections/history.h"
#include "events/projections/turns.h"
#include "events/queue/queue.h"
#include "events/ratings/ratings.h"
#include "events/tournament/progress.h"
#include "events/tournament/standings.h"
#include "tests/fuzz/targets.h"
#include "tests/support/stored_log.h"

namespace hnefatafl::test {
namespace {

using namespace events;

constexpr const char* kName = "input";

/// A reader's refusals name their source.
bool is_accepted(const std::function<void()>& read) {
  try {
    read();
    return true;
  } catch (const std::runtime_error& refusal) {
    if (!std::string_view(refusal.what()).starts_with(kName)) throw;
    return false;
  }
}

/// All that `export` and `replay` take from a log.
struct Contents {
  explicit Contents(LogReader&& reader) : is_whole(!reader.state().is_partial()) {
    ExportWriter writer(reader.header(), [this](std::string_view piece) { exported += piece; });
    reader.read([&](const Recorded& recorded) {
      events.push_back(recorded);
      writer.add(recorded, reader.state().accounts, reader.state().move_order(recorded.event));
      if (const auto game = game_of(recorded.event)) evolve(histories[*game], recorded);
    });
    writer.flush();
    accounts = reader.state().accounts;
  }

  std::string exported;
  bool is_whole;
  std::vector<Recorded> events;
  std::map<GameId, History> histories;
  Accounts accounts;
};

/// What `import` does, and then a server as it starts.
void serve(const std::vector<Recorded>& events) {
  Log log;
  Queue queue;
  Ratings ratings;
  Turns turns;
  Tournaments tournaments;
  BatchWriter batch;
  for (const Recorded& recorded : events) log.restore(recorded);
  log.read(0, kEndOfLog, [&batch](const Recorded& recorded) { batch.add(recorded); });
  const Seq last = events.empty() ? 0 : read_batch(batch.bytes(), 1, [&](const Recorded& recorded) {
    expect(recorded == events.at(recorded.seq - 1), "the journal gives back what was imported");
    evolve(queue, recorded);
    evolve(ratings, recorded);
    evolve(turns, recorded);
    evolve(tournaments, recorded);
  });
  expect(last == events.size(), "the journal gives back every event");
  decide(ratings, RateNextGame{});
  for (const Tournament& tournament : tournaments.all) {
    decide(tournaments, AdvanceTournament{tournament.id, 4});
    standings_of(tournament);
  }
}

}  // namespace

void fuzz_export(std::string_view bytes) {
  std::optional<Contents> contents;
  if (!is_accepted([&] { contents.emplace(ExportReader(kName, lines_of(bytes))); })) return;
  expect(Contents(ExportReader(kName, lines_of(contents->exported))).events == contents->events,
         "an export reads back");
  for (const auto& [id, history] : contents->histories) {
    history.legal_part();
    for (const MoveRefused& refused : history.refused) history.explain(refused);
    opentafl_record(history, contents->accounts, history.plies.size());
  }
  if (contents->is_whole) serve(contents->events);
  is_accepted([bytes] {
    ExportReader reader(kName, lines_of(bytes));
    verify(reader);
  });
}

void fuzz_game_log(std::string_view bytes) {
  std::optional<Contents> contents;
  if (!is_accepted([&] { contents.emplace(events::bologna::GameLogReader(kName, lines_of(bytes), GameId{1})); }))
    return;
  ExportReader as_export(kName, lines_of(contents->exported));
  verify(as_export);
}

void fuzz_otg(std::string_view bytes) {
  constexpr GameId kGame{1};
  std::optional<Contents> contents;
  if (!is_accepted([&] { contents.emplace(RecordReader(kName, lines_of(bytes), kGame)); })) return;
  const History& history = contents->histories.at(kGame);
  const std::string record = opentafl_record(history, contents->accounts, history.plies.size());
  const Game again = Contents(RecordReader(kName, lines_of(record), kGame)).histories.at(kGame).game;
  expect(again.moves == history.game.moves && again.outcome == history.game.outcome, "a record reads back");
  ExportReader as_export(kName, lines_of(contents->exported));
  verify(as_export);
}

}  // namespace hnefatafl::test
