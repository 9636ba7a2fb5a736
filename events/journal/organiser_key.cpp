#include "events/journal/organiser_key.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "events/accounts/keyring.h"
#include "events/formats/line_reader.h"
#include "events/journal/data_folder.h"
#include "events/journal/layout.h"
#include "events/support/bad_record.h"

namespace hnefatafl::events {

std::string read_organiser_key(const std::filesystem::path& folder) {
  const std::filesystem::path file = organiser_key_in(folder);
  try {
    LineReader lines(file);
    const std::string_view key = lines.next().value_or("");
    if (!Keyring::can_be_sent(key)) throw BadRecord("it does not hold a key; delete it, and serve makes a new one");
    return std::string(key);
  } catch (const BadRecord& fault) {
    throw std::runtime_error(fmt::format("{}: {}", file.string(), fault.what()));
  }
}

// It is renamed into place, so that a crash cannot leave half a key.
std::string keep_organiser_key(const std::filesystem::path& folder) {
  const std::filesystem::path file = organiser_key_in(folder);
  if (exists(symlink_status(file))) return read_organiser_key(folder);
  const std::string line = Keyring::random_key() + '\n';
  const std::filesystem::path draft = file.string() + ".new";
  remove(draft);
  const Descriptor written(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (written.get() < 0 || ::write(written.get(), line.data(), line.size()) != std::ssize(line) ||
      ::fsync(written.get()) != 0)
    throw std::system_error(errno, std::generic_category(), file.string() + ": cannot write it");
  rename(draft, file);
  sync_folder(folder);
  return read_organiser_key(folder);
}

}  // namespace hnefatafl::events
