#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <tuple>
#include <variant>

#include "events/event.h"

namespace hnefatafl::events {

/// Events in order, packed: a move takes 16 bytes, and any other event 16 more than its own size.
class EventStore {
 public:
  /// The longest thinking time that a stored move can hold, about 74 hours. A longer one is cut to it.
  static constexpr Millis kLongestElapsed{(1 << 28) - 1};

  Seq size() const { return slots_.size(); }
  void push_back(const Event& event, Instant time);

  /// Both require `1 <= seq <= size()`.
  Recorded at(Seq seq) const;
  std::size_t type_at(Seq seq) const { return slots_[seq - 1].type; }

 private:
  struct Slot {
    std::uint64_t time : 44;  ///< Milliseconds since 1970, which lasts until 2527.
    std::uint64_t type : 6;
    std::uint64_t from : 7;
    std::uint64_t to : 7;
    std::uint32_t reference;  ///< A move's game, or any other event's place on its shelf.
    std::uint32_t elapsed : 28;
    std::uint32_t captures : 4;
  };
  static_assert(sizeof(Slot) == 16);

  template <class... Types>
  static std::tuple<std::deque<Types>...> shelves_for(const std::variant<Types...>&);

  template <std::size_t Type = 0>
  Event from_shelf(Slot slot) const;

  std::deque<Slot> slots_;
  decltype(shelves_for(Event{})) shelves_;
};

}  // namespace hnefatafl::events
