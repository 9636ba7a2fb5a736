
#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace hnefatafl::test {
namespace {

using namespace actors;
using namespace events;
using namespace std::chrono_literals;
using Code = Refusal::Code;

struct TwoPlayers {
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

}  // namespace

TEST_CASE_METHOD(TwoPlayers, "a killed game actor is respawned with the game's moves") {
  const GameId game = simulation.start_game(attackers, defenders);
  simulation.ask<MoveRequest>({game, attackers, "e2d2"});
  kill(game);
  CHECK(simulation.ask<MoveRequest>({game, attackers, "d2e2"}).refusal.value().code == Code::not_your_turn);
  CHECK_FALSE(simulation.ask<MoveRequest>({game, defenders, "e3h3", 1}).refusal);
}

TEST_CASE_METHOD(TwoPlayers, "a killed matchmaker is respawned with its queue and its games") {
  simulation.ask<JoinRequest>({{attackers}});
  kill(Role::matchmaker);
  simulation.ask<JoinRequest>({{defenders}});
  kill(Role::matchmaker);
  CHECK(simulation.ask<JoinRequest>({{attackers}}).refusal.value().game == GameId{1});
}

TEST_CASE_METHOD(TwoPlayers, "a killed rating board rates what it missed, and nothing twice") {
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
  CHECK(simulation.ask<RatingRequest>({attackers}).value == PlayerRating{attackers, 1231, 2, 0, 0});
}

TEST_CASE_METHOD(TwoPlayers, "a killed registrar is respawned with its names") {
  kill(Role::registrar);
  CHECK(simulation.ask<RegisterRequest>({"ASTRID"}).refusal.value().code == Code::name_taken);
  CHECK(simulation.add_player("Third") == PlayerId{8});
}

TEST_CASE_METHOD(TwoPlayers, "a request that dies with its actor is answered unavailable, and changes nothing") {
  const GameId game = simulation.start_game(attackers, defenders);
  simulation.system().kill(game);
  CHECK(simulation.ask<MoveRequest>({game, attackers, "e2d2"}).refusal.value().code == Code::unavailable);
  CHECK_FALSE(simulation.ask<MoveRequest>({game, attackers, "e2d2"}).refusal);
}

TEST_CASE_METHOD(TwoPlayers, "an exception in an actor is a death like any other") {
  CHECK(simulation.ask<RatingRequest>({PlayerId{99}}).refusal.value().code == Code::unavailable);
  CHECK(simulation.system().restarts() == 1);
  CHECK_FALSE(simulation.ask<RatingRequest>({attackers}).refusal);
}

}  // namespace hnefatafl::test
