#pragma once

#include <cstddef>
#include <string>

namespace hnefatafl::events {

/// Must come before any other call to libsodium.
void start_sodium();

/// That many bytes from the system's secure source, in lower-case hex.
std::string random_hex(std::size_t bytes);

}  // namespace hnefatafl::events
