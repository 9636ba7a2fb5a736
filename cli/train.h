#pragma once

#include "engine/training/training.h"

namespace hnefatafl::cli {

/// Prints the weights, and a line for each round on standard error.
void train(const engine::TrainingPlan& plan);

}  // namespace hnefatafl::cli
