#include <map>

#include "engine/rules/rules.h"
#include "tests/support/property.h"
#include "tests/support/simulation.h"

namespace hnefatafl::test {
namespace {

using namespace actors;
using namespace events;
using namespace std::chrono_literals;
using Code = Refusal::Code;

struct Table {
  Simulation simulation;
  PlayerId attackers = simulation.add_player("Astrid");
  PlayerId defenders = simulation.add_player("Dag");

  template <class Victim>
  void kill(Victim victim) {
    const auto before = simulation.system().restarts();
    simulation.system().kill(victim);
    simulation.pass(1s);
    REQUIRE(simulation.system().restarts() == before + 1);
  }
};

/// Does random things to the live actors. After each, their answers must be what a fresh fold of the log decides.
class RandomRun {
 public:
  RandomRun() {
    for (const char* name : {"a", "b", "c", "d", "e"}) players_.push_back(simulation_.add_player(name));
  }

  void step() {
    const PlayerId player = *rc::gen::elementOf(players_);
    const auto game = fold<Queue>(simulation_.log()).active_game_of(player);
    const int roll = pick(0, 20);
    if (roll == 0) {
      simulation_.system().kill(static_cast<Role>(pick(0, 6)));
      simulation_.pass(1s);
    } else if (roll == 1 && game) {
      simulation_.system().kill(*game);
      simulation_.run();
    } else if (roll == 2) {
      simulation_.pass(std::chrono::seconds(pick(1, 70)));
    } else if (roll == 3 && game) {
      RC_ASSERT(!simulation_.ask<ResignRequest>({*game, player}).refusal);
    } else if (roll < 7 || !game) {
      const auto answer =
          simulation_.ask<JoinRequest>({{player, WantOpponent::any, static_cast<WantSide>(pick(0, 3))}});
      RC_ASSERT(answer.refusal.has_value() == game.has_value());
    } else {
      move(*game, player);
    }
  }

  void check_against_log() {
    const auto ratings = fold<Ratings>(simulation_.log());
    RC_ASSERT(simulation_.ask<LeadersRequest>({0, 100}).value == ratings.leaders({0, 100}));
    RC_ASSERT(events_of<GameRated>(simulation_.log()).size() == events_of<GameEnded>(simulation_.log()).size());
    for (const auto& [game, moves] : acknowledged_) RC_ASSERT(simulation_.game(game).moves == moves);
  }

 private:
  void move(GameId id, PlayerId player) {
    const Game game = simulation_.game(id);
    const engine::MoveList moves = legal_moves(game.position);
    const engine::Move move = moves[static_cast<std::size_t>(pick(0, static_cast<int>(moves.size())))];
    const auto answer = simulation_.ask<MoveRequest>({id, player, move.name(), game.moves.size()});
    RC_ASSERT(answer.refusal.has_value() != game.is_turn_of(game.side_of(player).value()));
    if (!answer.refusal) acknowledged_[id].push_back(move);
  }

  Simulation simulation_{{.move_timeout = 100s}};
  std::vector<PlayerId> players_;
  std::map<GameId, std::vector<engine::Move>> acknowledged_;
};

}  // namespace

TEST_CASE_METHOD(Table, "a killed game actor is respawned with the game's moves") {
  const GameId game = simulation.start_game(attackers, defenders);
  simulation.ask<MoveRequest>({game, attackers, "e2d2"});
  kill(game);
  CHECK(simulation.ask<MoveRequest>({game, attackers, "d2e2"}).refusal.value().code == Code::not_your_turn);
  CHECK_FALSE(simulation.ask<MoveRequest>({game, defenders, "e3h3", 1}).refusal);
}

TEST_CASE_METHOD(Table, "a killed matchmaker is respawned with its queue and its games") {
  simulation.ask<JoinRequest>({{attackers}});
  kill(Role::matchmaker);
  simulation.ask<JoinRequest>({{defenders}});
  kill(Role::matchmaker);
  CHECK(simulation.ask<JoinRequest>({{attackers}}).refusal.value().game == GameId{1});
}

TEST_CASE_METHOD(Table, "a killed rating board rates what it missed, and nothing twice") {
  simulation.ask<ResignRequest>({simulation.start_game(attackers, defenders), defenders});
  const GameId second = simulation.start_game(attackers, defenders);
  kill(Role::rating_board);
  // Two deaths in a row make the supervisor pause, so the board is down while the game ends.
  for (int i = 0; i < 2; ++i) {
    simulation.system().kill(Role::rating_board);
    simulation.run();
  }
  simulation.ask<ResignRequest>({second, defenders});
  REQUIRE(simulation.game(second).awaits_rating());
  simulation.pass(1s);
  CHECK(simulation.ask<ProfileRequest>({attackers}).value.standing == Standing{attackers, 1231, 2, 0, 0});
}

TEST_CASE_METHOD(Table, "a killed registrar is respawned with its names") {
  kill(Role::registrar);
  CHECK(simulation.ask<RegisterRequest>({"ASTRID"}).refusal.value().code == Code::name_taken);
  CHECK(simulation.add_player("Third") == PlayerId{8});
}

TEST_CASE_METHOD(Table, "a request that dies with its actor is answered unavailable, and changes nothing") {
  const GameId game = simulation.start_game(attackers, defenders);
  simulation.system().kill(game);
  CHECK(simulation.ask<MoveRequest>({game, attackers, "e2d2"}).refusal.value().code == Code::unavailable);
  CHECK_FALSE(simulation.ask<MoveRequest>({game, attackers, "e2d2"}).refusal);
}

TEST_CASE_METHOD(Table, "an exception in an actor is a death like any other") {
  CHECK(simulation.ask<ProfileRequest>({PlayerId{99}}).refusal.value().code == Code::unavailable);
  CHECK(simulation.system().restarts() == 1);
  CHECK_FALSE(simulation.ask<ProfileRequest>({attackers}).refusal);
}

TEST_CASE("folding the log gives the live state") {
  check_property("through moves, timeouts and kills", [] {
    RandomRun run;
    for (int steps = pick(1, 80); steps > 0; --steps) run.step();
    run.check_against_log();
  });
}

}  // namespace hnefatafl::test
