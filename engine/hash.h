#pragma once

#include <cstdint>

namespace hnefatafl::engine {

/// Spreads each bit of a number over all the others, with SplitMix64's constants. No two numbers mix alike.
constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

}  // namespace hnefatafl::engine
