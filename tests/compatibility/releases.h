#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/catch.h"

namespace hnefatafl::test {

/// A sentence for each way in which a program written against a release could now fail.
using Breaks = std::vector<std::string>;

/// Comparing with this, where `empty` would do, makes a failure print the breaks.
inline const Breaks kNoBreaks;

/// A folder for each release, with its `openapi.json` and the `help.txt` of its commands.
inline std::vector<std::filesystem::path> releases() {
  std::vector<std::filesystem::path> folders(std::filesystem::directory_iterator("tests/fixtures/releases"), {});
  std::ranges::sort(folders);
  REQUIRE_FALSE(folders.empty());
  return folders;
}

}  // namespace hnefatafl::test
