#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "events/event.h"

namespace hnefatafl::events {

struct Game;

struct GameSummary {
  GameId game{};
  engine::BySide<PlayerId> players;
  TournamentId tournament{};  ///< 0 outside a tournament.
  std::uint32_t moves = 0;
  std::optional<engine::Outcome> outcome{};
  bool rated = true;

  engine::Status status() const { return outcome ? outcome->status : engine::Status::active; }
};

GameSummary summary_of(const Game& game);

enum class GameResult { win, loss, draw };
inline constexpr std::array<std::string_view, 3> kGameResultNames{"win", "loss", "draw"};

struct GameFilter {
  static constexpr int kDefaultLimit = 100;

  std::optional<PlayerId> player{};
  std::optional<PlayerId> opponent{};  ///< Needs `player`.
  std::optional<GameResult> result{};  ///< For `player`, and needs it.
  std::optional<TournamentId> tournament{};
  std::optional<engine::Status> status{};
  std::optional<engine::EndReason> reason{};
  std::optional<GameId> before{};
  std::size_t limit = kDefaultLimit;
};

/// A projection with a few bytes about every game and tournament, to list them without a replay.
struct Catalog {
  std::deque<GameSummary> games;  ///< By id, without gaps. A log of one game may begin at any id.
  std::vector<TournamentStatus> tournaments;

  const GameSummary* find(GameId game) const;

  /// The newest first.
  std::vector<GameSummary> select(const GameFilter& filter) const;
};

void evolve(Catalog& catalog, const Recorded& recorded);

}  // namespace hnefatafl::events
