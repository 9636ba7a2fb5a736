// The lines that an engine is sent.

#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

#include "engine/rules/line.h"
#include "engine/search/go_limits.h"
#include "engine/search/level.h"

namespace hnefatafl::engine::uci {

class BadLine : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

enum class Option : std::uint8_t { hash, threads, move_overhead, level, seed, multi_pv, variant };

inline constexpr std::string_view kVariantOption = "UCI_Variant";

struct OptionRange {
  std::string_view name;
  int initial;
  int lowest;
  int highest;
  std::span<const std::string_view> choices{};  ///< With any, it is a combo, whose value is a place among these.
};

/// In the order of `Option`.
inline constexpr std::array<OptionRange, 7> kOptions{{
    {"Hash", 16, 1, 4096},
    {"Threads", 1, 1, 256},
    {"Move Overhead", 10, 0, 5000},
    {"Level", 0, 0, kLevels},
    {"Seed", 0, 0, std::numeric_limits<int>::max()},
    {"MultiPV", 1, 1, 256},
    {kVariantOption, static_cast<int>(kDefaultVariant), 0, 0, kVariantNames},
}};

struct SetOption {
  Option option;
  int value;
};

struct Go {
  GoLimits go_limits;
  bool is_infinite = false;  ///< The move is held back until `stop`.
  std::optional<int> mate{};
  std::vector<Move> only{};
};

/// The commands that are one word, and those that call for nothing.
enum class Word : std::uint8_t { uci, isready, ucinewgame, stop, quit, nothing };

/// A `Line` is what `position` sets.
using Command = std::variant<Word, SetOption, Line, Go>;

/// Ignores letter case, extra white space and unknown words. A position is read as one of `variant`. Throws `BadLine`.
Command parse_command(std::string_view line, Variant variant = kDefaultVariant);

// These end with a line feed.
std::string position_command(const Line& game);
std::string go_command(const GoLimits& go_limits);

}  // namespace hnefatafl::engine::uci
