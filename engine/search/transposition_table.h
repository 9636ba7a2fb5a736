#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/eval/score.h"
#include "engine/rules/move.h"

namespace hnefatafl::engine {

enum class Bound : std::uint8_t { lower = 1, upper = 2, exact = 3 };

/// Eight bytes, so that one atomic word holds it.
struct TtEntry {
  Move move;
  std::int16_t score = 0;  ///< A mate is counted from this position, not from the root.
  std::uint8_t depth = 0;
  Bound bound = Bound::exact;
  /// The score holds only for this count of plies since a capture. The move is worth trying at any.
  std::uint8_t quiet_plies = 0;
  std::uint8_t generation = 0;

  bool cuts_off(Score value, Score alpha, Score beta) const {
    return bound == Bound::exact || (bound == Bound::lower ? value >= beta : value <= alpha);
  }
};

/// One entry to a slot, shared by the threads without locks.
class TranspositionTable {
 public:
  explicit TranspositionTable(std::size_t bytes) : slots_(std::max<std::size_t>(1, bytes / sizeof(Slot))) {}

  void clear() {
    for (Slot& slot : slots_) slot.write(0, 0);
    generation_ = 0;
  }

  /// Ageing: entries of earlier generations are always replaced.
  void new_search() { ++generation_; }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&slots_[index_of(key)]); }

  std::optional<TtEntry> probe(std::uint64_t key) const {
    const Slot& slot = slots_[index_of(key)];
    const std::uint64_t data = slot.data.load(std::memory_order_relaxed);
    if ((slot.key_xor_data.load(std::memory_order_relaxed) ^ data) != key) return std::nullopt;
    return std::bit_cast<TtEntry>(data);
  }

  /// Depth-preferred replacement: a bound does not evict a much deeper entry of this generation.
  void store(std::uint64_t key, TtEntry entry) {
    constexpr int kReplaceDepthMargin = 3;
    Slot& slot = slots_[index_of(key)];
    const auto old = std::bit_cast<TtEntry>(slot.data.load(std::memory_order_relaxed));
    if (old.generation == generation_ && old.depth > entry.depth + kReplaceDepthMargin && entry.bound != Bound::exact)
      return;
    entry.generation = generation_;
    slot.write(key, std::bit_cast<std::uint64_t>(entry));
  }

 private:
  /// Lockless XOR hashing: a slot that two threads have each half written matches no key.
  struct Slot {
    std::atomic<std::uint64_t> key_xor_data;
    std::atomic<std::uint64_t> data;

    void write(std::uint64_t key, std::uint64_t bits) {
      key_xor_data.store(key ^ bits, std::memory_order_relaxed);
      data.store(bits, std::memory_order_relaxed);
    }
  };

  /// Multiply-shift range reduction: any table size, without a division.
  std::size_t index_of(std::uint64_t key) const { return (key >> 32) * slots_.size() >> 32; }

  std::vector<Slot> slots_;
  std::uint8_t generation_ = 0;
};

}  // namespace hnefatafl::engine
