
#include "engine/rules/rules.h"
#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace hnefatafl::test {
namespace {

using namespace actors;
using namespace events;
using namespace std::chrono_literals;

struct HouseGame {
  HouseGame() { simulation.ask<JoinRequest>({{player, WantOpponent::any, WantSide::defenders}, 1}); }

  Simulation simulation;
  PlayerId player = simulation.add_player("Dag");
  GameId id{1};
};

}  // namespace

TEST_CASE_METHOD(HouseGame, "the house plays a whole game, with one search in the pool for each turn") {
  CHECK(simulation.game(id).moves.empty());
  while (!simulation.game(id).is_over()) {
    REQUIRE(simulation.run_searches() == 1);
    const Game game = simulation.game(id);
    if (!game.is_over())
      REQUIRE_FALSE(simulation.ask<MoveRequest>({id, player, legal_moves(game.position())[0].name()}).refusal);
  }
  CHECK(simulation.run_searches() == 0);
  CHECK(simulation.game(id).elo_changes);
}

TEST_CASE_METHOD(HouseGame, "waiting for the pool is not on the house's clock, and the player's clock then runs") {
  const Millis timeout = simulation.game(id).setup.terms.clock.time;
  for (int i = 0; i < 3; ++i) simulation.pass(timeout);
  REQUIRE_FALSE(simulation.game(id).is_over());
  simulation.run_searches();
  CHECK(events_of<MovePlayed>(simulation.log()).at(0).elapsed == 0ms);
  simulation.pass(timeout);
  CHECK(simulation.game(id).outcome == engine::Outcome{engine::Status::attackers_win, engine::EndReason::timeout});
}

TEST_CASE_METHOD(HouseGame, "the house moves once although it dies while thinking") {
  simulation.system().kill(Role::house_player);
  simulation.run();
  CHECK(simulation.run_searches() == 2);
  simulation.pass(1s);
  CHECK(simulation.run_searches() == 0);
  CHECK(simulation.game(id).moves.size() == 1);
}

TEST_CASE_METHOD(HouseGame, "the house tries again when its move is lost with an actor") {
  simulation.system().kill(Role::game_supervisor);
  simulation.run_searches();
  REQUIRE(simulation.game(id).moves.empty());
  simulation.pass(1s);
  simulation.run_searches();
  CHECK(simulation.game(id).moves.size() == 1);
}

TEST_CASE_METHOD(HouseGame, "the house drops its move when the game ends while it thinks") {
  simulation.ask<ResignRequest>({id, player});
  simulation.run_searches();
  simulation.pass(1s);
  CHECK(simulation.run_searches() == 0);
  CHECK(simulation.game(id).moves.empty());
}

TEST_CASE_METHOD(HouseGame, "the house leaves no refused move in a game that ends during its search") {
  // The resignation waits in a mailbox while the search runs, so the house's move arrives behind it.
  simulation.system().send(ResignRequest{{id, player}, Reply<>([](const Answer<>& /*answer*/) {})});
  REQUIRE(simulation.run_one_search(0));
  REQUIRE_FALSE(simulation.game(id).is_over());
  simulation.run();
  CHECK(simulation.game(id).is_over());
  CHECK(simulation.game(id).moves.empty());
  CHECK(events_of<MoveRefused>(simulation.log()).empty());
}

TEST_CASE_METHOD(HouseGame, "an exception in the house's search is its actor's death, and the next one moves") {
  simulation.break_clock_once();
  simulation.run_searches();
  simulation.pass(1s);
  CHECK(simulation.system().restarts() == 1);
  simulation.run_searches();
  CHECK(simulation.game(id).moves.size() == 1);
}

}  // namespace hnefatafl::test
