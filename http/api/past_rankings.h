#pragma once

#include <memory>
#include <vector>

#include "events/projections/rating_history.h"
#include "http/api/quota.h"

namespace hnefatafl::http {

/// What the requests for past leaderboards share: the ranking that was made last, so that its other pages cost little.
struct PastRankings {
  using Ranking = std::shared_ptr<const std::vector<events::Ratings::Rank>>;

  /// All that a ranking depends on.
  struct Key {
    events::Moment moment{};
    engine::Variant variant = engine::kDefaultVariant;
    events::Seq last_moderation = 0;

    bool operator==(const Key&) const = default;
  };

  Key last_key;
  Ranking last;
  Quota under_way;
};

}  // namespace hnefatafl::http
