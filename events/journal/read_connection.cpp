#include "events/journal/read_connection.h"

#include <sys/stat.h>

namespace hnefatafl::events {

void ReadConnection::query(const std::function<void(Database&)>& steps) {
  if (database_ && was_disturbed()) database_.reset();
  for (;; database_.reset()) {
    try {
      if (!database_) open();
      database_->transact([&] { steps(*database_); });
      if (!was_disturbed()) return;
    } catch (const std::runtime_error&) {
      if (!was_disturbed()) throw;
    }
  }
}

// An ordinary connection makes any side file that is missing, so it is used only where a writer has made both.
void ReadConnection::open() {
  std::error_code unreachable;
  real_file_ = weakly_canonical(file_, unreachable);
  opened_on_ = look();
  const auto with_wal = opened_on_.has_shm ? Database::Mode::read : Database::Mode::read_after_crash;
  database_.emplace(file_, opened_on_.has_wal ? with_wal : Database::Mode::read_at_rest);
}

ReadConnection::Files ReadConnection::look() const {
  struct stat status {};
  if (::stat(real_file_.c_str(), &status) != 0) return {};
  Files files{status.st_ino, status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
  files.has_wal = ::stat(wal_of(real_file_).c_str(), &status) == 0 && status.st_size > 0;
  files.has_shm = files.has_wal && ::stat(shm_of(real_file_).c_str(), &status) == 0;
  return files;
}

bool ReadConnection::was_disturbed() const {
  const Files now = look();
  const bool has_locks = opened_on_.has_shm && now.has_shm;
  return has_locks ? now.inode != opened_on_.inode : now != opened_on_;
}

}  // namespace hnefatafl::events
