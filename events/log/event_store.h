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

/// Consecutive events, packed: a move takes 16 bytes, and any other event 16 more than its own size. Those others are
/// kept out of line, on a shelf: one deque for each type.
class EventStore {
 public:
  /// The last time that an event can have, in the year 2527.
  static constexpr Instant kLatestTime{Millis{(std::int64_t{1} << 44) - 1}};

  /// It is to hold the events after `base`.
  explicit EventStore(Seq base = 0);
  ~EventStore();
  EventStore(const EventStore&) = delete;
  EventStore& operator=(const EventStore&) = delete;

  Seq base() const { return base_; }
  Seq last() const { return last_; }
  void push_back(const Event& event, Instant time);
  void pop_back();

  /// Frees the events up to `seq`, which becomes the base.
  void drop_up_to(Seq seq);

  /// These require `base() < seq <= last()`.
  Recorded at(Seq seq) const;
  void prefetch(Seq seq) const { __builtin_prefetch(&slot_at(seq)); }
  std::size_t type_at(Seq seq) const { return slot_at(seq).type; }

 private:
  struct Slot {
    std::uint64_t time : 44;  ///< Milliseconds since 1970.
    std::uint64_t type : 6;
    std::uint64_t from : 7;
    std::uint64_t to : 7;
    std::uint32_t reference;     ///< A packed move's game, or any other event's number on its shelf.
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

  /// Its events are numbered modulo 2^32.
  template <class Type>
  struct Shelf {
    // Inlined, each would be compiled again for every shelf before it in the tuple.
    [[gnu::noinline]] Shelf() = default;
    [[gnu::noinline]] ~Shelf() = default;

    std::deque<Type> events;
    std::uint32_t first = 0;
  };

  template <class... Types>
  static std::tuple<Shelf<Types>...> shelves_for(const std::variant<Types...>&);

  /// Gives what `use(shelf)` does, for the shelf of the slot's type.
  template <std::size_t Type = 0>
  static auto with_shelf(auto& shelves, Slot slot, auto use);

  Slot& slot_at(Seq seq) const {
    assert(seq > base_ && seq <= last_);
    return (*blocks_[(seq - 1) / kBlockSize - first_block_])[(seq - 1) % kBlockSize];
  }

  Seq base_;
  Seq last_;
  Seq first_block_;
  std::vector<std::unique_ptr<Block>> blocks_;
  decltype(shelves_for(Event{})) shelves_;
};

}  // namespace hnefatafl::events
