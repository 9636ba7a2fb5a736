#include "tests/simulation/ledger.h"

namespace hnefatafl::test {

using namespace events;

void Ledger::add(const Recorded& recorded) {
  require(recorded.seq == history_.size() + 1, "event {} follows event {}", recorded.seq, history_.size());
  check(recorded.event);
  history_.push_back(recorded);
  evolve(accounts, recorded);
  evolve(queue, recorded);
  evolve(ratings, recorded);
  evolve(tournaments, recorded);
  if (const auto id = game_of(recorded.event)) evolve(games_.at(number_of(*id) - 1), recorded);
}

void Ledger::check(const Event& event) {
  on_event(
      event, [&](const PlayerRegistered& registered) { players_.push_back({registered.house_level.has_value()}); },
      [&](const GameStarted& started) {
        games_.emplace_back();
        count_queue_game(started, 1);
      },
      [&](const MovePlayed& played) {
        require(!game(played.game).is_over(), "game {} has a move after its end", number_of(played.game));
      },
      [&](const GameEnded& ended) {
        require(!game(ended.game).is_over(), "game {} has ended twice", number_of(ended.game));
        count_queue_game(game(ended.game).setup, -1);
      },
      [&](const GameRated& rated) {
        require(game(rated.game).awaits_rating(), "game {} is rated twice, or too soon", number_of(rated.game));
        for (const engine::Side side : engine::kSides)
          players_.at(number_of(rated.ratings[side].player) - 1).elo = rated.ratings[side].elo;
        int surplus = 0;
        for (const Player& player : players_) surplus += player.elo - engine::kStartingElo;
        require(surplus == 0, "the ratings sum to {} more than {} a player", surplus, engine::kStartingElo);
      });
}

void Ledger::count_queue_game(const GameStarted& started, int change) {
  if (!is_from_queue(started.origin)) return;
  for (const engine::Side side : engine::kSides) {
    const auto number = number_of(started.seats[side].player);
    Player& player = players_.at(number - 1);
    player.queue_games += change;
    require(player.is_house || player.queue_games <= 1, "player {} has two games from the queue", number);
  }
}

void Ledger::check_complete() const {
  for (const Game& each : games_) {
    require(each.is_over(), "game {} never ends", number_of(each.id()));
    require(!each.awaits_rating(), "game {} is never rated", number_of(each.id()));
  }
  for (const Tournament& each : tournaments.all)
    require(each.status != TournamentStatus::running, "tournament {} never ends", number_of(each.id));
}

}  // namespace hnefatafl::test
