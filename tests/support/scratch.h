#pragma once

#include <fstream>
#include <string>
#include <string_view>

#include "events/support/temporary_folder.h"

namespace hnefatafl::test {

/// A new folder for a test's files.
class Scratch {
 public:
  explicit Scratch(const std::filesystem::path& parent = std::filesystem::temp_directory_path()) : root_(parent) {}

  std::string path(std::string_view name = "") const { return root_.path().string() + "/" + std::string(name); }

  /// Gives the file's path.
  std::string write(std::string_view name, std::string_view bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
  }

 private:
  events::TemporaryFolder root_;
};

}  // namespace hnefatafl::test
