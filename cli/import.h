#pragma once

#include <string>

namespace hnefatafl::cli {

struct ImportOptions {
  std::string source;
  std::string data;
};

/// Makes the journal of a folder that has none from a whole log, or fails and leaves nothing.
void import_log(const ImportOptions& options);

}  // namespace hnefatafl::cli
