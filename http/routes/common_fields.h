#pragma once

// Fields that more than one group of routes has.

#include <array>
#include <string_view>
#include <vector>

#include "engine/elo.h"
#include "events/event.h"
#include "http/api/field.h"

namespace hnefatafl::http {

inline constexpr std::array kSideNames{name_of(engine::Side::attackers), name_of(engine::Side::defenders)};

inline Field name_field() { return text("displayName", "The player's name.", "Ragnar"); }
inline Field kind_field() { return choice("kind", "What the player is.", events::kPlayerKindNames, "ai"); }
inline Field game_id_field() { return integer("gameId", "The game.", 1); }
inline Field message_field(std::string_view example) { return text("message", "A sentence for people.", example); }
inline Field opponent_name_field() { return text("opponentName", "The other player.", "House-2"); }
inline Field your_elo_field() { return integer("yourElo", "Your rating when the game began.", engine::kStartingElo); }

inline Field opponent_elo_field() {
  return integer("opponentElo", "The other player's rating when the game began.", engine::kStartingElo);
}

inline Field response(std::vector<Field> members) { return object("response", "", std::move(members)); }

}  // namespace hnefatafl::http
