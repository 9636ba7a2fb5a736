#include "events/log/event_store.h"

#include <algorithm>
#include <cassert>

namespace hnefatafl::events {
namespace {

template <int Width>
constexpr std::uint64_t kMask = (std::uint64_t{1} << Width) - 1;

}  // namespace

void EventStore::push_back(const Event& event, Instant time) {
  static_assert(std::variant_size_v<Event> <= kMask<6>);
  Slot slot{};
  slot.time = static_cast<std::uint64_t>(time.time_since_epoch().count()) & kMask<44>;
  slot.type = event.index() & kMask<6>;
  if (const auto* played = std::get_if<MovePlayed>(&event); played != nullptr && played->elapsed < Millis{kShelved}) {
    slot.reference = number_of(played->game);
    slot.from = static_cast<std::uint64_t>(played->move.from.index()) & kMask<7>;
    slot.to = static_cast<std::uint64_t>(played->move.to.index()) & kMask<7>;
    slot.elapsed = static_cast<std::uint64_t>(played->elapsed.count()) & kMask<28>;
    slot.captures = played->captures.directions & kMask<4>;
  } else {
    slot.elapsed = kShelved;
    std::visit(
        [&]<class Type>(const Type& typed) {
          auto& shelf = std::get<std::deque<Type>>(shelves_);
          slot.reference = static_cast<std::uint32_t>(shelf.size());
          shelf.push_back(typed);
        },
        event);
  }
  if (size_ == blocks_.size() * kBlockSize) blocks_.push_back(std::make_unique<Block>());
  (*blocks_[size_ / kBlockSize])[size_ % kBlockSize] = slot;
  ++size_;
}

void EventStore::pop_back() {
  assert(size_ > 0);
  if (slot_at(size_).elapsed == kShelved)
    std::visit([this]<class Type>(const Type& /*last*/) { std::get<std::deque<Type>>(shelves_).pop_back(); },
               at(size_).event);
  --size_;
}

template <std::size_t Type>
Event EventStore::from_shelf(Slot slot) const {
  if constexpr (Type + 1 < std::variant_size_v<Event>) {
    if (slot.type != Type) return from_shelf<Type + 1>(slot);
  }
  return std::get<Type>(shelves_)[slot.reference];
}

Recorded EventStore::at(Seq seq) const {
  assert(seq >= 1 && seq <= size_);
  const Slot slot = slot_at(seq);
  const Instant time{Millis{static_cast<Millis::rep>(slot.time)}};
  if (slot.elapsed == kShelved) return {seq, time, from_shelf(slot)};
  const engine::Move move{engine::Square(static_cast<int>(slot.from)), engine::Square(static_cast<int>(slot.to))};
  const engine::Captures captures{static_cast<std::uint8_t>(slot.captures)};
  return {seq, time, MovePlayed{GameId{slot.reference}, move, captures, Millis{slot.elapsed}}};
}

}  // namespace hnefatafl::events
