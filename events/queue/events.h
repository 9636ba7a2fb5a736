#pragma once

#include "events/support/stored_fields.h"

namespace hnefatafl::events {

enum class WantOpponent : std::uint8_t { any, ai, human };
inline constexpr std::array<std::string_view, 3> kWantOpponentNames{"any", "ai", "human"};
constexpr Names names_of(WantOpponent) { return kWantOpponentNames; }

enum class WantSide : std::uint8_t { any, attackers, defenders };
inline constexpr std::array<std::string_view, 3> kWantSideNames{"any", "attackers", "defenders"};
constexpr Names names_of(WantSide) { return kWantSideNames; }

/// Replaces any earlier entry of the player.
struct QueueJoined {
  static constexpr std::string_view kName = "QueueJoined";

  PlayerId player{};
  WantOpponent opponent = WantOpponent::any;
  WantSide side = WantSide::any;
  engine::Variant variant = engine::kDefaultVariant;

  static constexpr void each_field(auto& self, auto& field) {
    field("player", self.player);
    field("wantOpponent", self.opponent);
    field("wantSide", self.side);
    added_variant(field, self.variant);
  }

  static StreamId stream() { return Topic::queue; }
  bool operator==(const QueueJoined&) const = default;
};

struct QueueLeft {
  static constexpr std::string_view kName = "QueueLeft";
  enum class Reason : std::uint8_t { asked, expired };

  PlayerId player{};
  Reason reason = Reason::asked;

  static constexpr void each_field(auto& self, auto& field) {
    field("player", self.player);
    field("reason", self.reason);
  }

  static StreamId stream() { return Topic::queue; }
  bool operator==(const QueueLeft&) const = default;
};

inline constexpr std::array<std::string_view, 2> kQueueLeftReasonNames{"asked", "expired"};
constexpr Names names_of(QueueLeft::Reason) { return kQueueLeftReasonNames; }

}  // namespace hnefatafl::events
