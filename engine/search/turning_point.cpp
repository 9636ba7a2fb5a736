#include "engine/search/turning_point.h"

#include <algorithm>

namespace hnefatafl::engine {
namespace {

using Kind = TurningPoint::Kind;

/// Well above the 250 that the defenders have in an even game.
constexpr Score kClearAdvantage = 500;

/// What giving away all hope, or a forced win, adds to a drop in `expected_result`.
constexpr float kWeightOfFinality = 0.3F;

/// A capture or a forced loss within so many plies of a move is put down to that move.
constexpr std::size_t kPliesOfConsequence = 5;

bool loses_material(const Position& before, const Judgement& judgement) {
  const auto lead = [side = judgement.side](const Position& position) {
    return position.pieces[side].count() - position.pieces[opponent_of(side)].count();
  };
  Position after = before;
  // An odd number of plies, so that the side has had its chance to take back.
  for (const Move move : std::span(judgement.line).first(std::min(judgement.line.size(), kPliesOfConsequence)))
    after = play(after, move);
  return lead(after) < lead(before);
}

bool misses_win(const Judgement& judgement) {
  return judgement.best_score >= kSlowestWin && judgement.score < kSlowestWin;
}

/// Of the first of these moves.
Kind kind_of(const Position& before, Outcome outcome, std::span<const Judgement> from_there) {
  const Judgement& judgement = from_there.front();
  if (misses_win(judgement)) return Kind::missed_win;
  if (outcome.status == Status::draw) return Kind::drifted;
  if (!judgement.is_costly()) return Kind::outplayed;
  const auto next = from_there.first(std::min(from_there.size(), 1 + kPliesOfConsequence / 2));
  if (std::ranges::any_of(next, [](const Judgement& each) { return each.score <= -kSlowestWin; }))
    return judgement.side == Side::attackers ? Kind::left_escape : Kind::lost_king;
  return loses_material(before, judgement) ? Kind::lost_material : Kind::lost_ground;
}

}  // namespace

std::optional<TurningPoint> find_turning_point(const Line& game, Outcome outcome,
                                               std::span<const Judgement> judgements) {
  const bool is_draw = outcome.status == Status::draw;
  std::optional<std::size_t> worst;
  std::pair<bool, float> worst_damage;
  Score best_later = is_draw ? 0 : -kWin;
  for (std::size_t turn = judgements.size(); turn-- > 0;) {
    Judgement lasting = judgements[turn];
    lasting.score = std::max(lasting.score, best_later);
    best_later = std::max(best_later, lasting.best_score);
    if (is_draw && lasting.best_score < kClearAdvantage) continue;
    const float finality = misses_win(lasting) ? 1 : lasting.share_lost();
    const float drop = expected_result(lasting.best_score) - expected_result(lasting.score);
    const std::pair damage(lasting.is_costly(), drop + (lasting.is_costly() ? kWeightOfFinality * finality : 0));
    if (worst && damage <= worst_damage) continue;
    worst = turn;
    worst_damage = damage;
  }
  if (!worst) return std::nullopt;
  const Judgement& judgement = judgements[*worst];
  const std::size_t last_ply = game.moves().size() - (game.position().side_to_move == judgement.side ? 2 : 1);
  const std::size_t ply = last_ply - 2 * (judgements.size() - 1 - *worst);
  return TurningPoint{ply, kind_of(game.positions()[ply], outcome, judgements.subspan(*worst)), judgement};
}

}  // namespace hnefatafl::engine
