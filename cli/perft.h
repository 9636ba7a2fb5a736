#pragma once

#include "engine/rules/fen.h"

namespace hnefatafl::cli {

struct PerftOptions {
  int depth = 0;
  engine::Position position = engine::start_position();
  int threads = 1;
  bool divides = false;  ///< Gives the count of each first move too.
};

/// Prints the number of move sequences of the given depth. The last line is `nodes N`.
void perft(const PerftOptions& options);

}  // namespace hnefatafl::cli
