// The actor that plays the house's games. It learns of its turns from the log, and searches in the pool.

#include <algorithm>
#include <random>
#include <unordered_map>
#include <unordered_set>

#include "actors/runtime/actor_shell.h"
#include "engine/rules/rules.h"
#include "engine/search/level.h"
#include "events/log/follower.h"

namespace hnefatafl::actors {
namespace {

using events::EventTypes;
using events::GameId;
using events::PlayerId;

constexpr events::Millis kLongestSearch{2000};

static_assert(events::kHouseLevels == engine::kLevels);

events::Millis time_to_think(const events::Game& game) {
  const events::Millis most = std::min(kLongestSearch, game.current.time_for_move() / 4);
  const auto increment = game.setup.terms.clock.increment;
  return increment ? std::min(most, game.current.time_for_move() / 30 + *increment / 2) : most;
}

/// A ladder's ratings rest on the levels' strength, and a challenger could win rating by setting a short clock. So in
/// those games a search is whole, and off the clock.
bool is_house_timed(const events::GameStarted& setup) {
  return !ladder_slot_of(setup.origin) && !(challenge_of(setup.origin) && setup.terms.rated);
}

Lane lane_of(const events::Game& game) {
  if (const auto tournament = tournament_of(game.setup.origin)) return Lane::of(*tournament);
  const PlayerId opponent = game.setup.seats[opponent_of(game.current.side_to_move())].player;
  // A player has one game from the queue, but can have many from challenges.
  return is_from_queue(game.setup.origin) ? Lane{Lane::Kind::queue_game, number_of(opponent)} : Lane::of(opponent);
}

/// One turn's search, run in the search pool. The house's clock is held while the job is queued.
struct HouseSearch {
  ContextPtr context;
  events::PlayMove command;
  events::Mark turn;
  int level;
  std::uint64_t seed;
  WeakSender<HousePlayerActor> tell_house;

  void operator()(const std::stop_token& stop) {
    const ListeningClock& time = context->turn_clocks.time();
    const events::Instant start = time.now();
    const events::Game game =
        replay_game(context->log, command.game, events::kEndOfLog, events::Reach::memory).value_or(events::Game{});
    const bool is_stale = !game.exists() || game.is_over() || game.moves.size() != command.ply;
    const bool is_timed = is_house_timed(game.setup);
    if (is_timed || is_stale) context->turn_clocks.release(command.game, turn);
    if (is_stale) return tell_house(HouseTurnDone{command.game, true});
    const events::Instant enough = start + time_to_think(game);
    const auto must_stop = [&] { return stop.stop_requested() || (is_timed && time.now() >= enough); };
    command.move = house_move(game.so_far(), level, seed, {.must_stop = must_stop}).name();
    const Reply<engine::Status> reply([tell = tell_house, id = command.game](const auto& answer) {
      tell(HouseTurnDone{id, !answer.refusal});
    });
    if (!is_timed) context->turn_clocks.release(command.game, turn);
    context->game_supervisor.send(MoveRequest{command, reply, time.arrival()});
  }
};

class HousePlayer {
 public:
  HousePlayer(HousePlayerActor::pointer self, ContextPtr context)
      : self_(self),
        context_(std::move(context)),
        follower_(context_->log, events::Head::appended, log_waker<HousePlayerActor>(self), "house_player"),
        rng_(context_->seed + context_->restarts) {}

  HousePlayerActor::behavior_type make_behavior() {
    restore(*follower_.snapshot());
    catch_up();
    for (const GameId game : games_) take_turn(game);
    return {
        [this](LogGrew) { catch_up(); },
        [this](HouseTurnDone done) {
          if (done.accepted) return look_again(done.game);
          self_->delayed_send(self_, kRetryDelay, RetryHouseTurn{done.game});
        },
        [this](RetryHouseTurn retry) { look_again(retry.game); },
    };
  }

 private:
  void restore(const events::Snapshot& snapshot) {
    const auto visit = [this](const events::Recorded& recorded) { note(recorded.event); };
    snapshot.account_events.replay(visit);
    snapshot.replay_games(visit);
  }

  void catch_up() {
    // While the house has no game, other players' moves do not wake it.
    constexpr auto kWhenIdle = EventTypes::of<events::PlayerRegistered, events::GameStarted, events::GameEnded>();
    std::unordered_set<GameId> changed;
    const auto visit = [&](const events::Recorded& recorded) {
      note(recorded.event);
      if (const auto game = game_of(recorded.event); game && games_.contains(*game)) {
        changed.insert(*game);
      } else if (game) {
        changed.erase(*game);
      }
    };
    if (games_.empty()) follower_.catch_up(kWhenIdle, visit);
    if (!games_.empty()) follower_.catch_up(EventTypes::all(), visit);
    for (const GameId game : changed) take_turn(game);
  }

  void note(const events::Event& event) {
    on_event(
        event,
        [this](const events::PlayerRegistered& registered) {
          // A log may come from a version with more levels.
          if (registered.house_level)
            levels_.emplace(registered.player, std::clamp(*registered.house_level, 1, engine::kLevels));
        },
        [this](const events::GameStarted& started) {
          if (levels_.contains(started.seats.attackers.player) || levels_.contains(started.seats.defenders.player)) {
            games_.insert(started.game);
          }
        },
        [this](const events::GameEnded& ended) { games_.erase(ended.game); });
  }

  void take_turn(GameId id) {
    if (!games_.contains(id) || thinking_.contains(id) || !context_->log.is_writable(follower_.mark().epoch)) return;
    const events::Game game = replay_game(context_->log, id, events::kEndOfLog);
    const PlayerId player = game.setup.seats[game.position().side_to_move].player;
    const auto level = levels_.find(player);
    if (game.is_over() || outcome_of(game.so_far()) || level == levels_.end()) return;
    thinking_.insert(id);
    // The opponent may resign during the search. The late move is no fault, so its refusal is not recorded.
    const events::PlayMove command{
        .game = id, .player = player, .move = "", .ply = game.moves.size(), .keep_if_refused = false};
    const events::Mark turn{game.turn_seq, follower_.mark().epoch};
    context_->turn_clocks.hold(id, turn);
    context_->search_pool.submit(lane_of(game),
                                 linked_to(self_, HouseSearch{.context = context_,
                                                              .command = command,
                                                              .turn = turn,
                                                              .level = level->second,
                                                              .seed = rng_(),
                                                              .tell_house = WeakSender<HousePlayerActor>(self_)}));
  }

  void look_again(GameId game) {
    thinking_.erase(game);
    take_turn(game);
  }

  HousePlayerActor::pointer self_;
  ContextPtr context_;
  events::Follower follower_;
  std::unordered_map<PlayerId, int> levels_;
  std::unordered_set<GameId> games_;
  std::unordered_set<GameId> thinking_;
  std::mt19937_64 rng_;
};

}  // namespace

HousePlayerActor spawn_house_player(caf::actor_system& system, const ContextPtr& context) {
  return spawn_actor<HousePlayerActor, HousePlayer>(system, context);
}

}  // namespace hnefatafl::actors
