#pragma once

// What the journal's writer and reader agree on. docs/events.md describes it.

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "events/accounts/keyring.h"

namespace hnefatafl::events {

inline constexpr std::int64_t kJournalApplicationId = 0x484E4654;  // "HNFT"

inline constexpr const char* kJournalSchema = R"(
CREATE TABLE log(id TEXT NOT NULL, head INTEGER NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE batches(first_seq INTEGER PRIMARY KEY, events BLOB NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE keys(player INTEGER NOT NULL, hash BLOB NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE scratch(filler BLOB);
)";

inline std::filesystem::path journal_in(const std::filesystem::path& folder) { return folder / "journal.db"; }

/// SQLite's write-ahead log, which is there while a server runs and after one is killed.
inline std::filesystem::path wal_of(std::filesystem::path journal) { return journal += "-wal"; }

inline std::string_view bytes_of(const Keyring::Hash& hash) {
  return {reinterpret_cast<const char*>(hash.data()), hash.size()};
}

}  // namespace hnefatafl::events
