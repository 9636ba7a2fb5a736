// The state of a fold as bytes, member by member. Equal states give equal bytes, so they can be compared as such.

#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <ranges>
#include <vector>

#include "engine/rules/fen.h"
#include "events/formats/bytes.h"
#include "events/support/members.h"

namespace hnefatafl::events {

template <class Type>
concept Scalar = std::is_integral_v<Type> || std::is_enum_v<Type>;

/// A class with private members lists them itself.
template <class Type>
void with_packed_members(Type& value, auto visit) {
  if constexpr (std::is_aggregate_v<Type>) {
    with_members(value, visit);
  } else {
    Type::with_members(value, visit);
  }
}

class Packer {
 public:
  explicit Packer(std::string& bytes) : bytes_(bytes) {}

  void put(const std::string& text) { bytes_.put_text(text); }
  void put(const engine::Position& position) { put(std::pair(to_fen(position), position.variant)); }
  void put(double number) { put(std::bit_cast<std::uint64_t>(number)); }
  void put(Millis span) { put(span.count()); }
  void put(Instant time) { put(time.time_since_epoch()); }

  template <class First, class Second>
  void put(const std::pair<First, Second>& pair) {
    put(pair.first);
    put(pair.second);
  }

  template <class Type>
  void put(const Type& value) {
    if constexpr (Scalar<Type>) {
      put_number(static_cast<std::uint64_t>(value));
    } else if constexpr (requires { *value; }) {
      put(static_cast<bool>(value));
      if (value) put(*value);
    } else if constexpr (requires { typename Type::hasher; }) {
      put_in_order(value);
    } else if constexpr (std::ranges::range<Type>) {
      put(value.size());
      for (const auto& item : value) put(item);
    } else {
      with_packed_members(value, [this](const auto&... members) { (this->put(members), ...); });
    }
  }

 private:
  // A snapshot has hundreds of members, and a copy of this loop for each would be slow to compile.
  [[gnu::noinline]] void put_number(std::uint64_t number) { bytes_.put(number); }

  /// The order of a hash table depends on its past.
  void put_in_order(const auto& table) {
    std::vector<std::string> items;
    items.reserve(table.size());
    for (const auto& item : table) Packer(items.emplace_back()).put(item);
    std::ranges::sort(items);
    put(items.size());
    for (const std::string& item : items) bytes_.put_raw(item);
  }

  ByteWriter bytes_;
};

/// Fills in values that are newly made. Throws `BadRecord`.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : bytes_(bytes) {}

  template <class Type>
  Type next() {
    Type value{};
    take(value);
    return value;
  }

 private:
  static constexpr std::string_view kName = "snapshot";

  [[gnu::noinline]] std::uint64_t take_number() { return bytes_.take(kName); }

  [[gnu::noinline]] void take(std::string& text) { text = bytes_.take_text(kName); }
  void take(engine::Position& position) {
    position = engine::parse_stored_fen(bytes_.take_text(kName));
    take(position.variant);
  }
  void take(double& number) { number = std::bit_cast<double>(take_number()); }
  void take(Millis& span) { span = Millis{next<Millis::rep>()}; }
  void take(Instant& time) { time = Instant{next<Millis>()}; }

  template <class Type>
  void take(std::optional<Type>& value) {
    if (next<bool>()) value = next<Type>();
  }

  template <class Type>
  void take(std::shared_ptr<const Type>& value) {
    if (next<bool>()) value = std::make_shared<const Type>(next<Type>());
  }

  template <class First, class Second>
  void take(std::pair<First, Second>& pair) {
    take(pair.first);
    take(pair.second);
  }

  template <class Type, std::size_t Size>
  void take(std::array<Type, Size>& items) {
    if (next<std::size_t>() != Size) ByteReader::refuse(kName);
    for (Type& item : items) take(item);
  }

  template <class Type>
  void take(Type& value) {
    if constexpr (Scalar<Type>) {
      value = static_cast<Type>(take_number());
    } else if constexpr (requires { typename Type::mapped_type; }) {
      take_items<std::pair<typename Type::key_type, typename Type::mapped_type>>(value);
    } else if constexpr (std::ranges::range<Type>) {
      take_items<typename Type::value_type>(value);
    } else {
      with_packed_members(value, [this](auto&... members) { (this->take(members), ...); });
    }
  }

  template <class Item>
  void take_items(auto& items) {
    for (auto left = bytes_.take(kName, bytes_.rest().size()); left > 0; --left) {
      if constexpr (requires { items.emplace_back(); }) {
        take(items.emplace_back());
      } else {
        items.emplace_hint(items.end(), next<Item>());
      }
    }
  }

  ByteReader bytes_;
};

}  // namespace hnefatafl::events
