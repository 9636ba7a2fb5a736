#pragma once

#include <cstdint>
#include <string_view>

namespace hnefatafl::engine {

/// SplitMix64's finaliser: a bijection that spreads each bit of a number over all the others.
constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

/// The same on every machine and in every version, since files and logs keep it. `before` chains several texts.
constexpr std::uint64_t hash_of(std::string_view text, std::uint64_t before = 0) {
  for (const char c : text) before = mix(before + static_cast<unsigned char>(c));
  return mix(before + text.size());
}

}  // namespace hnefatafl::engine
