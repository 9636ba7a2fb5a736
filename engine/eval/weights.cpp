#include "engine/eval/weights.h"

#include <fmt/format.h>

#include <stdexcept>

#include "engine/eval/network.h"
#include "engine/util/ascii.h"

namespace hnefatafl::engine {

std::string to_text(const Weights& weights) {
  std::string text;
  for (const auto& row : weights) text += fmt::format("{}\n", fmt::join(row, " "));
  return text;
}

Weights parse_weights(std::string_view text) {
  constexpr auto kLargest = static_cast<std::int16_t>(kLargestWeight * kWeightScale + 1);
  Weights weights(kWeightRows);
  for (auto& row : weights) {
    for (std::int16_t& weight : row) {
      const std::string_view word = take_word(text);
      const auto number = parse_number<std::int16_t>(word, -kLargest, kLargest);
      if (!number) throw std::invalid_argument(fmt::format("{} is not a weight", quote(word)));
      weight = *number;
    }
  }
  if (!trim(text).empty()) throw std::invalid_argument("there are more weights than the network has");
  return weights;
}

}  // namespace hnefatafl::engine
