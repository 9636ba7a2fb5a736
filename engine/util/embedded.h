// Files that the build puts into the program. engine/util/embed.cmake defines these functions.

#pragma once

#include <string_view>

namespace hnefatafl::engine {

std::string_view embedded_weights();
std::string_view embedded_book();

}  // namespace hnefatafl::engine
