#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace hnefatafl::test {

/// What one connection says. It is given the body of the last reply, which is empty at first, and gives the next
/// request.
using Talker = std::function<std::string(std::size_t connection, std::string_view last_body)>;

/// Keeps one request under way on each connection, from this thread, until the talker gives an empty one for each.
/// Throws on a reply that is not a 200. It reads no more of a reply's head than it must, to leave the cores to the
/// server.
void run_traffic(std::uint16_t port, std::size_t connections, const Talker& talk);

/// A request to a route of the API, with the header that stock Pistache needs to keep its connection.
std::string api_request(std::string_view method, std::string_view route, std::string_view key,
                        std::string_view body = "");

/// The number that follows the next `label`. The text is cut after it. A rare first letter makes it quick.
std::optional<std::size_t> take_number_after(std::string_view& text, std::string_view label);

}  // namespace hnefatafl::test
