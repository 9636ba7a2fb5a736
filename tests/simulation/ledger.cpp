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
  evolve(challenges, recorded);
  if (const auto id = game_of(recorded.event)) evolve(games_.at(number_of(*id) - 1), recorded);
}

void Ledger::check(const Event& event) {
  if (const auto id = challenge_in(event); id && !std::holds_alternative<ChallengeIssued>(event))
    require(settled_challenges_.insert(*id).second, "challenge {} has two outcomes", number_of(*id));
  on_event(
      event, [&](const PlayerRegistered& registered) { players_.push_back({registered.house_level.has_value()}); },
      [&](const GameStarted& started) {
        for (const engine::Side side : engine::kSides) {
          const PlayerId player = started.seats[side].player;
          require(started.variant() == engine::kDefaultVariant || !never_names_a_variant(accounts, player),
                  "player {} is given a variant unasked", number_of(player));
        }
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
      },
      [&](const GameVoided& voided) {
        const Game& before = game(voided.game);
        require(before.is_over() && !before.is_voided, "game {} is voided twice, or too soon", number_of(voided.game));
        for (const engine::Side side : engine::kSides)
          players_.at(number_of(before.setup.seats[side].player) - 1).owed[before.setup.variant()] -=
              before.elo_changes.value_or(engine::BySide<int>{})[side];
      });
  const auto* changes = rating_changes_in(event);
  if (changes == nullptr) return;
  const engine::Variant variant = game(game_of(event).value()).setup.variant();
  for (const engine::Side side : engine::kSides) {
    Player& player = players_.at(number_of((*changes)[side].player) - 1);
    if (std::holds_alternative<RatingReturned>(event))
      player.owed[variant] -= (*changes)[side].elo - player.elos[variant];
    player.elos[variant] = (*changes)[side].elo;
  }
  int surplus = 0;
  for (const Player& player : players_) surplus += player.elos[variant] - engine::kStartingElo;
  require(surplus == 0, "the ratings sum to {} more than {} a player", surplus, engine::kStartingElo);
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
  require(settled_challenges_.size() == number_of(challenges.last), "a challenge has no outcome");
  for (const Game& each : games_) {
    require(each.is_over(), "game {} never ends", number_of(each.id()));
    require(!each.awaits_rating(), "game {} is never rated", number_of(each.id()));
  }
  for (const Tournament& each : tournaments.all)
    require(each.status != TournamentStatus::running, "tournament {} never ends", number_of(each.id));
  for (const Player& player : players_) {
    for (const int owed : player.owed.values) require(owed == 0, "{} points of rating are never given back", owed);
  }
  for (const Tournament& each : tournaments.all) {
    const auto is_in_it = [&](const Game& one) { return tournament_of(one.setup.origin) == each.id && !one.is_voided; };
    const auto counts = [&](const Game& one) { return is_in_it(one) && one.outcome->counts(); };
    require(!each.steering.voided || std::ranges::none_of(games_, is_in_it), "tournament {} is not wholly voided",
            number_of(each.id));
    require(std::ranges::count_if(games_, counts) == each.games_played, "tournament {} miscounts its games",
            number_of(each.id));
  }
}

}  // namespace hnefatafl::test
