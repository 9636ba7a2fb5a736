#include "actors/storage/archivist.h"

#include <fmt/core.h>

#include "actors/runtime/diagnostics.h"
#include "actors/storage/indexing.h"
#include "actors/storage/pause.h"
#include "events/journal/layout.h"

namespace hnefatafl::actors {
namespace {

/// It polls, since waking it for each commit would cost more.
constexpr std::chrono::milliseconds kArchivistTick{100};
constexpr std::chrono::seconds kPauseBetweenRepairs{30};

/// A quiet log has a checkpoint this often, so that SQL users see its games, unless that takes over 1% of the time.
constexpr std::chrono::seconds kPauseBetweenCheckpoints{2};
constexpr int kPauseOverWork = 100;

/// Some 100 MB.
constexpr events::Seq kLongestReplicaTail = 4'000'000;

}  // namespace

bool Archivist::is_too_far_behind(const events::Snapshot& snapshot, events::Seq head) {
  // The writer takes large snapshots less often.
  const std::size_t bytes =
      snapshot.queue.size() + snapshot.ratings.size() + snapshot.tournaments.size() + snapshot.fingerprints.size();
  return head - snapshot.seq() > kLongestReplicaTail + bytes + 1000 * snapshot.live_games.size();
}

Archivist::Archivist(events::Log& log, events::Archive& archive, Setup setup,
                     std::unique_ptr<events::IndexBuilder> builder)
    : log_(log),
      archive_(archive),
      setup_(std::move(setup)),
      builder_(std::move(builder)),
      follower_(
          log, events::Head::committed, [] {}, "archivist"),
      latest_(log.snapshot()),
      next_checkpoint_(Stopwatch::now()) {
  if (!builder_) writers_index_.emplace(events::index_in(setup_.journal.parent_path()));
}

void Archivist::run(const std::stop_token& stop) {
  while (pause(stop, kArchivistTick)) {
    if (!repair(stop)) pause(stop, kPauseBetweenRepairs);
    supervised([this] {
      release();
      catch_up();
      if (Stopwatch::now() >= next_checkpoint_) checkpoint();
    });
  }
  supervised([this] {
    catch_up();
    checkpoint();
  });
}

// The builder may have been left halfway through an event, so it is made again from the journal.
void Archivist::supervised(const std::function<void()>& step) {
  try {
    step();
  } catch (const std::exception& error) {
    report(Severity::error, fmt::format("the archivist died: {}", error.what()));
    builder_.reset();
    fault_ = events::IndexFault::behind();
  }
}

void Archivist::catch_up() {
  if (!builder_) {
    follower_.skip_to_head();
    if (writers_index_) adopt_writers_snapshot();
    return;
  }
  follower_.catch_up(events::EventTypes::all(), [this](const events::Recorded& recorded) {
    builder_->add(recorded);
    if (!builder_->is_due()) return;
    release();
    checkpoint();
  });
}

void Archivist::checkpoint() {
  if (!builder_ || fault_ || !builder_->has_news()) return;
  const auto began = Stopwatch::now();
  try {
    builder_->checkpoint();
    latest_ = builder_->snapshot();
    if (std::exchange(is_failing_, false)) report(Severity::warning, "the index can be written again");
  } catch (const events::IndexFault& fault) {
    fault_ = fault;
  } catch (const std::exception& error) {
    if (!std::exchange(is_failing_, true))
      report(Severity::error, fmt::format("{}. Until it can, finished games stay in memory.", error.what()));
  }
  const auto ended = Stopwatch::now();
  next_checkpoint_ = ended + std::max<Stopwatch::duration>(kPauseBetweenCheckpoints, kPauseOverWork * (ended - began));
}

// One snapshot stays on offer until it is taken, or followers that are always a little behind would never take any.
void Archivist::release() {
  if (!offered_ && latest_->seq() > log_.base()) offered_ = latest_;
  if (!offered_ || fault_) return;
  archive_.expect(offered_->seq());
  if (log_.advance_to(offered_)) offered_.reset();
}

bool Archivist::repair(const std::stop_token& stop) {
  if (!fault_) fault_ = archive_.fault();
  if (!fault_) return true;
  builder_.reset();
  writers_index_.reset();
  try {
    const events::Seq head = follower_.skip_to_head();
    events::ResumedJournal journal(setup_.journal, *fault_);
    journal.reader->stop_at(head);
    builder_ = update_index(journal, setup_.own_index(), setup_.interval, stop);
  } catch (const std::exception& error) {
    report(Severity::error, fmt::format("cannot rebuild the index: {}", error.what()));
    return false;
  }
  latest_ = builder_->snapshot();
  archive_.use_index(builder_->file());
  fault_.reset();
  return true;
}

void Archivist::adopt_writers_snapshot() {
  std::optional<events::Snapshot> found;
  try {
    query_index(*writers_index_, [&](events::Database& index, const events::IndexHead& head) {
      found.reset();
      if (head.log_id == log_.id() && head.seq > latest_->seq() && head.seq <= follower_.cursor())
        found = read_snapshot(index);
    });
  } catch (const std::runtime_error&) {
    found.reset();  // The writer may be about to make one.
  }
  if (found) {
    events::EventStamp here;
    log_.read(found->seq() - 1, found->seq(),
              [&here](const auto& recorded) { here = events::EventStamp::of(recorded); });
    if (here == found->last) latest_ = std::make_shared<events::Snapshot>(*std::move(found));
  }
  if (is_too_far_behind(*latest_, follower_.cursor())) fault_ = events::IndexFault::behind();
}

}  // namespace hnefatafl::actors
