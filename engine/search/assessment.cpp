#include "engine/search/assessment.h"

#include <fmt/core.h>

#include "engine/search/search.h"

namespace hnefatafl::engine {

bool Assessment::is_in_range() const {
  const auto fits = [](std::int64_t number) { return std::abs(number) <= kLargest; };
  return fits(depth.value_or(0)) && fits(score.value_or(0)) && fits(mate.value_or(0)) && nodes <= kMostNodes;
}

std::string Assessment::text() const {
  std::string words = depth ? fmt::format("depth {}", *depth) : "";
  if (const auto value = mate ? mate : score)
    words += fmt::format("{}score {} {}", depth ? " " : "", mate ? "mate" : "cp", *value);
  return words.empty() && nodes ? fmt::format("nodes {}", *nodes) : words;
}

Assessment assessment_of(const SearchReport& report) {
  const auto mate = moves_to_win(report.score);
  return {static_cast<std::uint32_t>(report.depth), mate ? std::nullopt : std::optional(report.score), mate,
          report.nodes};
}

}  // namespace hnefatafl::engine
