#include "tests/simulation/disk.h"

#include <sys/resource.h>

#include <csignal>

#include "events/archive/index_check.h"
#include "events/audit/verifier.h"
#include "events/journal/layout.h"
#include "tests/support/stored_log.h"

namespace hnefatafl::test {
namespace {

using namespace events;

/// While it lasts, a write past that size fails.
class FullDisk {
 public:
  explicit FullDisk(std::optional<std::size_t> room) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{room.value_or(before_.rlim_cur), before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }

  ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;

 private:
  rlimit before_{};
};

}  // namespace

bool Disk::open(Seq checkpoint_interval, std::optional<std::size_t> room) {
  try {
    const FullDisk full(room);
    storage_.emplace(folder_.path(), actors::Storage::Access::write, checkpoint_interval);
    return true;
  } catch (const std::runtime_error& error) {
    if (!room || std::string_view(error.what()).find("damaged") != std::string_view::npos) throw;
    return false;
  }
}

void Disk::write(Seq up_to) {
  const Seq stored = ledger_.history().size();
  if (up_to == stored) return;
  storage_->journal().append(log(), stored, up_to, {});
  log().read(stored, up_to, [this](const Recorded& recorded) { ledger_.add(recorded); });
}

void Disk::checkpoint_with_room(std::size_t room) {
  const FullDisk full(room);
  archivist().checkpoint();
}

void Disk::lose_index() const { remove_database(index_in(folder_.path())); }

void Disk::spoil_index() const {
  lose_index();
  folder_.write("index.db", std::string(5000, 'x'));
}

void Disk::verify() {
  open(kCheckpointInterval);
  close();
  const auto journal = journal_in(folder_.path());
  require(ResumedJournal(journal).events_left() == 0, "the index is not up to date");
  IndexCheck check(index_in(folder_.path()));
  JournalReader reader(journal);
  events::verify(reader, [&check](const Recorded& recorded) { check.add(recorded); });
  require(read_export(export_of(JournalReader(journal))) == ledger_.history(), "the export does not read back");
}

}  // namespace hnefatafl::test
