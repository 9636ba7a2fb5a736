#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace hnefatafl::engine {

enum class Side : std::uint8_t { attackers, defenders };

inline constexpr std::array kSides{Side::attackers, Side::defenders};

constexpr Side opponent_of(Side side) { return side == Side::attackers ? Side::defenders : Side::attackers; }

inline constexpr std::array<std::string_view, 2> kSideNames{"attackers", "defenders"};

constexpr std::string_view name_of(Side side) { return kSideNames.at(static_cast<std::size_t>(side)); }

/// One value for each side.
template <class T>
struct BySide {
  T attackers{};
  T defenders{};

  constexpr T& operator[](Side side) { return side == Side::attackers ? attackers : defenders; }
  constexpr const T& operator[](Side side) const { return side == Side::attackers ? attackers : defenders; }
  bool operator==(const BySide&) const = default;
};

}  // namespace hnefatafl::engine
