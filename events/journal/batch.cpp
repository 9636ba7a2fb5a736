#include "events/journal/batch.h"

#include <zlib.h>

#include <limits>

#include "engine/rules/fen.h"
#include "engine/util/ascii.h"
#include "events/log/event_store.h"
#include "events/support/bad_record.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

using Name = std::string_view;

constexpr std::uint64_t kLowBits = 0x7F;
constexpr std::uint64_t kMoreFollows = 0x80;
constexpr std::uint64_t kLargestCount = std::numeric_limits<std::uint32_t>::max();

/// A batch begins with this plus its version. One of version 1 has no mark, and begins with its first event's type.
constexpr std::uint64_t kVersionMark = 64;

class Encoder {
 public:
  explicit Encoder(std::string& bytes) : bytes_(bytes) {}

  /// Unsigned LEB128, since most numbers are small.
  void put(std::uint64_t number) {
    for (; number > kLowBits; number >>= 7U) bytes_.push_back(static_cast<char>((number & kLowBits) | kMoreFollows));
    bytes_.push_back(static_cast<char>(number));
  }

  /// Zigzag encoding, so that a small negative number is short too.
  void put_signed(std::int64_t number) { put(static_cast<std::uint64_t>(number < 0 ? -2 * number - 1 : 2 * number)); }

  void own_id(Name name, PlayerId player) { (*this)(name, player); }
  void operator()(Name, int number) { put_signed(number); }
  void operator()(Name name, double number) { (*this)(name, fmt::format("{}", number)); }
  void operator()(Name, Millis span) { put(static_cast<std::uint64_t>(span.count())); }
  void operator()(Name name, const engine::Position& position) { (*this)(name, to_fen(position)); }
  void operator()(Name, engine::Captures captures, engine::Move) { put(captures.directions); }

  void operator()(Name, engine::Move move) {
    put(static_cast<std::uint64_t>(move.from.index()));
    put(static_cast<std::uint64_t>(move.to.index()));
  }

  void operator()(Name, const std::string& text) {
    put(text.size());
    bytes_ += text;
  }

  /// Ids, counts, flags and enums.
  template <class Value>
  void operator()(Name, Value value) {
    put(static_cast<std::uint64_t>(value));
  }

  template <class Value>
  void operator()(Name name, const std::optional<Value>& value) {
    group(name, value, [&](const Value& given) { (*this)(name, given); });
  }

  template <class Value>
  void operator()(Name name, const std::vector<Value>& values) {
    put(values.size());
    for (const Value& value : values) (*this)(name, value);
  }

  template <std::size_t Size>
  void operator()(Name, const std::array<std::uint32_t, Size>& counts) {
    for (const std::uint32_t count : counts) put(count);
  }

  template <class... Types>
  void operator()(Name, const std::variant<Types...>& value) {
    put(value.index());
    write_alternative(value, *this);
  }

  void group(Name, const auto& value, auto each) {
    put(value ? 1 : 0);
    if (value) each(*value);
  }

 private:
  std::string& bytes_;
};

