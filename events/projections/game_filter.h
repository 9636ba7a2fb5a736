// The filters of the list of games, and the inverted index that answers them, in memory and on disk alike.

#pragma once

#include <array>
#include <functional>
#include <string_view>
#include <vector>

#include "events/projections/game_summary.h"

namespace hnefatafl::events {

enum class GameResult { win, loss, draw };
inline constexpr std::array<std::string_view, 3> kGameResultNames{"win", "loss", "draw"};

struct GameFilter {
  static constexpr int kDefaultLimit = 100;

  std::optional<PlayerId> player{};
  std::optional<PlayerId> opponent{};  ///< Needs `player`.
  std::optional<GameResult> result{};  ///< For `player`, and needs it. A game that does not count has none.
  std::optional<TournamentId> tournament{};
  std::optional<engine::Status> status{};
  std::optional<engine::EndReason> reason{};
  std::optional<engine::Variant> variant{};
  std::optional<GameId> before{};
  std::size_t limit = kDefaultLimit;
  std::vector<GameId> skipped{};  ///< In order. For the archive, which may not know yet that these are voided.

  bool passes(const GameSummary& game) const;
};

/// Names a posting list: the finished games with one outcome and variant, and with each of the other values that is not
/// 0. A game is in eight at most. Any filter is a union of whole lists, so no game is looked at in vain.
struct GameList {
  TournamentId tournament{};
  PlayerId attackers{};
  PlayerId defenders{};
  engine::Status status{};
  engine::EndReason reason{};
  bool voided = false;
  engine::Variant variant{};

  auto operator<=>(const GameList&) const = default;
};

/// Requires a finished game.
std::vector<GameList> lists_of(const GameSummary& game);

/// Offers a list's games that come before the filter's `before`, the newest first, until `take` gives false.
using ListReader = std::function<void(const GameList& list, const std::function<bool(GameId)>& take)>;

/// The finished games that pass the filter, the newest first.
std::vector<GameId> newest_finished(const GameFilter& filter, const ListReader& read, bool has_voided = true);

/// Of two selections, the newest `limit`. The first has the say on a game that is in both.
std::vector<GameSummary> merged(const std::vector<GameSummary>& first, const std::vector<GameSummary>& second,
                                std::size_t limit);

}  // namespace hnefatafl::events
