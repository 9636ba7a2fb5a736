#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hnefatafl::events {

/// The lines of a text file, however it was saved: UTF-8 with or without a byte-order mark or UTF-16 with one, and with
/// LF, CRLF or CR after each line but perhaps the last. Faults are thrown as `BadRecord`.
class LineReader {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{1} << 20;

  /// "-" is standard input.
  explicit LineReader(const std::string& path);

  /// Whether the file begins with these bytes. Only for use before the first line.
  bool starts_with(std::string_view bytes) const { return std::string_view(block_.data(), size_).starts_with(bytes); }

  /// The next line that is not blank, trimmed and in UTF-8. It lasts until the next call.
  std::optional<std::string_view> next();

  /// Makes `next` give the same line again.
  void put_back() { repeat_ = true; }

  /// The last line given, from 1.
  std::size_t number() const { return number_; }

 private:
  enum class Encoding { utf8, utf16_little, utf16_big };

  bool read_line();
  void take_rest_of_line_in_block();
  std::optional<char16_t> next_unit();
  std::optional<unsigned char> next_byte();
  void refill();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::vector<char> block_;
  std::size_t size_ = 0;
  std::size_t used_ = 0;
  Encoding encoding_ = Encoding::utf8;
  std::string line_;
  std::size_t lines_read_ = 0;
  std::size_t number_ = 0;
  bool after_cr_ = false;
  bool repeat_ = false;
};

}  // namespace hnefatafl::events
