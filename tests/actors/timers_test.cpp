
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

TEST_CASE("a pause is on no clock and costs nobody a place in the queue, and a player who overruns still loses") {
  Simulation simulation({.house_wait = std::nullopt, .move_timeout = 2s});
  const PlayerId attackers = simulation.add_player("Astrid");
  const GameId game = simulation.start_game(attackers, simulation.add_player("Dag"));
  simulation.ask<JoinRequest>({{simulation.add_player("Third")}});
  simulation.pass(1500ms);
  for (const Millis length : {51ms, 249ms, 250ms, Millis(1h)}) simulation.pause(length);
  simulation.pass(499ms);
  REQUIRE_FALSE(simulation.ask<MoveRequest>({game, attackers, "e2d2"}).refusal);
  CHECK(events_of<MovePlayed>(simulation.log()).at(0).elapsed == 1999ms);
  CHECK(events_of<QueueLeft>(simulation.log()).empty());
  CHECK(events_of<GameInterrupted>(simulation.log()) ==
        std::vector<GameInterrupted>{{game, GameInterrupted::Cause::stall, 250ms},
                                     {game, GameInterrupted::Cause::stall, 1h}});
  simulation.pause(15s);
  simulation.pass(1999ms);
  CHECK_FALSE(simulation.game(game).is_over());
  simulation.pass(1ms);
  CHECK(verdict_of(simulation.game(game).outcome) == "attackers_win timeout");
}

TEST_CASE("a move is judged as of its arrival, however long it waits in a mailbox") {
  Simulation simulation({.move_timeout = 2s});
  const PlayerId attackers = simulation.add_player("Astrid");
  const GameId game = simulation.start_game(attackers, simulation.add_player("Dag"));
  simulation.pass(1999ms);
  simulation.system().send(MoveRequest{
      {game, attackers, "e2d2"}, Reply<engine::Status>([](const auto& /*answer*/) {}), simulation.arrival()});
  simulation.advance(1s);
  simulation.run();
  CHECK_FALSE(simulation.game(game).is_over());
  CHECK(events_of<MovePlayed>(simulation.log()).at(0).elapsed == 1999ms);
}

}  // namespace hnefatafl::test
