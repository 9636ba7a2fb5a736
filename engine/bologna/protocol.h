// The protocol of the University of Bologna's Tablut challenge: what needs neither JSON nor a socket.

#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/line.h"
#include "engine/rules/variant.h"

namespace hnefatafl::engine::bologna {

inline constexpr Variant kVariant = Variant::ashton;

inline constexpr BySide<std::string_view> kRoles{"BLACK", "WHITE"};
inline constexpr BySide<std::uint16_t> kPorts{5801, 5800};

/// Reads a role, in any letter case.
std::optional<Side> parse_role(std::string_view text);

/// A bot's command with its three arguments: in place of `{role}`, `{seconds}` and `{address}`, or else appended.
std::string command_line(std::string_view command, Side side, std::chrono::seconds time, std::string_view address);

/// Brings a game up to the board that a referee has sent, which names no move. If no legal move leads there, the game
/// starts again from that board.
void follow(Line& game, const Position& shown);

}  // namespace hnefatafl::engine::bologna
