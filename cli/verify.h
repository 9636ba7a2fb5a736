#pragma once

#include <string>

namespace hnefatafl::cli {

struct VerifyOptions {
  std::string source;
};

/// Throws on the first event that does not follow from the rules.
void verify_log(const VerifyOptions& options);

}  // namespace hnefatafl::cli
