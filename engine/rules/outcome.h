#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/rules/side.h"

namespace hnefatafl::engine {

enum class Status : std::uint8_t { active, attackers_win, defenders_win, draw };

inline constexpr std::array<std::string_view, 4> kStatusNames{"active", "attackers_win", "defenders_win", "draw"};

enum class EndReason : std::uint8_t {
  king_escaped,
  king_captured,
  no_legal_moves,
  no_capture_limit,
  resignation,
  timeout,
  agreement,  ///< Only in a record of a game that was played elsewhere.
};

inline constexpr std::array<std::string_view, 7> kEndReasonNames{
    "king_escaped", "king_captured", "no_legal_moves", "no_capture_limit", "resignation", "timeout", "agreement"};

constexpr std::string_view name_of(Status status) { return kStatusNames.at(static_cast<std::size_t>(status)); }
constexpr std::string_view name_of(EndReason reason) { return kEndReasonNames.at(static_cast<std::size_t>(reason)); }

constexpr Status win_for(Side side) { return side == Side::attackers ? Status::attackers_win : Status::defenders_win; }
constexpr Status loss_for(Side side) { return win_for(opponent_of(side)); }

struct Outcome {
  Status status = Status::draw;
  EndReason reason = EndReason::no_capture_limit;

  /// Such as "attackers_win by timeout".
  std::string describe() const { return std::string(name_of(status)).append(" by ").append(name_of(reason)); }

  bool operator==(const Outcome&) const = default;
};

}  // namespace hnefatafl::engine
