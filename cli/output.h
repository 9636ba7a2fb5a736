#pragma once

#include <string_view>

namespace hnefatafl::cli {

// These act on standard output, and throw if it cannot be written.
void write_out(std::string_view text);
void flush_out();

}  // namespace hnefatafl::cli
