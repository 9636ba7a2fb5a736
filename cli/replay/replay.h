#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "cli/replay/review_options.h"
#include "events/projections/game_filter.h"

namespace hnefatafl::cli {

enum class ReplayFormat { text, json, otg };

inline constexpr std::array<std::string_view, 3> kReplayFormatNames{"text", "json", "otg"};

struct ReplayOptions {
  std::string source;
  ReplayFormat format = ReplayFormat::text;
  std::optional<events::GameId> game;
  std::optional<std::size_t> ply;
  bool wants_list = false;  ///< Some filter was given.
  std::optional<std::string> player;
  events::GameFilter filter;  ///< All but its player, who is known only by name so far.
  ReviewOptions review;
};

/// Shows the game asked for, or the only game of a record or a one-game export. Otherwise lists the games.
void replay(const ReplayOptions& options);

}  // namespace hnefatafl::cli
