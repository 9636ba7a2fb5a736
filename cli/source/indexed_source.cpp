#include "cli/source/indexed_source.h"

#include "events/archive/resumed_journal.h"

namespace hnefatafl::cli {

IndexedSource::IndexedSource(const std::string& source, std::optional<events::GameId> game) : source_(source) {
  if (const auto file = journal_of(source)) {
    open_journal(*file, events::Fingerprints::leave_out);
  } else {
    reader_ = open_source(source, game);
  }
}

void IndexedSource::open_journal(const std::filesystem::path& file, events::Fingerprints fingerprints) {
  events::ResumedJournal journal(file, fingerprints);
  reader_ = std::move(journal.reader);
  snapshot_ = journal.snapshot;
  archive_.emplace(file, journal.index, events::IndexHead{reader_->header().log_id, snapshot_->seq()});
}

template <class Ask>
auto IndexedSource::with_fallback(Ask ask) {
  try {
    return ask();
  } catch (const events::ArchiveError&) {
    reader_ = open_source(source_);
    snapshot_ = events::empty_snapshot();
    return ask();
  }
}

std::vector<events::Recorded> IndexedSource::events_of(events::GameId game) {
  auto found = with_fallback([&] {
    std::vector<events::Recorded> events;
    const auto keep = [&](const events::Recorded& recorded) {
      if (game_of(recorded.event) == game) events.push_back(recorded);
    };
    if (snapshot_->has_settled(game)) archive_->replay(game, 0, snapshot_->seq(), keep);
    if (snapshot_->live_games.contains(game)) snapshot_->live_games.at(game).replay(keep);
    reader_->read(keep);
    return events;
  });
  if (!found.empty()) return found;
  if (const auto tournament = reader_->header().tournament)
    reader_->fail(
        fmt::format("there is no game {}; it holds tournament {} alone", number_of(game), number_of(*tournament)));
  if (reader_->header().is_selection)
    reader_->fail(fmt::format("there is no game {}; it holds only the games that passed its filters", number_of(game)));
  const auto only = reader_->header().game;
  reader_->fail(fmt::format("there is no game {}; {}", number_of(game),
                            only ? fmt::format("it holds game {} alone", number_of(*only))
                                 : fmt::format("the number of games is {}", reader_->state().games)));
}

std::vector<events::GameSummary> IndexedSource::select(const std::function<events::GameFilter()>& make_filter) {
  return with_fallback([&] {
    const auto only = reader_->header().game;
    events::Catalog catalog = only ? events::Catalog(*only) : events::Catalog(*snapshot_);
    reader_->read([&catalog](const events::Recorded& recorded) { catalog.add(recorded); });
    const events::GameFilter filter = make_filter();
    const auto for_archive = catalog.for_archive(filter);
    if (!for_archive) return catalog.select(filter);
    return merged(catalog.select(filter), archive_->select(*for_archive), filter.limit);
  });
}

// The reader's own fold passes over the moves, and so cannot count the repeated games.
events::Tournaments IndexedSource::tournaments() {
  if (const auto file = journal_of(source_)) open_journal(*file, events::Fingerprints::read);
  auto all = events::state_at<events::Tournaments>(*snapshot_);
  reader_->read([&](const events::Recorded& recorded) {
    if (!reader_->state().has_games_alone()) evolve(all, recorded);
  });
  return all;
}

}  // namespace hnefatafl::cli
