#pragma once

#include <stdexcept>

namespace hnefatafl::cli {

inline constexpr int kDone = 0;
inline constexpr int kFailed = 1;
inline constexpr int kWrongUsage = 2;

/// Wrong usage that shows only once a subcommand has looked at its source.
class UsageError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Reads the arguments and runs their subcommand. Gives `kDone` or `kWrongUsage`; a subcommand that fails throws.
int run_command_line(int argc, const char* const* argv);

}  // namespace hnefatafl::cli
