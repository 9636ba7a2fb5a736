// The actor that rates each finished game once, and answers questions about ratings.

#include "actors/runtime/actor_shell.h"
#include "actors/runtime/aggregate.h"

namespace hnefatafl::actors {
namespace {

using events::Ratings;

class RatingBoard {
 public:
  RatingBoard(RatingBoardActor::pointer self, const ContextPtr& context)
      : ratings_(context->log, context->clock, log_waker<RatingBoardActor>(self), "rating_board") {}

  RatingBoardActor::behavior_type make_behavior() {
    settle();
    return {
        [this](const RatingRequest& request) {
          const Ratings& ratings = settle();
          const auto [player, variant] = request.question;
          request.reply({.as_of = ratings_.mark(), .value = ratings.of(player, variant)});
        },
        [this](const LeadersRequest& request) {
          const Ratings& ratings = settle();
          request.reply({.as_of = ratings_.mark(), .value = ratings.leaders(request.question)});
        },
        [this](const LeadersSearchRequest& request) {
          const Ratings& ratings = settle();
          request.reply({.as_of = ratings_.mark(), .value = ratings.find_leaders(request.question)});
        },
        [this](LogGrew) { settle(); },
    };
  }

 private:
  /// Rates every game that has ended so far, for read-your-writes: an answer is never behind what its asker has seen.
  const Ratings& settle() {
    ratings_.catch_up();
    while (!ratings_.state().is_settled()) {
      const Answer<> rated = ratings_.execute(
          [](const Ratings& ratings, events::Instant /*now*/) { return decide(ratings, events::RateNextGame{}); });
      if (rated.refusal) break;
    }
    return ratings_.state();
  }

  Aggregate<Ratings> ratings_;
};

}  // namespace

RatingBoardActor spawn_rating_board(caf::actor_system& system, const ContextPtr& context) {
  return spawn_actor<RatingBoardActor, RatingBoard>(system, context);
}

}  // namespace hnefatafl::actors
