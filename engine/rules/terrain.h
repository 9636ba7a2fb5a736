// Where pieces may go, worked out from a variant's rules at compile time, in the forms that the generators want.

#pragma once

#include "engine/rules/variant.h"

namespace hnefatafl::engine {

struct Terrain {
  /// The squares that a soldier may step onto, going each way. A camp's are among them only from within that camp.
  ByDirection<Bitboard> soldier_entries;
  BySquare<Bitboard> soldier_walls;  ///< What a soldier that starts there can neither stop on nor cross.
  Bitboard king_walls;
  Bitboard approaches;  ///< The squares in line with an exit.
};

constexpr Terrain terrain_for(const Rules& rules) {
  Terrain terrain;
  for (const Direction way : kDirections)
    terrain.soldier_entries[way] = ~rules.kings_squares - (rules.camps - rules.camps.step(way));
  for (const Square from : ~Bitboard()) {
    const Bitboard own_camp = (Bitboard(from) & rules.camps).slides(rules.camps);
    terrain.soldier_walls[from] = rules.kings_squares | (rules.camps - own_camp);
  }
  terrain.king_walls = rules.king_may_return ? rules.camps : rules.camps | rules.kings_squares;
  terrain.approaches = rules.exits.slides(~terrain.king_walls);
  return terrain;
}

inline constexpr auto kTerrains = for_each_variant([](Variant variant) { return terrain_for(rules_of(variant)); });

}  // namespace hnefatafl::engine
