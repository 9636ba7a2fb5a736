#pragma once

#include <filesystem>
#include <set>

#include "events/accounts/keyring.h"
#include "events/support/descriptor.h"

namespace hnefatafl::events {

/// A sidecar file with an open journal's committed head, and the keys that it has lately revoked. SQLite takes damage
/// in its write-ahead log for a torn write and silently drops the rest; this note detects such a loss. It is never
/// synced and may fail to be written, so it can be behind the journal, but never ahead of it.
class HeadNote {
 public:
  struct Contents {
    Seq head = 0;
    std::set<std::string> revocations;

    bool has_revoked(const Keyring::Entry& key) const;
  };

  static std::filesystem::path path_for(std::filesystem::path journal) { return journal += "-head"; }

  /// Empty if there is no note, or none that can be trusted.
  static Contents read(const std::filesystem::path& journal);

  /// What a note that was left by a crash says of keys stays in it.
  HeadNote(const std::filesystem::path& journal, Seq head);
  ~HeadNote();
  HeadNote(const HeadNote&) = delete;
  HeadNote& operator=(const HeadNote&) = delete;

  void write(Seq head);
  void revoke(const Keyring::Entry& key);

 private:
  void write_line(std::size_t number, std::string_view text);

  std::filesystem::path path_;
  std::size_t revocations_;
  Descriptor file_;
};

}  // namespace hnefatafl::events
