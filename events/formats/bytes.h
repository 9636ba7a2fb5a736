// Numbers and text as compact bytes, for the journal and the index.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "events/support/bad_record.h"

namespace hnefatafl::events {

inline constexpr std::uint64_t kLowBits = 0x7F;
inline constexpr std::uint64_t kMoreFollows = 0x80;

class ByteWriter {
 public:
  explicit ByteWriter(std::string& bytes) : bytes_(bytes) {}

  /// Unsigned LEB128, since most numbers are small.
  void put(std::uint64_t number) {
    for (; number > kLowBits; number >>= 7U) bytes_.push_back(static_cast<char>((number & kLowBits) | kMoreFollows));
    bytes_.push_back(static_cast<char>(number));
  }

  /// Zigzag encoding, so that a small negative number is short too.
  void put_signed(std::int64_t number) { put(static_cast<std::uint64_t>(number < 0 ? -2 * number - 1 : 2 * number)); }

  void put_text(std::string_view text) {
    put(text.size());
    put_raw(text);
  }

  void put_raw(std::string_view bytes) { bytes_ += bytes; }

 private:
  std::string& bytes_;
};

/// Throws a `BadRecord` with the name of a value that is cut off or too large.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }
  bool is_done() const { return rest_.empty(); }

  [[gnu::always_inline]] std::uint64_t take(std::string_view name, std::uint64_t highest = ~std::uint64_t{0}) {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      number |= (byte & kLowBits) << shift;
      if (number > highest) break;
      if (byte < kMoreFollows) return number;
    }
    refuse(name);
  }

  std::int64_t take_signed(std::string_view name, std::int64_t largest) {
    const auto number = static_cast<std::int64_t>(take(name, 2 * static_cast<std::uint64_t>(largest)));
    return number % 2 == 0 ? number / 2 : -(number + 1) / 2;
  }

  std::string_view take_text(std::string_view name) {
    const std::size_t size = take(name);
    if (size > rest_.size()) refuse(name);
    const std::string_view text = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return text;
  }

  [[noreturn]] static void refuse(std::string_view name) { throw BadRecord("an event's {} cannot be read", name); }

 private:
  std::string_view rest_;
};

}  // namespace hnefatafl::events
