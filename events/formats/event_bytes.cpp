#include "events/formats/event_bytes.h"

#include <limits>

#include "engine/rules/fen.h"
#include "engine/util/ascii.h"
#include "events/log/event_store.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

using Name = std::string_view;

constexpr std::uint64_t kLargestCount = std::numeric_limits<std::uint32_t>::max();

class Encoder {
 public:
  explicit Encoder(ByteWriter& bytes) : bytes_(bytes) {}

  void own_id(Name name, PlayerId player) { (*this)(name, player); }
  void operator()(Name, int number) { bytes_.put_signed(number); }
  void operator()(Name name, double number) { (*this)(name, fmt::format("{}", number)); }
  void operator()(Name, Millis span) { put(static_cast<std::uint64_t>(span.count())); }
  void operator()(Name name, Instant time) { (*this)(name, time.time_since_epoch()); }
  void operator()(Name name, const engine::Position& position) { (*this)(name, to_fen(position)); }
  void operator()(Name, engine::Captures captures, engine::Move) { put(captures.directions); }

  void operator()(Name, engine::Move move) {
    put(static_cast<std::uint64_t>(move.from.index()));
    put(static_cast<std::uint64_t>(move.to.index()));
  }

  void operator()(Name, const std::string& text) { bytes_.put_text(text); }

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
  void put(std::uint64_t number) { bytes_.put(number); }

  ByteWriter& bytes_;
};

class Decoder {
 public:
  Decoder(ByteReader& bytes, int version) : bytes_(bytes), version_(version) {}

  bool predates(int version, Name /*key*/) const { return version_ < version; }

  void own_id(Name name, PlayerId& player) { (*this)(name, player); }
  void operator()(Name name, bool& flag) { flag = take(name, 1) == 1; }
  void operator()(Name name, int& number) { number = static_cast<int>(bytes_.take_signed(name, kLargestStoredInt)); }
  void operator()(Name name, std::uint64_t& count) { count = take(name, kLargestStoredLong); }
  void operator()(Name name, Millis& span) { span = Millis{take(name, kLongestSpan.count())}; }

  void operator()(Name name, Instant& time) {
    time = Instant{Millis{take(name, EventStore::kLatestTime.time_since_epoch().count())}};
  }

  void operator()(Name name, engine::Move& move) {
    move.from = engine::Square(static_cast<int>(take(name, engine::kSquareCount - 1)));
    move.to = engine::Square(static_cast<int>(take(name, engine::kSquareCount - 1)));
  }

  void operator()(Name name, engine::Captures& captures, engine::Move move) {
    captures.directions = static_cast<std::uint8_t>(take(name, (1U << engine::kDirections.size()) - 1));
    for (const engine::Direction direction : engine::kDirections) {
      if (captures.contains(direction) && !move.to.has_neighbour(direction)) ByteReader::refuse(name);
    }
  }

  void operator()(Name name, std::string& text) {
    text = bytes_.take_text(name);
    if (!is_utf8(text)) ByteReader::refuse(name);
  }

  void operator()(Name name, engine::Position& position) {
    std::string fen;
    (*this)(name, fen);
    try {
      position = fen == engine::kStartFen ? engine::start_position() : engine::parse_stored_fen(fen);
    } catch (const engine::FenError&) {
      ByteReader::refuse(name);
    }
  }

  void operator()(Name name, double& number) {
    std::string text;
    (*this)(name, text);
    const auto parsed =
        engine::parse_number(text, std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
    if (!parsed) ByteReader::refuse(name);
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
    for (auto left = take(name, bytes_.rest().size()); left > 0; --left) (*this)(name, values.emplace_back());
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
  std::uint64_t take(Name name, std::uint64_t highest) { return bytes_.take(name, highest); }

  ByteReader& bytes_;
  int version_;
};

}  // namespace

void put_event(ByteWriter& bytes, const Recorded& recorded, Instant previous) {
  bytes.put(recorded.event.index());
  // Delta encoding: events are close in time, so the difference takes a byte or two.
  bytes.put_signed((recorded.time - previous).count());
  Encoder encoder(bytes);
  write_alternative(recorded.event, encoder);
}

void take_event(ByteReader& bytes, int version, Recorded& recorded) {
  const std::size_t type = bytes.take("type", std::variant_size_v<Event> - 1);
  recorded.time += Millis{bytes.take_signed("time", EventStore::kLatestTime.time_since_epoch().count())};
  Decoder decoder(bytes, version);
  read_alternative(type, recorded.event, decoder);
}

}  // namespace hnefatafl::events
