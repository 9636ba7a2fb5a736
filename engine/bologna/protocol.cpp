#include "engine/bologna/protocol.h"

#include <fmt/core.h>

#include "engine/util/ascii.h"

namespace hnefatafl::engine::bologna {
namespace {

/// Says whether there was any.
bool fill_in(std::string& text, std::string_view placeholder, std::string_view value) {
  std::size_t at = text.find(placeholder);
  const bool is_there = at != std::string::npos;
  for (; at != std::string::npos; at = text.find(placeholder, at)) text.replace(at, placeholder.size(), value);
  return is_there;
}

}  // namespace

std::optional<Side> parse_role(std::string_view text) {
  for (const Side side : kSides) {
    if (equal_ignoring_case(trim(text), kRoles[side])) return side;
  }
  return std::nullopt;
}

std::string command_line(std::string_view command, Side side, std::chrono::seconds time, std::string_view address) {
  std::string line(command);
  const bool has_role = fill_in(line, "{role}", kRoles[side]);
  const bool has_seconds = fill_in(line, "{seconds}", std::to_string(time.count()));
  const bool has_address = fill_in(line, "{address}", address);
  if (has_role || has_seconds || has_address) return line;
  return fmt::format("{} {} {} {}", line, kRoles[side], time.count(), address);
}

void follow(Line& game, const Position& shown) {
  if (is_same_position(game.position(), shown)) return;
  if (!game.outcome()) {
    for (const Move move : generate_moves(game.position())) {
      if (is_same_position(play(game.position(), move), shown)) return game.play(move);
    }
  }
  game = Line(shown);
}

}  // namespace hnefatafl::engine::bologna
