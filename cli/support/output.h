#pragma once

#include <string>
#include <string_view>

#include "engine/util/ascii.h"

namespace hnefatafl::cli {

using engine::counted;

// These act on standard output, and throw if it cannot be written.
void write_out(std::string_view text);
void flush_out();

}  // namespace hnefatafl::cli
