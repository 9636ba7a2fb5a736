// Mistakes that the rules alone show, with no search.

#pragma once

#include <array>

#include "engine/rules/line.h"

namespace hnefatafl::events {

enum class Habit : std::uint8_t {
  missed_win,
  allowed_win,
  escape_a1,
  escape_i1,
  escape_a9,
  escape_i9,
  soldier_at_throne,
  soldier_at_edge,
  king_at_throne,
};

inline constexpr std::array<std::string_view, 9> kHabitNames{"missed_win",        "allowed_win",     "escape_a1",
                                                             "escape_i1",         "escape_a9",       "escape_i9",
                                                             "soldier_at_throne", "soldier_at_edge", "king_at_throne"};

/// One value for each habit.
template <class T>
struct ByHabit {
  std::array<T, kHabitNames.size()> values{};

  T& operator[](Habit habit) { return values.at(static_cast<std::size_t>(habit)); }
  const T& operator[](Habit habit) const { return values.at(static_cast<std::size_t>(habit)); }
};

/// How often a side showed a habit in one game.
struct Lapses {
  std::uint32_t hits = 0;
  std::uint32_t chances = 0;
  std::uint32_t last_ply = 0;  ///< With the move that shows it.
};

engine::BySide<ByHabit<Lapses>> find_lapses(const engine::Line& game);

/// What the player did, such as "passed up a win in one move", and of what that is a part, such as "chances".
std::string describe(Habit habit, engine::Variant variant);
std::string_view chances_of(Habit habit);

}  // namespace hnefatafl::events
