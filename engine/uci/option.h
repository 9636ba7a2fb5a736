// The options that an engine offers, and setting them by their declared types.

#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hnefatafl::engine::uci {

/// Its message is safe on a terminal.
class BadOption : public std::runtime_error {
 public:
  explicit BadOption(const std::string& cause) : std::runtime_error("the engine " + cause) {}
};

struct OfferedOption {
  std::string name;
  std::string type;  ///< In lower case. One that UCI does not define is taken as `string`.
  std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
  std::int64_t highest = std::numeric_limits<std::int64_t>::max();
  std::vector<std::string> choices{};

  /// The `setoption` line, with the value spelt as the engine expects. Throws `BadOption`.
  std::string command_for(std::string_view value) const;
};

/// Reads an `option` line.
std::optional<OfferedOption> option_offered(std::string_view line);

}  // namespace hnefatafl::engine::uci
