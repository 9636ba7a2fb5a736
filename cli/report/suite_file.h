// A test suite: a line of EPD for each position, with its good moves.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/rules/position.h"

namespace hnefatafl::cli {

inline constexpr std::size_t kMostProblems = 100'000;

struct Problem {
  engine::Position position;
  std::vector<engine::Move> best;     ///< `bm`. Without any, all moves will do but those to avoid.
  std::vector<engine::Move> avoided;  ///< `am`
  std::string id;
  std::string comment;  ///< `c0`

  bool is_solved_by(engine::Move move) const;
};

/// With its line feed.
std::string epd_line(const Problem& problem);

/// `variant` is for the lines that name none.
std::vector<Problem> read_suite(const std::string& path, engine::Variant variant);

}  // namespace hnefatafl::cli
