// The lines that an engine sends.

#pragma once

#include <string>
#include <string_view>

#include "engine/search/assessment.h"
#include "engine/search/go_limits.h"

namespace hnefatafl::engine::uci {

// These end with a line feed.
std::string introduction(std::string_view name);
std::string info_line(const SearchReport& report, std::chrono::nanoseconds elapsed,
                      std::optional<int> multi_pv = std::nullopt);

/// The name in an `id name` line.
std::optional<std::string> id_name_in(std::string_view line);

/// What another engine has said in answer to one `go`. The texts are that engine's, and may be anything.
class Answer {
 public:
  /// Takes in a line, and says whether it was the last one.
  bool read(std::string_view line);

  std::string move;

  /// The last exact score of the best line with its depth, or else the last depth; and the last count of nodes.
  Assessment assessment;

  std::string remark;  ///< The last `info string`.

 private:
  void read_info(std::string_view words);

  std::optional<std::uint32_t> latest_depth_;
};

}  // namespace hnefatafl::engine::uci
