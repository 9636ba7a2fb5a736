#include "events/formats/line_reader.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "engine/util/ascii.h"
#include "events/support/bad_record.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

constexpr std::size_t kBlockSize = std::size_t{1} << 16;

int leave_open(std::FILE* /*file*/) { return 0; }

BadRecord system_fault() { return BadRecord("{}", std::generic_category().message(errno)); }

bool is_high_surrogate(char16_t unit) { return (unit & 0xFC00U) == 0xD800U; }
bool is_low_surrogate(char16_t unit) { return (unit & 0xFC00U) == 0xDC00U; }

/// Half of a pair comes out as bytes that `is_utf8` refuses.
void append_utf16(std::string& text, char16_t unit, std::optional<char16_t> low) {
  const bool is_pair = low && is_low_surrogate(*low);
  const int code_point = is_pair ? 0x10000 + ((unit & 0x3FF) << 10) + (*low & 0x3FF) : unit;
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code_point, bytes.data()));
}

}  // namespace

LineReader::LineReader(const std::string& path)
    : file_(path == "-" ? stdin : std::fopen(path.c_str(), "rbe"), path == "-" ? leave_open : std::fclose),
      block_(kBlockSize) {
  if (!file_) throw system_fault();
  refill();
  if (starts_with("\xFF\xFE")) encoding_ = Encoding::utf16_little;
  if (starts_with("\xFE\xFF")) encoding_ = Encoding::utf16_big;
}

std::optional<std::string_view> LineReader::next() {
  if (std::exchange(repeat_, false)) return engine::trim(line_);
  const std::size_t last_given = number_;
  while (number_ = ++lines_read_, read_line()) {
    if (!is_utf8(line_)) throw BadRecord("the text is not UTF-8; save the file as UTF-8");
    if (const std::string_view line = engine::trim(line_); !line.empty()) return line;
  }
  number_ = last_given;
  return std::nullopt;
}

bool LineReader::read_line() {
  line_.clear();
  while (const auto unit = next_unit()) {
    if (std::exchange(after_cr_, *unit == '\r') && *unit == '\n') continue;
    if (*unit == '\r' || *unit == '\n') return true;
    if (line_.size() >= kLongestLine) throw BadRecord("the line is longer than {} bytes", kLongestLine);
    if (encoding_ == Encoding::utf8) {
      line_.push_back(static_cast<char>(*unit));
      take_rest_of_line_in_block();
    } else {
      append_utf16(line_, *unit, is_high_surrogate(*unit) ? next_unit() : std::nullopt);
    }
  }
  return !line_.empty();
}

void LineReader::take_rest_of_line_in_block() {
  std::string_view rest(block_.data() + used_, std::min(size_ - used_, kLongestLine - line_.size()));
  rest = rest.substr(0, rest.find('\n'));
  rest = rest.substr(0, rest.find('\r'));
  line_ += rest;
  used_ += rest.size();
}

std::optional<char16_t> LineReader::next_unit() {
  const auto first = next_byte();
  if (!first || encoding_ == Encoding::utf8) return first;
  const auto second = next_byte();
  if (!second) throw BadRecord("the file ends in the middle of a character");
  return static_cast<char16_t>(encoding_ == Encoding::utf16_big ? *first << 8 | *second : *second << 8 | *first);
}

std::optional<unsigned char> LineReader::next_byte() {
  if (used_ == size_) refill();
  if (used_ == size_) return std::nullopt;
  return static_cast<unsigned char>(block_[used_++]);
}

void LineReader::refill() {
  used_ = 0;
  size_ = std::feof(file_.get()) != 0 ? 0 : std::fread(block_.data(), 1, block_.size(), file_.get());
  if (std::ferror(file_.get()) != 0) throw system_fault();
}

}  // namespace hnefatafl::events
