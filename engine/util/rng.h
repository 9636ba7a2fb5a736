#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>

#include "engine/util/hash.h"

namespace hnefatafl::engine {

/// SplitMix64. Unlike the standard distributions, it gives the same numbers with every library.
class Rng {
 public:
  explicit constexpr Rng(std::uint64_t seed) : state_(mix(seed)) {}

  constexpr std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15); }
  constexpr std::size_t below(std::size_t count) { return bits() % count; }
  constexpr bool one_in(std::size_t count) { return below(count) == 0; }

  /// Requires something to pick.
  template <class Choices>
  constexpr auto pick(const Choices& choices) {
    assert(!choices.empty());
    return choices[below(choices.size())];
  }

 private:
  std::uint64_t state_;
};

}  // namespace hnefatafl::engine
