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
  if (rated.variant != game.variant) throw BadRecord("the game's variant is {}", engine::name_of(game.variant));
  if (rated.result != game.status()) throw BadRecord("the game ended as {}", name_of(game.status()));
}

void check_rules(const AuditState& before, const GameRated& rated) {
  engine::BySide<int> elos;
  for (const engine::Side side : engine::kSides) {
    const RatingChange& rating = rated.ratings[side];
    elos[side] =
        before.log.is_partial() ? rating.elo - rating.change : before.ratings.of(rating.player, rated.variant).elo;
  }
  const auto changes = engine::elo_changes(elos, rated.result);
  for (const engine::Side side : engine::kSides) {
    const int elo = elos[side] + changes[side];
    if (rated.ratings[side].change != changes[side] || rated.ratings[side].elo != elo)
      throw BadRecord("the rating of the {} should change by {} to {}", name_of(side), changes[side], elo);
  }
}

void check_structure(const LogState& before, const RatingReturned& returned) {
  before.check_settled(returned.game);
  for (const engine::Side side : engine::kSides) before.check_known(returned.ratings[side].player);
}

void check_rules(const AuditState& before, const RatingReturned& returned) {
  if (before.log.has_games_alone()) return;
  if (!before.ratings.results_to_return.contains(returned.game)) throw BadRecord("the game has no rating to return");
  RatingReturned due = return_of(before.ratings, returned.game);
  for (const engine::Side side : engine::kSides) {
    if (before.log.is_partial()) due.ratings[side].elo = returned.ratings[side].elo;
  }
  if (returned == due) return;
  if (returned.variant != due.variant) throw BadRecord("the game's variant is {}", engine::name_of(due.variant));
  const auto [attackers, defenders] = due.ratings;
  throw BadRecord("it should undo {}, and change the ratings by {} to {} and by {} to {}", name_of(due.result),
                  attackers.change, attackers.elo, defenders.change, defenders.elo);
}

}  // namespace hnefatafl::events
