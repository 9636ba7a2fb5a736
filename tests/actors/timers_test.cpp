
#include "tests/engine/verdict.h"
#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace hnefatafl::test {

using namespace actors;
using namespace events;
using namespace std::chrono_literals;

TEST_CASE("a game that nobody touches is lost on time and rated") {
  Simulation simulation;
  const PlayerId attackers = simulation.add_player("Astrid");
  const GameId game = simulation.start_game(attackers, simulation.add_player("Dag"));
  simulation.pass(500s);
  REQUIRE_FALSE(simulation.ask<MoveRequest>({game, attackers, "e2d2"}).refusal);

  SECTION("with every actor alive") {}
  SECTION("after its actor is killed") { simulation.system().kill(game); }
  SECTION("after the game supervisor is killed") { simulation.system().kill(Role::game_supervisor); }
  simulation.pass(600s - 1ms);
  CHECK_FALSE(simulation.game(game).is_over());
  simulation.pass(1ms);
  CHECK(verdict_of(simulation.game(game).outcome) == "attackers_win timeout");
  CHECK(simulation.game(game).elo_changes == engine::BySide<int>{16, -16});
}

TEST_CASE("a queue entry lapses 60 s after its last poll") {
  Simulation simulation({.house_wait = std::nullopt});
  const PlayerId player = simulation.add_player("Astrid");
  simulation.ask<JoinRequest>({{player}});
  simulation.pass(59s);

  SECTION("a poll") { simulation.ask<PollRequest>({player}); }
  SECTION("a respawn of the matchmaker counts as one") { simulation.system().kill(Role::matchmaker); }
  simulation.pass(60s - 1ms);
  CHECK(events_of<QueueLeft>(simulation.log()).empty());
  simulation.pass(1ms);
  CHECK(events_of<QueueLeft>(simulation.log()) == std::vector{QueueLeft{player, QueueLeft::Reason::expired}});
}

TEST_CASE("a player who has stopped polling is given no house game") {
  Simulation simulation;
  simulation.ask<JoinRequest>({{simulation.add_player("Astrid")}});
  simulation.pass(10s);
  simulation.pass(1h);
  CHECK(events_of<GameStarted>(simulation.log()).empty());
}

}  // namespace hnefatafl::test
