#include "events/projections/rating_history.h"

#include <algorithm>

namespace hnefatafl::events {

RatingPoint RatingPoint::of(const Recorded& recorded, engine::Side side, const PlayerRating& rating,
                            Instant latest_change) {
  return {.game = game_of(recorded.event).value(),
          .elo = rating.elo,
          .change = (*rating_changes_in(recorded.event))[side].change,
          .time = recorded.time,
          .is_return = std::holds_alternative<RatingReturned>(recorded.event),
          .wins = rating.wins,
          .losses = rating.losses,
          .draws = rating.draws,
          .moment = {recorded.seq, latest_change}};
}

RatedGames RatedGames::on(Page page, const PlayerRating& rating) {
  const auto less = [](std::uint32_t count, std::size_t skipped) {
    return static_cast<std::uint32_t>(count - std::min<std::size_t>(count, skipped));
  };
  const std::uint32_t newest = less(rating.changes(), page.offset);
  return {rating.player, rating.variant, less(newest, page.limit), newest};
}

RatingHistory::RatingHistory(const Snapshot& snapshot) {
  const auto ratings = state_at<Ratings>(snapshot);
  latest_change_ = ratings.latest_change;
  for (const Ratings::Player& player : ratings.players) {
    engine::ByVariant<Series>& series = players_.emplace_back();
    for (const engine::Variant variant : engine::kVariants) series[variant].latest = player.ratings[variant];
  }
  snapshot.account_events.replay([this](const Recorded& recorded) { add_moderation(recorded); });
}

void RatingHistory::add(const Recorded& recorded) {
  if (std::holds_alternative<PlayerRegistered>(recorded.event)) players_.emplace_back();
  add_moderation(recorded);
  const auto* changes = rating_changes_in(recorded.event);
  if (changes == nullptr) return;
  latest_change_ = std::max(latest_change_, recorded.time);
  for (const engine::Side side : engine::kSides) {
    auto& [latest, points] = players_.at(number_of((*changes)[side].player) - 1)[rated_variant_in(recorded.event)];
    credit(latest, recorded.event, side);
    points.push_back(RatingPoint::of(recorded, side, latest, latest_change_));
  }
}

void RatingHistory::forget_up_to(Seq seq) {
  for (engine::ByVariant<Series>& player : players_) {
    for (const engine::Variant variant : engine::kVariants) {
      std::vector<RatingPoint>& points = player[variant].points;
      std::erase_if(points, [seq](const RatingPoint& point) { return point.moment.seq <= seq; });
      points.shrink_to_fit();
    }
  }
}

std::vector<RatingPoint> RatingHistory::take(RatedGames& wanted) const {
  const Series& series = players_.at(number_of(wanted.player) - 1)[wanted.variant];
  std::vector<RatingPoint> points;
  for (; !wanted.empty() && wanted.up_to > series.archived(); --wanted.up_to)
    points.push_back(series.points.at(wanted.up_to - series.archived() - 1));
  return points;
}

PastRatings RatingHistory::at(Moment moment, engine::Variant variant, Page players) const {
  PastRatings past;
  for (std::size_t i = players.offset; i < std::min(players.offset + players.limit, players_.size()); ++i) {
    const PlayerId player{static_cast<std::uint32_t>(i + 1)};
    if (was_banned(player, moment)) continue;
    const Series& series = players_[i][variant];
    const auto later = std::ranges::partition_point(
        series.points, [moment](const RatingPoint& point) { return point.moment.is_by(moment); });
    if (later != series.points.begin()) {
      past.found.push_back(std::prev(later)->rating_of(player, variant));
    } else if (series.archived() > 0) {
      past.archived.push_back({player, variant, 0, series.archived()});
    }
  }
  return past;
}

void RatingHistory::add_moderation(const Recorded& recorded) {
  if (EventTypes::of<PlayerBanned, PlayerRenamed>().contains(recorded.event.index())) last_moderation_ = recorded.seq;
  if (const auto* ban = std::get_if<PlayerBanned>(&recorded.event))
    bans_[ban->player].push_back({{recorded.seq, recorded.time}, ban->banned});
}

bool RatingHistory::was_banned(PlayerId player, Moment moment) const {
  const auto found = bans_.find(player);
  if (found == bans_.end()) return false;
  const std::vector<Ban>& bans = found->second;
  const auto later = std::ranges::find_if(bans, [moment](const Ban& ban) { return !ban.moment.is_by(moment); });
  return later != bans.begin() && std::prev(later)->banned;
}

}  // namespace hnefatafl::events