class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {
    if (!is_done() && static_cast<unsigned char>(rest_.front()) > kVersionMark)
      version_ = static_cast<int>(take("version", kVersionMark + kFormatVersion) - kVersionMark);
  }

  bool is_done() const { return rest_.empty(); }
  bool predates(int version, Name /*key*/) const { return version_ < version; }

  std::uint64_t take(Name name, std::uint64_t highest) {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 63 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      number |= (byte & kLowBits) << shift;
      if (number > highest) break;
      if (byte < kMoreFollows) return number;
    }
    throw unreadable(name);
  }

  std::int64_t take_signed(Name name, std::int64_t largest) {
    const auto number = static_cast<std::int64_t>(take(name, 2 * static_cast<std::uint64_t>(largest)));
    return number % 2 == 0 ? number / 2 : -(number + 1) / 2;
  }

  void own_id(Name name, PlayerId& player) { (*this)(name, player); }
  void operator()(Name name, bool& flag) { flag = take(name, 1) == 1; }
  void operator()(Name name, int& number) { number = static_cast<int>(take_signed(name, kLargestStoredInt)); }
  void operator()(Name name, std::uint64_t& count) { count = take(name, kLargestStoredLong); }
  void operator()(Name name, Millis& span) { span = Millis{take(name, kLongestSpan.count())}; }

  void operator()(Name name, engine::Move& move) {
    move.from = engine::Square(static_cast<int>(take(name, engine::kSquareCount - 1)));
    move.to = engine::Square(static_cast<int>(take(name, engine::kSquareCount - 1)));
  }

  void operator()(Name name, engine::Captures& captures, engine::Move move) {
    captures.directions = static_cast<std::uint8_t>(take(name, (1U << engine::kDirections.size()) - 1));
    for (const engine::Direction direction : engine::kDirections) {
      if (captures.contains(direction) && !move.to.has_neighbour(direction)) throw unreadable(name);
    }
  }

  void operator()(Name name, std::string& text) {
    const std::size_t size = take(name, kLargestCount);
    text = rest_.substr(0, size);
    if (text.size() < size || !is_utf8(text)) throw unreadable(name);
    rest_.remove_prefix(size);
  }

  void operator()(Name name, engine::Position& position) {
    std::string fen;
    (*this)(name, fen);
    try {
      position = fen == engine::kStartFen ? engine::start_position() : engine::parse_stored_fen(fen);
    } catch (const engine::FenError&) {
      throw unreadable(name);
    }
  }

  void operator()(Name name, double& number) {
    std::string text;
    (*this)(name, text);
    const auto parsed =
        engine::parse_number(text, std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
    if (!parsed) throw unreadable(name);
    number = *parsed;
  }

  /// Ids, counts and enums.
  template <class Value>
  void operator()(Name name, Value& value) {
    if constexpr (NamedEnum<Value>) {
      value = static_cast<Value>(take(name, names_of(value).size() - 1));
    } else {
      value = static_cast<Value>(take(name, kLargestCount));
    }
  }

  template <class Value>
  void operator()(Name name, std::optional<Value>& value) {
    group(name, value, [&](Value& given) { (*this)(name, given); });
  }

  template <class Value>
  void operator()(Name name, std::vector<Value>& values) {
    for (auto left = take(name, rest_.size()); left > 0; --left) (*this)(name, values.emplace_back());
  }

  template <std::size_t Size>
  void operator()(Name name, std::array<std::uint32_t, Size>& counts) {
    for (std::uint32_t& count : counts) (*this)(name, count);
  }

  template <class... Types>
  void operator()(Name name, std::variant<Types...>& value) {
    read_alternative(take(name, sizeof...(Types) - 1), value, *this);
  }

  void group(Name name, auto& value, auto each) {
    if (take(name, 1) == 1) each(value.emplace());
  }

 private:
  static BadRecord unreadable(Name name) { return BadRecord("an event's {} cannot be read", name); }

  std::string_view rest_;
  int version_ = 1;
};

}  // namespace

void BatchWriter::add(const Recorded& recorded) {
  Encoder encoder(bytes_);
  if (bytes_.empty()) encoder.put(kVersionMark + kFormatVersion);
  encoder.put(recorded.event.index());
  // Delta encoding: events are close in time, so the difference takes a byte or two.
  encoder.put_signed((recorded.time - std::exchange(last_time_, recorded.time)).count());
  write_alternative(recorded.event, encoder);
}

Seq read_batch(std::string_view bytes, Seq first, const EventVisitor& visit) {
  Recorded recorded{.seq = first - 1, .time = {}, .event = {}};
  for (Decoder decoder(bytes); !decoder.is_done();) {
    ++recorded.seq;
    const std::size_t type = decoder.take("type", std::variant_size_v<Event> - 1);
    recorded.time += Millis{decoder.take_signed("time", EventStore::kLatestTime.time_since_epoch().count())};
    read_alternative(type, recorded.event, decoder);
    visit(recorded);
  }
  return recorded.seq;
}

std::int64_t checksum(std::uint64_t key, std::string_view bytes) {
  return static_cast<std::int64_t>(
      crc32_z(key & kLargestCount, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace hnefatafl::events
