#pragma once

#include "engine/book/book_maker.h"

namespace hnefatafl::cli {

/// Prints a FEN a line: those of a new book, or of the built-in one if the plan asks for no openings.
void book(const engine::BookPlan& plan);

}  // namespace hnefatafl::cli
