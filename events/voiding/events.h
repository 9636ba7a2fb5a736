#pragma once

#include "events/game/conduct.h"
#include "events/game/origin.h"
#include "events/support/act.h"

namespace hnefatafl::events {

/// All that a finished game has added to ratings and standings.
struct Scoresheet {
  engine::BySide<PlayerId> players{};
  engine::Outcome outcome{};
  engine::BySide<Conduct> conduct{};
  std::optional<engine::BySide<int>> elo_changes{};
  engine::Variant variant = engine::kDefaultVariant;

  bool operator==(const Scoresheet&) const = default;
};

struct VoidedSlot {
  TournamentId tournament{};
  Slot slot{};
  engine::Position opening{};
  /// The half points of the meeting's first entrant in the pair's other game, if that was played and counts.
  std::optional<std::uint32_t> other_score{};

  bool operator==(const VoidedSlot&) const = default;
};

/// A compensating event. It repeats what it takes back, since no fold keeps anything of a settled game.
struct GameVoided {
  static constexpr std::string_view kName = "GameVoided";

  GameId game{};
  bool replay = false;
  Act act{};
  Scoresheet sheet{};
  std::optional<VoidedSlot> in_tournament{};

  static constexpr void each_field(auto& self, auto& field) {
    auto& sheet = self.sheet;
    field("gameId", self.game);
    field("replay", self.replay);
    Act::each_field(self.act, field);
    field("status", sheet.outcome.status);
    field("endReason", sheet.outcome.reason);
    field("attackers", sheet.players.attackers);
    field("attackersMoves", sheet.conduct.attackers.moves);
    field("attackersRefused", sheet.conduct.attackers.refused);
    field("attackersThinkingMs", sheet.conduct.attackers.thinking);
    field("defenders", sheet.players.defenders);
    field("defendersMoves", sheet.conduct.defenders.moves);
    field("defendersRefused", sheet.conduct.defenders.refused);
    field("defendersThinkingMs", sheet.conduct.defenders.thinking);
    field.group("attackersEloChange", sheet.elo_changes, [&](auto& changes) {
      field("attackersEloChange", changes.attackers);
      field("defendersEloChange", changes.defenders);
    });
    added_variant(field, sheet.variant);
    field.group("tournamentId", self.in_tournament, [&](auto& voided) {
      field("tournamentId", voided.tournament);
      field("meeting", voided.slot.meeting);
      field("meetingGame", voided.slot.game);
      field("startFen", voided.opening);
      if constexpr (FormatReader<decltype(field)>) voided.opening.variant = sheet.variant;
      field("otherScore", voided.other_score);
    });
  }

  StreamId stream() const { return game; }
  bool operator==(const GameVoided&) const = default;
};

}  // namespace hnefatafl::events
