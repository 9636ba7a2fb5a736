#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <tuple>
#include <variant>
#include <vector>

#include "events/event.h"

namespace hnefatafl::events {

/// Events in order, packed: a move takes 16 bytes, and any other event 16 more than its own size. Those others are
/// kept out of line, on a shelf: one deque for each type.
class EventStore {
 public:
  /// The last time that an event can have, in the year 2527.
  static constexpr Instant kLatestTime{Millis{(std::int64_t{1} << 44) - 1}};

  Seq size() const { return size_; }
  void push_back(const Event& event, Instant time);
  void pop_back();

  /// These require `1 <= seq <= size()`.
  Recorded at(Seq seq) const;
  std::size_t type_at(Seq seq) const {
    assert(seq >= 1 && seq <= size_);
    return slot_at(seq).type;
  }

 private:
  struct Slot {
    std::uint64_t time : 44;  ///< Milliseconds since 1970.
    std::uint64_t type : 6;
    std::uint64_t from : 7;
    std::uint64_t to : 7;
    std::uint32_t reference;     ///< A packed move's game, or any other event's place on its shelf.
    std::uint32_t elapsed : 28;  ///< `kShelved`, unless this is a packed move.
    std::uint32_t captures : 4;
  };
  static_assert(sizeof(Slot) == 16);

  /// A move that took this many milliseconds or more, some 74 hours, is shelved like any other event.
  static constexpr std::uint32_t kShelved = (1U << 28U) - 1;

  /// Slots are allocated in blocks of this many. A deque's are so small that their overhead would add a byte to each
  /// move.
  static constexpr std::size_t kBlockSize = 4096;
  using Block = std::array<Slot, kBlockSize>;

  template <class... Types>
  static std::tuple<std::deque<Types>...> shelves_for(const std::variant<Types...>&);

  template <std::size_t Type = 0>
  Event from_shelf(Slot slot) const;

  Slot slot_at(Seq seq) const { return (*blocks_[(seq - 1) / kBlockSize])[(seq - 1) % kBlockSize]; }

  std::vector<std::unique_ptr<Block>> blocks_;
  Seq size_ = 0;
  decltype(shelves_for(Event{})) shelves_;
};

}  // namespace hnefatafl::events
