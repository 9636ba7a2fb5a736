#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace hnefatafl::events {

/// Must come before any other call to libsodium.
void start_sodium();

/// That many bytes from the system's secure source, in lower-case hex.
std::string random_hex(std::size_t bytes);

/// Constant-time comparison, so that timing does not reveal where they differ.
bool is_same_secret(std::string_view one, std::string_view other);

}  // namespace hnefatafl::events
