// The house's judgement of a move, for people. Scores are shown from the attackers' side.

#pragma once

#include <string>

#include "engine/search/analysis.h"

namespace hnefatafl::cli {

/// Such as "+0.35", or "#-3" if the defenders win in three moves. `score` is for `side`.
std::string score_text(engine::Score score, engine::Side side);

/// What a blunder cost, and the better move with its line.
std::string blunder_text(const engine::Judgement& judgement);

}  // namespace hnefatafl::cli
