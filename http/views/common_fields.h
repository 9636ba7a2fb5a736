#pragma once

// Fields that more than one group of routes has.

#include <limits>
#include <string_view>
#include <vector>

#include "engine/match/elo.h"
#include "engine/rules/fen.h"
#include "events/event.h"
#include "events/ratings/ratings.h"
#include "http/api/field.h"
#include "http/api/inputs.h"
#include "http/error.h"
#include "http/limits.h"

namespace hnefatafl::http {

inline Field null_in_example(Field field) { return std::move(field).or_null().with_example("null"); }

inline Field name_field() { return text("displayName", "The player's name.", "Ragnar"); }
inline Field kind_field() { return choice("kind", "What the player is.", events::kPlayerKindNames, "ai"); }
inline Field game_id_field() { return integer("gameId", "The game.", 1); }
inline Field message_field(std::string_view example) { return text("message", "A sentence for people.", example); }
inline Field opponent_name_field() { return text("opponentName", "The other player.", "House-2"); }
inline Field your_elo_field() { return integer("yourElo", "Your rating when the game began.", engine::kStartingElo); }

inline Field opponent_elo_field() {
  return integer("opponentElo", "The other player's rating when the game began.", engine::kStartingElo);
}

inline Field fen_field() { return text("fen", "The position.", engine::kStartFen); }
inline Field start_fen_field() { return text("startFen", "The position that the game began from.", engine::kStartFen); }
inline Field variant_field(std::string about = "The rules that it is played by.") {
  return choice("variant", std::move(about), engine::kVariantNames, name_of(engine::kDefaultVariant)).open_ended();
}

inline Field status_field() { return choice("status", "How the game stands.", engine::kStatusNames, "active"); }

inline Field time_control_field() {
  return text("timeControl", "The Fischer clock, in seconds. Null with moveTimeMs.", "60+1").or_null();
}

inline Field move_time_field() {
  return null_in_example(integer("moveTimeMs", "The time for each move. Null with timeControl.", 1000));
}

inline Field ignored_field() {
  return list("ignored", "The names in the request that the route does not know, if there are any.",
              text("", "A name.", "palyer"))
      .optional();
}

inline Field error_field() { return text("error", "The cause, for people.", "e2 blocks the way from e1 to e3."); }

inline Field error_code_field() {
  return choice("code", "The cause, for programs.", error_names(), "illegal_move").open_ended();
}

inline Field log_id_field() {
  return text("logId", "Random for each log. If it changes, start again from 0.", "8c1f6b0e5d7a4c2f9b3e1a0d6c5f4e72");
}

inline Field moves_field(std::string_view name, std::string about) {
  return list(name, std::move(about), text("", "A move.", "e2d2"));
}

inline Field board_field() {
  return list("board", "Rank 9 first.", text("", "Files a to i, each A, D, K or a dot.", "AADDKDDAA"));
}

inline Field end_reason_field() {
  return choice("endReason", "Why the game ended; null while active.", engine::kEndReasonNames, "king_escaped")
      .open_ended()
      .or_null();
}

/// An id or a ply.
inline Field count_input(std::string_view name, std::string about, std::int64_t example) {
  return integer(name, std::move(about), example).at_least(0).at_most(std::numeric_limits<std::uint32_t>::max());
}

inline Field seq_input(std::string_view name, std::string about, std::int64_t example) {
  return integer(name, std::move(about), example).at_least(0).at_most(events::kHighestSeq);
}

inline Field limit_input(int fallback) {
  return integer("limit", "The most rows to give.", fallback)
      .at_least(1)
      .at_most(kLargestPage)
      .by_default(std::to_string(fallback));
}

inline Field offset_input() {
  return integer("offset", "How many rows to skip.", 0)
      .at_least(0)
      .at_most(std::numeric_limits<std::int32_t>::max())
      .by_default("0");
}

/// From the two inputs above.
inline events::Page chosen_page(const Inputs& inputs) {
  return {inputs.as<std::size_t>("offset").value(), inputs.as<std::size_t>("limit").value()};
}

inline Field game_tournament_field() {
  return null_in_example(integer("tournamentId", "Null for a game outside any tournament.", 1));
}

inline std::vector<Field> joined(std::vector<Field> fields, const std::vector<Field>& more) {
  fields.insert(fields.end(), more.begin(), more.end());
  return fields;
}

inline Field response(std::vector<Field> members) { return object("response", "", std::move(members)); }

}  // namespace hnefatafl::http
