#include "events/projections/rating_history.h"

#include <algorithm>

namespace hnefatafl::events {

RatedGames RatedGames::on(Page page, const PlayerRating& rating) {
  const auto less = [](std::uint32_t count, std::size_t skipped) {
    return static_cast<std::uint32_t>(count - std::min<std::size_t>(count, skipped));
  };
  const std::uint32_t newest = less(rating.changes(), page.offset);
  return {rating.player, rating.variant, less(newest, page.limit), newest};
}

RatingHistory::RatingHistory(const Ratings& at_snapshot) {
  for (const Ratings::Player& player : at_snapshot.players) {
    engine::ByVariant<Series>& series = players_.emplace_back();
    for (const engine::Variant variant : engine::kVariants)
      series[variant].archived = player.ratings[variant].changes();
  }
}

void RatingHistory::add(const Recorded& recorded) {
  if (std::holds_alternative<PlayerRegistered>(recorded.event)) players_.emplace_back();
  const auto* changes = rating_changes_in(recorded.event);
  if (changes == nullptr) return;
  for (const engine::Side side : engine::kSides)
    players_.at(number_of((*changes)[side].player) - 1)[rated_variant_in(recorded.event)].points.emplace_back(
        recorded.seq, RatingPoint::of(recorded, side));
}

void RatingHistory::forget_up_to(Seq seq) {
  for (engine::ByVariant<Series>& player : players_) {
    for (const engine::Variant variant : engine::kVariants) {
      auto& [archived, points] = player[variant];
      archived +=
          static_cast<std::uint32_t>(std::erase_if(points, [seq](const auto& point) { return point.first <= seq; }));
      points.shrink_to_fit();
    }
  }
}

std::vector<RatingPoint> RatingHistory::take(RatedGames& wanted) const {
  const Series& series = players_.at(number_of(wanted.player) - 1)[wanted.variant];
  std::vector<RatingPoint> points;
  for (; !wanted.empty() && wanted.up_to > series.archived; --wanted.up_to)
    points.push_back(series.points.at(wanted.up_to - series.archived - 1).second);
  return points;
}

}  // namespace hnefatafl::events
