// The lines that an engine sends.

#pragma once

#include <string>
#include <string_view>

#include "engine/search/go_limits.h"

namespace hnefatafl::engine::uci {

// These end with a line feed.
std::string introduction(std::string_view name);
std::string info_line(const SearchReport& report, std::chrono::nanoseconds elapsed,
                      std::optional<int> multi_pv = std::nullopt);

/// What another engine has said in answer to one `go`. All of it is that engine's text, and may be anything.
struct Answer {
  std::string move;
  std::string assessment;  ///< The last depth and score, such as "depth 9 score cp 40".
  std::string remark;      ///< The last `info string`.

  /// Takes in a line, and says whether it was the last one.
  bool read(std::string_view line);
};

}  // namespace hnefatafl::engine::uci
