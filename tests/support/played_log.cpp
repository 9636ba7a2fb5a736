#include "tests/support/played_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <stdexcept>

#include "events/accounts/accounts.h"
#include "events/game/game.h"
#include "events/queue/queue.h"
#include "events/ratings/ratings.h"
#include "tests/support/json.h"
#include "tests/support/recorded_events.h"

namespace hnefatafl::test {
namespace {

using namespace events;

constexpr std::size_t kPlayers = 1000;
constexpr std::size_t kGamesAtOnce = 64;

/// The real decisions, with no actors.
class Club {
 public:
  Club(Log& log, std::size_t players) : log_(log) {
    apply(decide(accounts_, OpenHouse{}));
    for (std::size_t i = 0; i < players; ++i) {
      apply(decide(accounts_, Register{fmt::format("bot{}", i)}));
      idle_.push_back(accounts_.players.back().player);
    }
  }

  Game start_game() {
    for (const WantSide side : {WantSide::attackers, WantSide::defenders}) {
      apply(decide(queue_, JoinQueue{{idle_.front(), WantOpponent::any, side}}, {{}, now_}));
      idle_.pop_front();
    }
    return replay_game(log_, GameId{++games_}, kEndOfLog);
  }

  void play(Game& game, const std::vector<std::string>& moves, std::size_t most_plies) {
    const PlayerId player = game.setup.seats[game.position().side_to_move].player;
    const std::size_t ply = game.moves.size();
    const Millis thinking = now_ - times_.at(game.turn_seq - 1);
    apply(ply < most_plies ? decide(game, PlayMove{game.id(), player, moves.at(ply)}, {thinking})
                           : decide(game, Resign{game.id(), player}, {thinking}),
          &game);
    if (!game.is_over()) return;
    apply(decide(ratings_, RateNextGame{}));
    idle_.insert(idle_.end(), {game.setup.seats.defenders.player, game.setup.seats.attackers.player});
  }

 private:
  void apply(const Decision& decision, Game* game = nullptr) {
    if (decision.refusal) throw std::runtime_error(decision.refusal->message);
    const Seq last = log_.append({kEndOfLog}, decision.events, now_).value();
    log_.read(last - decision.events.size(), last, [&](const Recorded& recorded) {
      times_.push_back(recorded.time);
      evolve(accounts_, recorded);
      evolve(queue_, recorded);
      evolve(ratings_, recorded);
      if (game != nullptr) evolve(*game, recorded);
    });
    now_ += Millis{1};
  }

  Log& log_;
  Instant now_ = kMorning;
  std::deque<Instant> times_;  ///< Of each event.
  Accounts accounts_;
  Queue queue_;
  Ratings ratings_;
  std::deque<PlayerId> idle_;
  std::uint32_t games_ = 0;
};

}  // namespace

std::vector<std::vector<std::string>> sample_games() {
  std::vector<std::vector<std::string>> games;
  for (const Json& game : read_vectors("games.jsonl")) games.push_back(words_of(game["moves"].text()));
  return games;
}

std::size_t play_games(Log& log, std::size_t games, std::size_t most_plies) {
  const auto samples = sample_games();
  Club club(log, std::min(kPlayers, 2 * games));
  std::vector<Game> active;
  std::size_t plies = 0;
  for (std::size_t started = 0; started < games || !active.empty();) {
    for (; started < games && active.size() < kGamesAtOnce; ++started) active.push_back(club.start_game());
    for (Game& game : active) {
      club.play(game, samples[(number_of(game.id()) - 1) % samples.size()], most_plies);
      if (game.is_over()) plies += game.moves.size();
    }
    std::erase_if(active, [](const Game& game) { return game.is_over(); });
  }
  return plies;
}

}  // namespace hnefatafl::test
