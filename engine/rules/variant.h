// Each variant's rules, as one value. Everything else asks these, and never which variant it has.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "engine/rules/bitboard.h"
#include "engine/rules/side.h"

namespace hnefatafl::engine {

/// A set of rules. Logs store both its value and its name, so neither ever changes.
enum class Variant : std::uint8_t { hnefatafl, ashton };

inline constexpr std::array kVariants{Variant::hnefatafl, Variant::ashton};
inline constexpr std::array<std::string_view, kVariants.size()> kVariantNames{"hnefatafl", "ashton"};
inline constexpr Variant kDefaultVariant = Variant::hnefatafl;

constexpr std::string_view name_of(Variant variant) { return kVariantNames.at(static_cast<std::size_t>(variant)); }

/// One value for each variant.
template <class T>
struct ByVariant {
  std::array<T, kVariants.size()> values{};

  constexpr T& operator[](Variant variant) { return values[static_cast<std::size_t>(variant)]; }
  constexpr const T& operator[](Variant variant) const { return values[static_cast<std::size_t>(variant)]; }
  bool operator==(const ByVariant&) const = default;
};

template <class Make>
constexpr auto for_each_variant(const Make& make) {
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return ByVariant<decltype(make(kDefaultVariant))>{{make(kVariants[Index])...}};
  }
  (std::make_index_sequence<kVariants.size()>());
}

struct Rules {
  std::string_view title;
  std::string_view start_fen;
  Bitboard exits;                          ///< The king wins on reaching one.
  Bitboard kings_squares;                  ///< Closed to soldiers, and hostile to a side that has no piece there.
  bool king_may_return = true;             ///< To one of those, once he has left it.
  Bitboard camps{};                        ///< Each can be entered only from within itself.
  BySide<Bitboard> hostile_to{};           ///< Whatever stands there.
  Bitboard strongholds;                    ///< Here the king has to be shut in. Elsewhere he is taken like a soldier.
  std::optional<int> quiet_ply_limit{};    ///< So many plies without a capture draw.
  bool repetition_draws = false;           ///< The first time that a position comes back.
  std::optional<std::size_t> ply_limit{};  ///< So many plies draw, in a variant whose games could go on for ever.

  /// Whether a FEN is too little to say how a move will end the game.
  constexpr bool history_matters() const { return repetition_draws || ply_limit; }
};

inline constexpr Bitboard kAshtonCampBacks = squares_named("a5 e1 i5 e9");
inline constexpr Bitboard kAshtonCamps = kAshtonCampBacks | kAshtonCampBacks.neighbours();

inline constexpr ByVariant<Rules> kRules{{
    Rules{.title = "Hnefatafl",
          .start_fen = "3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3 a 0 1",
          .exits = kCorners,
          .kings_squares = kCorners | Bitboard(kThrone),
          .strongholds = ~Bitboard(),
          .quiet_ply_limit = 50},
    Rules{.title = "Ashton Tablut",
          .start_fen = "3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3 d 0 1",
          .exits = kEdges - kAshtonCamps,
          .kings_squares = Bitboard(kThrone),
          .king_may_return = false,
          .camps = kAshtonCamps,
          .hostile_to = {.attackers = kAshtonCamps - kAshtonCampBacks, .defenders = kAshtonCamps | Bitboard(kThrone)},
          .strongholds = Bitboard(kThrone) | kNeighbours[kThrone],
          .repetition_draws = true,
          .ply_limit = 1000},
}};

constexpr const Rules& rules_of(Variant variant) { return kRules[variant]; }

}  // namespace hnefatafl::engine
