#include "events/ratings/ratings.h"

#include "tests/events/story.h"
#include "tests/support/property.h"

namespace hnefatafl::test {
namespace {

using namespace events;
using engine::Status;

struct RatingsStory : Story<Ratings> {
  RatingsStory() {
    std::uint32_t id = 0;
    for (const char* name : {"Dag", "bera", "Cnut", "Alf", "Idle"}) happen(PlayerRegistered{PlayerId{++id}, name});
  }

  void finish(std::uint32_t attackers, std::uint32_t defenders, Status result, bool rated = true) {
    happen(
        GameStarted{{}, {{PlayerId{attackers}, 1200}, {PlayerId{defenders}, 1200}}, QueueOrigin{}, {.rated = rated}});
    happen(GameEnded{GameId{games}, {result}});
  }

  void rate_all() {
    while (!apply(decide(state, RateNextGame{})).events.empty()) {
    }
  }

  std::vector<std::uint32_t> leaders(Page page = {0, 10}) const {
    std::vector<std::uint32_t> ids;
    for (const PlayerRating& rating : state.leaders({page})) ids.push_back(number_of(rating.player));
    return ids;
  }
};

}  // namespace

TEST_CASE_METHOD(RatingsStory, "a game is rated once, from the ratings at that point of the log") {
  finish(1, 2, Status::attackers_win);
  finish(1, 2, Status::attackers_win);
  finish(1, 2, Status::attackers_win, false);
  rate_all();
  CHECK(state.of(PlayerId{1}, engine::kDefaultVariant) == PlayerRating{PlayerId{1}, 1231, 2, 0, 0});
  CHECK(state.of(PlayerId{2}, engine::kDefaultVariant) == PlayerRating{PlayerId{2}, 1169, 0, 2, 0});
}

TEST_CASE_METHOD(RatingsStory, "leaders go by Elo, then wins, then name") {
  finish(3, 2, Status::draw);
  finish(1, 4, Status::draw);
  rate_all();
  CHECK(leaders() == std::vector<std::uint32_t>{4, 2, 3, 1});
  happen(GameRated{GameId{9}, Status::attackers_win, {{PlayerId{1}, 1200, 0}, {PlayerId{4}, 1199, -1}}});
  CHECK(leaders() == std::vector<std::uint32_t>{1, 2, 3, 4});
  CHECK(leaders({1, 2}) == std::vector<std::uint32_t>{2, 3});
  CHECK(leaders({9, 2}).empty());
}

TEST_CASE("ratings always sum to 1200 a player") {
  check_property("over any run of results", [] {
    RatingsStory story;
    for (int games = pick(0, 60); games > 0; --games) {
      const auto attackers = static_cast<std::uint32_t>(pick(0, 5));
      const auto defenders = (attackers + static_cast<std::uint32_t>(pick(1, 5))) % 5;
      story.finish(attackers + 1, defenders + 1, static_cast<Status>(pick(1, 4)));
      if (pick(0, 2) == 0) story.rate_all();
    }
    story.rate_all();
    int elo = 0;
    int results = 0;
    for (const Ratings::Player& player : story.state.players) {
      const PlayerRating& rating = player.ratings[engine::kDefaultVariant];
      elo += rating.elo;
      results += rating.wins + rating.losses + rating.draws;
    }
    RC_ASSERT(elo == 5 * 1200);
    RC_ASSERT(results == 2 * static_cast<int>(story.games));
  });
}

}  // namespace hnefatafl::test
