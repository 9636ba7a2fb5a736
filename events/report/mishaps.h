// What has gone wrong off the board: refused moves, and games lost without being outplayed.

#pragma once

#include <map>

#include "events/projections/history.h"
#include "events/report/examples.h"

namespace hnefatafl::events {

/// The causes of an `IllegalMove`, text that is no move, and then the other codes of a `MoveRefused`.
inline constexpr std::array<std::string_view, 14> kRefusalCauseNames{
    "no_piece", "opponents_piece", "no_distance",   "not_straight", "blocked",   "occupied",   "restricted", "closed",
    "camp",     "not_a_move",      "not_your_turn", "stale_ply",    "game_over", "bad_request"};

struct Mishaps {
  struct Refusals {
    std::uint32_t moves = 0;
    Incidence in{};
    bool is_faulty = false;  ///< The move or its request was wrong, and not just early or late.
    std::string newest{};    ///< Why the first of the examples was refused.
  };

  std::map<std::string_view, Refusals> refusals;  ///< By cause.
  Incidence faulty_moves;
  std::uint32_t faulty_at_throne = 0;  ///< Of those games, the ones whose first such move fails there or next to it.

  // Losses. Each is in one at most.
  Incidence lost_by_faulty_move;  ///< At once, or on time in the same turn.
  Incidence overran;
  Incidence never_fetched;
  Incidence crashed;
  Incidence forfeited;

  std::map<std::uint32_t, std::uint32_t> overran_at;  ///< How many games at each ply.
  std::string newest_crash;

  void add_game(const History& history, engine::Side side);
};

}  // namespace hnefatafl::events
