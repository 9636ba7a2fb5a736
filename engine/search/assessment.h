#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace hnefatafl::engine {

struct SearchReport;

/// What an engine said of the search behind its move. Any part may be missing.
struct Assessment {
  /// Bounds for `depth`, `score` and `mate`, and for `nodes`, which must fit a JSON number.
  static constexpr int kLargest = 500'000'000;
  static constexpr std::uint64_t kMostNodes = std::uint64_t{1} << 53;

  std::optional<std::uint32_t> depth{};
  std::optional<int> score{};  ///< UCI's `cp`, for the side that moved.
  std::optional<int> mate{};   ///< In place of a score: the moves to a forced win, or negative for a loss.
  std::optional<std::uint64_t> nodes{};

  bool is_empty() const { return *this == Assessment{}; }
  bool is_in_range() const;

  /// Such as "depth 9 score cp 40". It has the nodes only if it would otherwise be empty.
  std::string text() const;

  bool operator==(const Assessment&) const = default;
};

Assessment assessment_of(const SearchReport& report);

}  // namespace hnefatafl::engine
