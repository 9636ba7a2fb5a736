#pragma once

// The files of a data folder.

#include <filesystem>

namespace hnefatafl::events {

inline std::filesystem::path journal_in(const std::filesystem::path& folder) { return folder / "journal.db"; }
inline std::filesystem::path index_in(const std::filesystem::path& folder) { return folder / "index.db"; }

inline std::filesystem::path organiser_key_in(const std::filesystem::path& folder) { return folder / "organiser.key"; }

}  // namespace hnefatafl::events
