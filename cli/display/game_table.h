#pragma once

#include <rapidjson/fwd.h>

#include <cstddef>
#include <string>

namespace hnefatafl::cli {

/// A Games reply in columns. If it has `limit` rows, a last line says how to get more. The openings and start times are
/// shown if that is asked for, or if any game has an opening. Throws `BadRecord`.
std::string game_table(const rapidjson::Value& games_reply, std::size_t limit, bool shows_start);

}  // namespace hnefatafl::cli
