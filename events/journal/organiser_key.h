// The file in which a data folder keeps its organiser's key.

#pragma once

#include <filesystem>
#include <string>

namespace hnefatafl::events {

// These throw an error that names the file.

std::string read_organiser_key(const std::filesystem::path& folder);

/// Makes a random one if there is none. The caller must hold the folder's lock.
std::string keep_organiser_key(const std::filesystem::path& folder);

}  // namespace hnefatafl::events
