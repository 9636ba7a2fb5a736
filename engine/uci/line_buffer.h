#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace hnefatafl::engine::uci {

inline constexpr std::size_t kLongestLine = std::size_t{1} << 16;

/// Cuts bytes that come in any pieces into lines, which may end with LF, CRLF or CR.
class LineBuffer {
 public:
  /// Take all the lines before adding more, and the buffer stays small.
  void add(std::string_view bytes);

  /// The next line that is not empty. One that is too long is cut to one byte more than `kLongestLine`.
  std::optional<std::string> take_line();

 private:
  std::string bytes_;
  std::size_t taken_ = 0;
};

}  // namespace hnefatafl::engine::uci
