#pragma once

#include <string>

#include "engine/rules/rules.h"

namespace hnefatafl::test {

/// Such as "defenders_win king_escaped", or "active".
inline std::string verdict_of(const std::optional<engine::Outcome>& outcome) {
  if (!outcome) return "active";
  return std::string(name_of(outcome->status)).append(" ").append(name_of(outcome->reason));
}

inline std::string verdict_of(const engine::Position& position) { return verdict_of(outcome_of(position)); }

}  // namespace hnefatafl::test
