#include "actors/storage/indexing.h"

#include <fmt/core.h>

#include "actors/runtime/diagnostics.h"

namespace hnefatafl::actors {
namespace {

/// Says why an index is built, and then how far that is. Catching up with a few events goes unmentioned.
class IndexingProgress {
 public:
  explicit IndexingProgress(const events::ResumedJournal& journal) : total_(journal.reader->header().events) {
    if (!journal.fault || total_ == 0) return;
    tell(fmt::format("building the index of {} events, since {}", total_, journal.fault->what()));
  }

  void reach(events::Seq done) {
    if (Stopwatch::now() - told_at_ >= kPauseBetweenLines)
      tell(fmt::format("indexed {} of {} events ({}%)", done, total_, 100 * done / total_));
  }

  void finish() {
    if (has_told_) tell(fmt::format("indexed {0} of {0} events (100%)", total_));
  }

 private:
  using Stopwatch = std::chrono::steady_clock;
  static constexpr std::chrono::seconds kPauseBetweenLines{2};

  void tell(const std::string& line) {
    report(Severity::warning, line);
    told_at_ = Stopwatch::now();
    has_told_ = true;
  }

  events::Seq total_;
  Stopwatch::time_point told_at_ = Stopwatch::now();
  bool has_told_ = false;
};

std::unique_ptr<events::IndexBuilder> index_the_rest(events::ResumedJournal& journal, const std::filesystem::path& file,
                                                     events::Seq interval, const std::stop_token& stop) {
  auto builder =
      std::make_unique<events::IndexBuilder>(file, journal.reader->header().log_id, journal.snapshot, interval);
  IndexingProgress progress(journal);
  journal.reader->read([&](const events::Recorded& recorded) {
    builder->add(recorded);
    if (!builder->is_due()) return;
    builder->checkpoint();
    progress.reach(recorded.seq);
    if (stop.stop_requested()) throw std::runtime_error("the server is stopping");
  });
  if (builder->has_news()) builder->checkpoint();
  progress.finish();
  return builder;
}

}  // namespace

std::unique_ptr<events::IndexBuilder> update_index(events::ResumedJournal& journal, const std::filesystem::path& file,
                                                   events::Seq interval, const std::stop_token& stop) {
  try {
    return index_the_rest(journal, file, interval, stop);
  } catch (const events::IndexFault& fault) {
    const events::Seq end = journal.reader->header().events;
    journal = events::ResumedJournal(journal.reader->file(), fault);
    journal.reader->stop_at(end);
    return index_the_rest(journal, file, interval, stop);
  }
}

}  // namespace hnefatafl::actors
