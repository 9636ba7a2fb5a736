#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "cli/replay/review_options.h"
#include "cli/source/game_selection.h"

namespace hnefatafl::cli {

enum class ReplayFormat { text, json, otg };

inline constexpr std::array<std::string_view, 3> kReplayFormatNames{"text", "json", "otg"};

struct ReplayOptions {
  std::string source;
  ReplayFormat format = ReplayFormat::text;
  std::optional<events::GameId> game;
  std::optional<std::size_t> ply;
  GameSelection selection;
  ReviewOptions review;
};

/// Shows the game asked for, or the only game of a record or a one-game export. Otherwise lists the games.
void replay(const ReplayOptions& options);

}  // namespace hnefatafl::cli
