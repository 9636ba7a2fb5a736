#include "events/journal/data_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "events/journal/layout.h"

namespace hnefatafl::events {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& folder, int error) {
  if (error == EWOULDBLOCK) {
    throw std::runtime_error(
        fmt::format("{}: the journal is in use by another hnefatafl; stop that server first", folder.string()));
  }
  throw std::system_error(error, std::generic_category(),
                          fmt::format("{}: cannot use this as a data folder", folder.string()));
}

}  // namespace

// The lock is on the folder itself, so that being refused leaves no file behind.
DataFolder::DataFolder(fs::path path) : path_(std::move(path)) {
  std::error_code not_made;
  create_directories(path_, not_made);
  if (not_made) refuse(path_, not_made.value());
  descriptor_ = Descriptor(::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (descriptor_.get() < 0 || ::flock(descriptor_.get(), LOCK_EX | LOCK_NB) != 0) refuse(path_, errno);
}

bool DataFolder::holds_log() const {
  return exists(symlink_status(journal_in(path_))) || exists(wal_of(journal_in(path_)));
}

void DataFolder::sync() const {
  if (::fsync(descriptor_.get()) != 0) refuse(path_, errno);
}

}  // namespace hnefatafl::events
