#include "events/ratings/checks.h"

namespace hnefatafl::events {

void check_structure(const LogState& before, const GameRated& rated) {
  before.check_started(rated.game);
  const auto unsettled = before.unsettled.find(rated.game);
  if (unsettled == before.unsettled.end() || !unsettled->second.awaits_rating()) {
    throw BadRecord("the game is still active, is not a rated one, or has been rated");
  }
  const GameSummary game = summary_of(unsettled->second);
  for (const engine::Side side : engine::kSides) {
    if (rated.ratings[side].player != game.players[side]) throw BadRecord("another player had the {}", name_of(side));
  }
  if (rated.result != game.status()) throw BadRecord("the game ended as {}", name_of(game.status()));
}

void check_rules(const AuditState& before, const GameRated& rated) {
  engine::BySide<int> elos;
  for (const engine::Side side : engine::kSides) {
    const RatingChange& rating = rated.ratings[side];
    elos[side] = before.log.only_game ? rating.elo - rating.change : before.ratings.at(rating.player).rating.elo;
  }
  const auto changes = engine::elo_changes(elos, rated.result);
  for (const engine::Side side : engine::kSides) {
    const int elo = elos[side] + changes[side];
    if (rated.ratings[side].change != changes[side] || rated.ratings[side].elo != elo)
      throw BadRecord("the rating of the {} should change by {} to {}", name_of(side), changes[side], elo);
  }
}

}  // namespace hnefatafl::events
