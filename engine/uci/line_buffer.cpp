#include "engine/uci/line_buffer.h"

#include <algorithm>
#include <utility>

namespace hnefatafl::engine::uci {

void LineBuffer::add(std::string_view bytes) { bytes_.erase(0, std::exchange(taken_, 0)).append(bytes); }

std::optional<std::string> LineBuffer::take_line() {
  for (std::size_t end = 0; (end = bytes_.find_first_of("\r\n", taken_)) != std::string::npos;) {
    const std::size_t start = std::exchange(taken_, end + 1);
    if (end > start) return bytes_.substr(start, std::min(end - start, kLongestLine + 1));
  }
  bytes_.resize(std::min(bytes_.size(), taken_ + kLongestLine + 1));
  return std::nullopt;
}

}  // namespace hnefatafl::engine::uci
