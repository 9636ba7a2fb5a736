#include "http/routes/past_leaderboard.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/util/ascii.h"
#include "events/archive/archive.h"
#include "events/formats/timestamp.h"
#include "events/support/unicode.h"

namespace hnefatafl::http {
namespace {

using events::PlayerRating;
using Ranks = std::vector<events::Ratings::Rank>;

/// The players are taken in slices, so that no step holds the HTTP thread or the archive for long.
constexpr std::size_t kPlayersInASlice = 1024;

/// Each holds a row for every player.
constexpr int kMostPastRankings = 16;

struct RankingJob {
  Quota::Share share;
  PastRankings::Key key;
  std::function<void(Call&, const Ranks&)> then;
  std::size_t players_done = 0;
  Ranks ranks{};  ///< They have names in place of their keys until they are sorted.
};

void sort_ranking(Call& call, const std::shared_ptr<RankingJob>& job) {
  const auto sort = [job] {
    for (events::Ratings::Rank& rank : job->ranks) rank.name_key = events::name_key(rank.name_key);
    std::sort(job->ranks.begin(), job->ranks.end());
    return std::make_shared<const Ranks>(std::move(job->ranks));
  };
  call.fetch(sort, [job](Call& self, const PastRankings::Ranking& ranking) {
    self.backend().past_rankings().last_key = job->key;
    self.backend().past_rankings().last = ranking;
    job->then(self, *ranking);
  });
}

void rank_next_slice(Call& call, const std::shared_ptr<RankingJob>& job) {
  const Backend& backend = call.backend();
  if (job->players_done >= backend.accounts().players.size()) return sort_ranking(call, job);
  const events::Moment moment = job->key.moment;
  const events::PastRatings past =
      backend.rating_history().at(moment, job->key.variant, {job->players_done, kPlayersInASlice});
  job->players_done += kPlayersInASlice;
  const auto go_on = [job, in_memory = past.found](Call& self, std::vector<PlayerRating> ratings = {}) {
    ratings.insert(ratings.end(), in_memory.begin(), in_memory.end());
    for (const PlayerRating& rating : ratings) {
      if (rating.games() > 0) job->ranks.push_back({rating, self.backend().accounts().at(rating.player).name});
    }
    rank_next_slice(self, job);
  };
  if (past.archived.empty()) return call.when_settled({}, go_on);
  call.fetch([&archive = backend.environment().log.archive(), moment,
              players = past.archived] { return archive.ratings_at(moment, players); },
             go_on);
}

}  // namespace

Field moment_input() {
  return text("at",
              "The list as it stood after the event with this seq, or at this time. A time is in UTC unless it has an "
              "offset, and a date alone means the end of that day.",
              "2026-12-25")
      .optional()
      .not_in_example();
}

std::optional<events::Moment> chosen_moment(const Call& call) {
  const auto typed = call.inputs().text("at");
  if (!typed) return std::nullopt;
  const Backend& backend = call.backend();
  if (const auto seq = engine::parse_number(engine::trim(*typed), events::Seq{0}, events::kEndOfLog)) {
    if (*seq <= backend.cursor()) return events::Moment{.seq = *seq};
    throw ApiError(ErrorCode::bad_request,
                   fmt::format("at is the seq {}, and the log ends at {}.", *seq, backend.cursor()));
  }
  const auto time = parse_typed_time(*typed, events::DayPart::last);
  if (!time) throw ApiError(ErrorCode::bad_request, fmt::format("at must be a seq, or {}.", events::kTypedTimeForms));
  // Events that are yet to come must not enter a ranking while it is made.
  const bool may_include_more = *time >= backend.rating_history().latest_change();
  return events::Moment{may_include_more ? backend.cursor() : events::kHighestSeq, *time};
}

void with_past_ranking(Call& call, events::Moment moment, engine::Variant variant,
                       std::function<void(Call&, const Ranks&)> then) {
  const PastRankings& shared = call.backend().past_rankings();
  const PastRankings::Key key{moment, variant, call.backend().rating_history().last_moderation()};
  if (shared.last && shared.last_key == key) return then(call, *shared.last);
  Quota::Share share = shared.under_way.take(kMostPastRankings);
  if (!share) {
    throw ApiError(ErrorCode::unavailable,
                   fmt::format("{} past leaderboards are being made, which is the most.", kMostPastRankings));
  }
  rank_next_slice(call, std::make_shared<RankingJob>(RankingJob{std::move(share), key, std::move(then)}));
}

}  // namespace hnefatafl::http
