#pragma once

#include "engine/search/analysis.h"

namespace hnefatafl::engine {

/// The move by which a side lost a game, or let it become a draw.
struct TurningPoint {
  enum class Kind : std::uint8_t { missed_win, left_escape, lost_king, lost_material, drifted, lost_ground, outplayed };

  std::size_t ply = 0;  ///< How many moves came before it.
  Kind kind = Kind::outplayed;
  Judgement judgement;
};

inline constexpr std::array<std::string_view, 7> kTurningKindNames{
    "missed_win", "left_escape", "lost_king", "lost_material", "drifted", "lost_ground", "outplayed"};

/// `judgements` are those of the last moves of one side, which lost or drew. A mistake counts only as far as the
/// opponent never gave it back. There is none in a draw in which the side never stood better.
std::optional<TurningPoint> find_turning_point(const Line& game, Outcome outcome,
                                               std::span<const Judgement> judgements);

}  // namespace hnefatafl::engine
