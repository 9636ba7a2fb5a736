#include "events/report/habits.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/rules/threats.h"

namespace hnefatafl::events {
namespace {

using engine::Position;
using engine::Side;

constexpr std::array kEscapes{Habit::escape_a1, Habit::escape_i1, Habit::escape_a9, Habit::escape_i9};

/// By the nearest corner, since a variant's exits may be all along the edge.
Habit escape_by(engine::Square exit) {
  return kEscapes.at((exit.file() > engine::kThrone.file() ? 1U : 0U) +
                     (exit.rank() > engine::kThrone.rank() ? 2U : 0U));
}

bool can_be_won_at_once(const Position& position) {
  return !outcome_of(position) && threatens_to_win(position, position.side_to_move);
}

bool has_safe_move(const Position& position) {
  return std::ranges::any_of(generate_moves(position),
                             [&](engine::Move move) { return !can_be_won_at_once(play(position, move)); });
}

class LapseFinder {
 public:
  explicit LapseFinder(const engine::Line& game) {
    for (const engine::Move move : game.moves()) {
      const Position& before = game.positions()[ply_++];
      const Position& after = game.positions()[ply_];
      const auto outcome = ply_ == game.moves().size() ? game.outcome() : std::nullopt;
      look_at_wins(before, after, outcome);
      look_at_captures(before, move);
      if (!outcome || outcome->reason != engine::EndReason::king_escaped) continue;
      for (const Habit habit : kEscapes) note(Side::attackers, habit, habit == escape_by(move.to));
    }
  }

  const engine::BySide<ByHabit<Lapses>>& found() const { return found_; }

 private:
  void look_at_wins(const Position& before, const Position& after, std::optional<engine::Outcome> outcome) {
    const Side side = before.side_to_move;
    if (threatens_to_win(before, side))
      return note(side, Habit::missed_win, !outcome || outcome->status != win_for(side));
    const bool is_open = !outcome && threatens_to_win(after, opponent_of(side));
    if (is_open ? has_safe_move(before) : threatens_to_win(before, opponent_of(side)))
      note(side, Habit::allowed_win, is_open);
  }

  void look_at_captures(const Position& before, engine::Move move) {
    const Side loser = opponent_of(before.side_to_move);
    const engine::Captures captures = captures_of(before, move);
    for (const engine::Direction direction : engine::kDirections) {
      if (!captures.contains(direction)) continue;
      const engine::Square victim = move.to.neighbour(direction);
      if (before.king.contains(victim)) {
        note(loser, Habit::king_at_throne,
             victim == engine::kThrone || engine::kNeighbours[engine::kThrone].contains(victim));
        continue;
      }
      const engine::Square anvil = victim.neighbour(direction);
      const bool is_against_square = !before.pieces[before.side_to_move].contains(anvil);
      note(loser, Habit::soldier_at_throne, is_against_square && anvil == engine::kThrone);
      note(loser, Habit::soldier_at_edge, is_against_square && anvil != engine::kThrone);
    }
  }

  void note(Side side, Habit habit, bool is_hit) {
    Lapses& lapses = found_[side][habit];
    ++lapses.chances;
    if (is_hit) lapses = {lapses.hits + 1, lapses.chances, ply_};
  }

  engine::BySide<ByHabit<Lapses>> found_;
  std::uint32_t ply_ = 0;
};

}  // namespace

engine::BySide<ByHabit<Lapses>> find_lapses(const engine::Line& game) { return LapseFinder(game).found(); }

std::string describe(Habit habit, engine::Variant variant) {
  const engine::Rules& rules = rules_of(variant);
  switch (habit) {
    case Habit::missed_win: return "passed up a win in one move";
    case Habit::allowed_win: return "failed to stop a win in one move";
    case Habit::soldier_at_throne: return "lost a soldier against the throne";
    case Habit::soldier_at_edge:
      return rules.camps.empty() ? "lost a soldier against a corner" : "lost a soldier against a camp";
    case Habit::king_at_throne: return "lost its king on or beside the throne";
    case Habit::escape_a1:
    case Habit::escape_i1:
    case Habit::escape_a9:
    case Habit::escape_i9: break;
  }
  const std::string_view name = kHabitNames.at(static_cast<std::size_t>(habit));
  return fmt::format("let the king escape {} the corner {}", rules.exits == engine::kCorners ? "at" : "near",
                     name.substr(name.size() - 2));
}

std::string_view chances_of(Habit habit) {
  switch (habit) {
    case Habit::missed_win: return "chances";
    case Habit::allowed_win: return "threats";
    case Habit::soldier_at_throne:
    case Habit::soldier_at_edge: return "soldiers lost";
    case Habit::king_at_throne: return "kings lost";
    case Habit::escape_a1:
    case Habit::escape_i1:
    case Habit::escape_a9:
    case Habit::escape_i9: break;
  }
  return "escapes";
}

}  // namespace hnefatafl::events
