#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <vector>

#include "actors/requests.h"
#include "events/challenges/challenges.h"

namespace hnefatafl::test {

template <class... Values>
void require(bool holds, fmt::format_string<Values...> complaint, Values&&... values) {
  if (!holds) throw std::logic_error(fmt::format(complaint, std::forward<Values>(values)...));
}

/// Every fourth client is one that was written before there were variants.
inline bool never_names_a_variant(const events::Accounts& accounts, events::PlayerId player) {
  return number_of(player) % 4 == 0 && !accounts.at(player).house_level;
}

/// A fold of a log, which throws on an event that breaks an invariant. It keeps its own counts for those, so that a bug
/// in an aggregate cannot hide itself.
class Ledger {
 public:
  void add(const events::Recorded& recorded);

  /// Requires that every game is over, and rated if it should be.
  void check_complete() const;

  const std::vector<events::Recorded>& history() const { return history_; }
  const events::Game& game(events::GameId id) const { return games_.at(number_of(id) - 1); }
  const std::vector<events::Game>& games() const { return games_; }

  events::Accounts accounts;
  events::Queue queue;
  events::Ratings ratings;
  events::Tournaments tournaments;
  events::Challenges challenges;

 private:
  struct Player {
    bool is_house = false;
    events::Elos elos = events::kStartingElos;
    int queue_games = 0;
    engine::ByVariant<int> owed{};  ///< For voided games.
  };

  void check(const events::Event& event);
  void count_queue_game(const events::GameStarted& started, int change);

  std::vector<events::Recorded> history_;
  std::vector<events::Game> games_;
  std::vector<Player> players_;
  std::set<events::ChallengeId> settled_challenges_;
};

}  // namespace hnefatafl::test
