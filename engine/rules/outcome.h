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
  forfeit,    ///< The loser left the tournament, or was withdrawn. If both players were, it is a draw.
  cancelled,  ///< With its tournament. It is a draw that counts for nothing.
  illegal_move,
  engine_failure,
  repetition,
  ply_limit,
};

inline constexpr std::array<std::string_view, 13> kEndReasonNames{
    "king_escaped", "king_captured", "no_legal_moves", "no_capture_limit", "resignation", "timeout",  "agreement",
    "forfeit",      "cancelled",     "illegal_move",   "engine_failure",   "repetition",  "ply_limit"};

constexpr std::string_view name_of(Status status) { return kStatusNames.at(static_cast<std::size_t>(status)); }
constexpr std::string_view name_of(EndReason reason) { return kEndReasonNames.at(static_cast<std::size_t>(reason)); }

/// Whether the moves alone show such an ending.
constexpr bool is_on_board(EndReason reason) {
  switch (reason) {
    case EndReason::king_escaped:
    case EndReason::king_captured:
    case EndReason::no_legal_moves:
    case EndReason::no_capture_limit:
    case EndReason::repetition:
    case EndReason::ply_limit: return true;
    case EndReason::resignation:
    case EndReason::timeout:
    case EndReason::agreement:
    case EndReason::forfeit:
    case EndReason::cancelled:
    case EndReason::illegal_move:
    case EndReason::engine_failure: break;
  }
  return false;
}

constexpr Status win_for(Side side) { return side == Side::attackers ? Status::attackers_win : Status::defenders_win; }
constexpr Status loss_for(Side side) { return win_for(opponent_of(side)); }

/// 2 for a win and 1 for a draw.
constexpr unsigned half_points(Status result, Side side) {
  return (result == win_for(side) ? 1U : 0U) + (result != loss_for(side) ? 1U : 0U);
}

struct Outcome {
  Status status = Status::draw;
  EndReason reason = EndReason::no_capture_limit;

  /// Whether it goes into ratings and standings.
  constexpr bool counts() const { return reason != EndReason::cancelled; }

  /// Such as "attackers_win by timeout".
  std::string describe() const { return std::string(name_of(status)).append(" by ").append(name_of(reason)); }

  bool operator==(const Outcome&) const = default;
};

}  // namespace hnefatafl::engine
