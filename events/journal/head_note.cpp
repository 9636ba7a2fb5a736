#include "events/journal/head_note.h"

#include <fmt/format.h>

#include <fstream>
#include <span>

namespace hnefatafl::events {
namespace {

/// Lines are padded to this, so that each can be rewritten in place.
constexpr std::size_t kNoteLineWidth = 48;

/// The revocations are a ring buffer. Each takes a page of the write-ahead log, which is emptied at 1,000 pages.
constexpr std::size_t kMostRevocations = 4096;

std::string revocation_of(const Keyring::Entry& key) {
  return fmt::format("{}:{:02x}", number_of(key.player), fmt::join(std::span(key.hash).first(16), ""));
}

}  // namespace

bool HeadNote::Contents::has_revoked(const Keyring::Entry& key) const {
  return !revocations.empty() && revocations.contains(revocation_of(key));
}

// The number is there twice, so that a torn or damaged note is ignored.
HeadNote::Contents HeadNote::read(const std::filesystem::path& journal) {
  std::ifstream file(path_for(journal));
  Contents contents;
  Seq again = 0;
  if (!(file >> contents.head >> again) || contents.head != again) contents.head = 0;
  for (std::string word; file >> word;) contents.revocations.insert(word);
  return contents;
}

HeadNote::HeadNote(const std::filesystem::path& journal, Seq head)
    : path_(path_for(journal)),
      revocations_(read(journal).revocations.size()),
      file_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0644)) {
  write(head);
}

HeadNote::~HeadNote() {
  std::error_code harmless;
  remove(path_, harmless);
}

void HeadNote::write(Seq head) { write_line(0, fmt::format("{0} {0}", head)); }

void HeadNote::revoke(const Keyring::Entry& key) {
  write_line(1 + revocations_++ % kMostRevocations, revocation_of(key));
}

void HeadNote::write_line(std::size_t number, std::string_view text) {
  const std::string line = fmt::format("{:{}}\n", text, kNoteLineWidth - 1);
  std::ignore = ::pwrite(file_.get(), line.data(), line.size(), static_cast<off_t>(number * kNoteLineWidth));
}

}  // namespace hnefatafl::events
