#pragma once

#include <string>
#include <string_view>

namespace hnefatafl::cli {

/// Such as "1 game" or "2 games".
std::string counted(std::size_t number, std::string_view noun);

// These act on standard output, and throw if it cannot be written.
void write_out(std::string_view text);
void flush_out();

}  // namespace hnefatafl::cli
