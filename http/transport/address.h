// Clients' addresses, as keys for rate limiting.

#pragma once

#include <sys/socket.h>

#include <optional>
#include <string>
#include <string_view>

namespace hnefatafl::http {

/// An IPv4 address, or the /64 of an IPv6 one, since one client often has all of that.
std::string network_of(const sockaddr_storage& address);

/// The same for an address in text, if it is one.
std::optional<std::string> network_of(std::string_view text);

bool is_loopback(const sockaddr_storage& address);

}  // namespace hnefatafl::http
