#include "events/journal/data_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "events/journal/head_note.h"
#include "events/journal/layout.h"
#include "events/journal/sqlite.h"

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

Descriptor open_folder(const fs::path& folder) {
  Descriptor descriptor(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (descriptor.get() < 0) refuse(folder, errno);
  return descriptor;
}

std::vector<fs::path> journal_files_in(const fs::path& folder) {
  const fs::path journal = journal_in(folder);
  return {journal, wal_of(journal), shm_of(journal), HeadNote::path_for(journal)};
}

std::vector<fs::path> data_files_in(const fs::path& folder) {
  std::vector<fs::path> files = journal_files_in(folder);
  files.insert(files.end(), {index_in(folder), wal_of(index_in(folder)), shm_of(index_in(folder))});
  return files;
}

}  // namespace

// The lock is on the folder itself, so that being refused leaves no file behind.
Descriptor lock_folder(const fs::path& folder) {
  Descriptor descriptor = open_folder(folder);
  if (::flock(descriptor.get(), LOCK_EX | LOCK_NB) != 0) refuse(folder, errno);
  return descriptor;
}

void sync_folder(const fs::path& folder) {
  if (::fsync(open_folder(folder).get()) != 0) refuse(folder, errno);
}

DataFolder::DataFolder(fs::path path) : path_(std::move(path)) {
  std::error_code not_made;
  create_directories(path_, not_made);
  if (not_made) refuse(path_, not_made.value());
  lock_ = lock_folder(path_);
}

DataFolder::~DataFolder() {
  struct stat folder {};
  if (::geteuid() != 0 || ::fstat(lock_.get(), &folder) != 0 || folder.st_uid == 0) return;
  std::vector<fs::path> files = data_files_in(path_);
  files.push_back(organiser_key_in(path_));
  for (const fs::path& file : files) std::ignore = ::lchown(file.c_str(), folder.st_uid, folder.st_gid);
}

bool DataFolder::holds_log() const {
  return exists(symlink_status(journal_in(path_))) || exists(wal_of(journal_in(path_)));
}

std::optional<std::string> DataFolder::fault_in_writing() const {
  if (::access(path_.c_str(), W_OK) != 0) return std::generic_category().message(errno);
  for (const fs::path& file : data_files_in(path_)) {
    const int error = ::access(file.c_str(), W_OK) == 0 ? ENOENT : errno;
    if (error != ENOENT) return fmt::format("{}: {}", file.filename().string(), std::generic_category().message(error));
  }
  return std::nullopt;
}

void DataFolder::check_writable() const {
  if (const auto fault = fault_in_writing()) {
    throw std::runtime_error(
        fmt::format("{}: cannot write the journal: {}; serve --read-only shows such a folder", path_.string(), *fault));
  }
}

fs::path DataFolder::set_journal_aside() const {
  fs::path aside;
  for (int number = 1; aside.empty() || exists(symlink_status(aside)); ++number)
    aside = path_ / fmt::format("replaced-{}", number);
  create_directory(aside);
  for (const fs::path& file : journal_files_in(path_)) {
    if (exists(symlink_status(file))) rename(file, aside / file.filename());
  }
  sync_folder(aside);
  return aside;
}

}  // namespace hnefatafl::events
