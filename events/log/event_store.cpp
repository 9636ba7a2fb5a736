#include "events/log/event_store.h"

#include <algorithm>
#include <cassert>

namespace hnefatafl::events {
namespace {

template <int Width>
constexpr std::uint64_t kMask = (std::uint64_t{1} << Width) - 1;

}  // namespace

EventStore::EventStore(Seq base) : base_(base), last_(base), first_block_(base / kBlockSize) {}

EventStore::~EventStore() = default;

template <std::size_t Type>
auto EventStore::with_shelf(auto& shelves, Slot slot, auto use) {
  if constexpr (Type + 1 < std::variant_size_v<Event>) {
    return slot.type == Type ? use(std::get<Type>(shelves)) : with_shelf<Type + 1>(shelves, slot, use);
  } else {
    return use(std::get<Type>(shelves));
  }
}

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
          auto& shelf = std::get<Shelf<Type>>(shelves_);
          slot.reference = shelf.first + static_cast<std::uint32_t>(shelf.events.size());
          shelf.events.push_back(typed);
        },
        event);
  }
  if (last_ / kBlockSize == first_block_ + blocks_.size()) blocks_.push_back(std::make_unique<Block>());
  slot_at(++last_) = slot;
}

void EventStore::pop_back() {
  const Slot slot = slot_at(last_);
  if (slot.elapsed == kShelved) with_shelf(shelves_, slot, [](auto& shelf) { shelf.events.pop_back(); });
  --last_;
}

void EventStore::drop_up_to(Seq seq) {
  for (; base_ < seq; ++base_) {
    const Slot slot = slot_at(base_ + 1);
    if (slot.elapsed != kShelved) continue;
    with_shelf(shelves_, slot, [](auto& shelf) {
      shelf.events.pop_front();
      ++shelf.first;
    });
  }
  const Seq freed = base_ / kBlockSize - first_block_;
  blocks_.erase(blocks_.begin(), blocks_.begin() + static_cast<std::ptrdiff_t>(freed));
  first_block_ += freed;
}

Recorded EventStore::at(Seq seq) const {
  const Slot slot = slot_at(seq);
  const Instant time{Millis{static_cast<Millis::rep>(slot.time)}};
  if (slot.elapsed == kShelved) {
    const auto take = [slot](const auto& shelf) -> Event { return shelf.events[slot.reference - shelf.first]; };
    return {seq, time, with_shelf(shelves_, slot, take)};
  }
  const engine::Move move{engine::Square(static_cast<int>(slot.from)), engine::Square(static_cast<int>(slot.to))};
  const engine::Captures captures{static_cast<std::uint8_t>(slot.captures)};
  return {seq, time, MovePlayed{GameId{slot.reference}, move, captures, Millis{slot.elapsed}}};
}

}  // namespace hnefatafl::events
