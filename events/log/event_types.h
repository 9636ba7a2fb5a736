#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>

#include "events/event.h"

namespace hnefatafl::events {

/// The index of an event type in `Event`.
template <class T, std::size_t Index = 0>
constexpr std::size_t type_index() {
  if constexpr (std::is_same_v<T, std::variant_alternative_t<Index, Event>>) {
    return Index;
  } else {
    return type_index<T, Index + 1>();
  }
}

/// A set of event types, so that a reader pays nothing for the rest.
class EventTypes {
 public:
  template <class... Types>
  static constexpr EventTypes of() {
    return EventTypes((bit(type_index<Types>()) | ...));
  }
  template <class... Types>
  static constexpr EventTypes all_but() {
    return EventTypes(~of<Types...>().bits_);
  }

  static constexpr EventTypes none() { return EventTypes(0); }
  static constexpr EventTypes all() { return EventTypes(~std::uint64_t{0}); }

  constexpr void add(std::size_t index) { bits_ |= bit(index); }
  constexpr bool overlaps(EventTypes other) const { return (bits_ & other.bits_) != 0; }
  constexpr bool contains(std::size_t index) const { return (bits_ & bit(index)) != 0; }

 private:
  constexpr explicit EventTypes(std::uint64_t bits) : bits_(bits) {}
  static constexpr std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << index; }

  std::uint64_t bits_;
};

}  // namespace hnefatafl::events
