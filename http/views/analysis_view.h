#pragma once

// The house's judgement of a move, as Analysis and the `replay` command give it.

#include "engine/search/analysis.h"
#include "http/api/field.h"
#include "http/json.h"

namespace hnefatafl::http {

void write_score(JsonWriter& json, std::string_view key, engine::Score score);
Field score_shape(std::string_view name, std::string about);

void write_judgement(JsonWriter& json, const engine::Judgement& judgement);
Field judgement_shape();

}  // namespace hnefatafl::http
