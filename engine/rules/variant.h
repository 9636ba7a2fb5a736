#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace hnefatafl::engine {

/// A set of rules. Logs store both its value and its name, so neither ever changes.
enum class Variant : std::uint8_t { hnefatafl };

inline constexpr std::array<std::string_view, 1> kVariantNames{"hnefatafl"};

}  // namespace hnefatafl::engine
