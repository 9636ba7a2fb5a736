#pragma once

// The house's judgement of a move, as Analysis and the `replay` command give it.

#include "engine/search/analysis.h"
#include "http/api/field.h"
#include "http/json.h"

namespace hnefatafl::http {

void write_judgement(JsonWriter& json, const engine::Judgement& judgement);
Field judgement_shape();

}  // namespace hnefatafl::http
