#pragma once

#include <cstdint>
#include <functional>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

struct BookPlan {
  Variant variant = kDefaultVariant;
  std::size_t openings = 0;
  int threads = 1;  ///< Changes the time taken, and nothing else.
  std::uint64_t seed = 1;
};

/// Finds openings that are balanced in self-play, and distinct under rotation and reflection of the board.
void make_book(const BookPlan& plan, const std::function<void(const Position&)>& on_opening);

/// A canonical key: the same for a position and all its rotations and reflections.
std::uint64_t symmetric_key(const Position& position);

}  // namespace hnefatafl::engine
