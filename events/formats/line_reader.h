#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace hnefatafl::events {

/// The lines of a text file in UTF-8 or UTF-16, with LF, CRLF or CR after each but perhaps the last. Faults are thrown
/// as `BadRecord`.
class LineReader {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{1} << 20;

  /// "-" is standard input.
  explicit LineReader(const std::string& path);
  LineReader(LineReader&& other) noexcept;
  ~LineReader();

  /// Whether the file begins with these bytes. Only for use before the first line.
  bool starts_with(std::string_view bytes) const;

  /// The next line that is not blank, trimmed and in UTF-8. It lasts until the next call.
  std::optional<std::string_view> next();

  /// The last line given, with the white space at its ends.
  std::string_view untrimmed() const { return line_; }

  /// Makes `next` give the same line again.
  void put_back() { repeat_ = true; }

  /// The last line given, from 1.
  std::size_t number() const { return number_; }

 private:
  struct Input;

  bool read_line();

  std::unique_ptr<Input> input_;
  std::string line_;
  std::size_t lines_read_ = 0;
  std::size_t number_ = 0;
  bool after_cr_ = false;
  bool repeat_ = false;
};

}  // namespace hnefatafl::events
