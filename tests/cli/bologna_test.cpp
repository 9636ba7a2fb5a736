// Bologna bots in tournament, worker, bot and replay, and the house as one.

#include <csignal>

#include "actors/runner/frame_socket.h"
#include "actors/runner/uci_engine.h"
#include "engine/rules/fen.h"
#include "engine/util/rng.h"
#include "events/formats/bologna/messages.h"
#include "tests/support/bologna_bench.h"

namespace hnefatafl::test {
namespace {

const std::string kAshtonMatch = "hnefatafl tournament --variant ashton --seed 3 --json ";
const std::string kAmpleTime = " --movetime 60000 ";

void check_all_end_on_board(const std::string& standings, int games) {
  const Json tournament(standings);
  CHECK(tournament["gamesPlayed"].integer() == games);
  for (const char* fault : {"timeout", "illegal_move", "engine_failure"}) CHECK_FALSE(tournament["endings"].has(fault));
}

/// The test's own side of a game with `hnefatafl engine --bologna`.
struct MockReferee {
  explicit MockReferee(const std::string& flags = "--depth 4")
      : house(fmt::format("exec hnefatafl engine {} --bologna wHiTe 60 {}", flags, listener.address())) {
    eventually([&] { return (link = listener.accept(10)).has_value(); });
    CHECK(receive() == R"("hnefatafl")");
  }

  std::string receive() {
    std::optional<std::string> message;
    eventually([&] { return (message = link->receive(10)).has_value(); });
    return *message;
  }

  void show(const engine::Line& game) {
    link->send(state_message(events::bologna::state_at(game, game.moves().size())));
  }

  actors::LoopbackListener listener =
      actors::LoopbackListener::open(actors::LoopbackListener::random_address(), 5800).value();
  Process house;
  std::optional<actors::FrameSocket> link;
};

}  // namespace

TEST_CASE_METHOD(BolognaBench, "Bologna bots play each other and UCI engines, many games at once") {
  const std::string engines = bologna_bot("sound", "sound") + bologna_bot("lenient {role} 7 {address}", "lenient") +
                              "--engine 'uci=hnefatafl engine' --engine "
                              "'house=hnefatafl engine --depth 1 --bologna' --protocol bologna";
  check_all_end_on_board(
      output_of(kAshtonMatch + "--option Hash=1 --depth 1 --games 2 --concurrency 6 --data all" + kAmpleTime + engines),
      12);
  CHECK_THAT(output_of("hnefatafl verify all"), contains("12 games"));
  CHECK(output_of(R"(hnefatafl export all | jq -r 'select(.type == "EngineDeclared").idName' | sed -n 1,2p)") ==
        "Rändom\nBare name\n");
  CHECK(output_of("cut -d' ' -f1,2 arguments | sort -u") == "BLACK 60\nBLACK 7\nWHITE 60\nWHITE 7\n");
  CHECK(output_of("cut -d' ' -f3 arguments | grep '^127[.]' | sort -u | wc -l") == "14\n");
  wait_for_no_engines();
}

TEST_CASE_METHOD(BolognaBench, "a Bologna bot gets every state, from the start to the result") {
  output_of(kAshtonMatch + bologna_bot("sound") + "--engine random --games 2 --concurrency 1 --data two" + kAmpleTime);
  const auto plies = std::stoi(words_of(output_of("hnefatafl verify two")).at(5));
  CHECK(std::stoi(output_of("cat seen-* | wc -l")) == plies + 2);
  for (const std::string role : {"WHITE", "BLACK"}) {
    CHECK(output_of("head -1 seen-" + role) ==
          events::bologna::state_message({engine::start_position(engine::Variant::ashton)}) + "\n");
    CHECK_THAT(output_of("tail -1 seen-" + role), contains("KING") && (contains("WIN\"}") || contains("DRAW")));
  }
}

TEST_CASE_METHOD(BolognaBench, "a Bologna bot's first state is White's, even from an opening where Black moves") {
  check_all_end_on_board(output_of(kAshtonMatch + bologna_bot("sound") +
                                   "--engine random --games 2 --concurrency 1 --random-plies 1" + kAmpleTime),
                         2);
  CHECK(output_of("head -qn2 seen-* | jq -r .turn | head -3") == "WHITE\nBLACK\nWHITE\n");
}

TEST_CASE_METHOD(BolognaBench, "a Bologna bot that fails loses the game, which keeps the cause and its output") {
  const auto [habit, reason, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"crash", "engine_failure", "died of signal 11 (Segmentation fault) and sent no move"},
      {"hang", "timeout", "sent no move within 1.001 s"},
      {"close", "engine_failure", "closed its connection and sent no move"},
      {"unframed", "engine_failure", "sent a frame of 2065852018 bytes, where the most is 65536"},
      {"short", "engine_failure", "exited with status 3 and sent no move, but only 5 bytes of a frame"},
      {"garbage", "engine_failure", "sent a move that is not JSON: 'e3 "},
      {"partial", "engine_failure", "sent a move without 'to'"},
      {"illegal", "illegal_move", "played the illegal move 'a1i9'"},
  }));
  const std::string time = reason == "timeout" ? " --movetime 1000 --patience 0.001" : kAmpleTime;
  const auto result =
      run(kAshtonMatch + bologna_bot(habit, "bad") + "--engine random --games 2 --concurrency 2 --data lost" + time);
  REQUIRE(result.status == 0);
  CHECK_THAT(result.err, contains("bad forfeits game") && contains(cause) && !contains("\x1B"));
  CHECK(Json(result.out)["endings"].dump() == fmt::format(R"({{"{}":2}})", reason));
  CHECK(Json(result.out)["standings"].items().at(1)["losses"].integer() == 2);
  CHECK_THAT(output_of("hnefatafl verify lost; hnefatafl replay lost --game 2"),
             contains(cause) && contains("| last words") && !contains("\x1B"));
  wait_for_no_engines();
}

TEST_CASE_METHOD(BolognaBench, "a Bologna bot may print without end, and overstep its first move by a warm-up") {
  const std::string rest = "--engine random --games 2 --concurrency 2 ";
  check_all_end_on_board(output_of(kAshtonMatch + bologna_bot("flood") + rest + kAmpleTime), 2);
  const std::string slow = kAshtonMatch + "--movetime 1000 --patience 0.1" + bologna_bot("slow");
  CHECK(Json(output_of(slow + rest))["endings"].dump() == R"({"timeout":2})");
  check_all_end_on_board(output_of(slow + "--warm-up 60 --data warm " + rest), 2);
  CHECK_THAT(output_of("hnefatafl verify warm"), contains("2 games"));
}

// One test, since each of these listens on 127.0.0.1.
TEST_CASE_METHOD(BolognaBench, "a Bologna bot that does not come to its address loses, or is told the way to run") {
  const std::string rest = "--engine random --games 4 --concurrency 4" + kAmpleTime;
  check_fails(kAshtonMatch + bologna_bot("localhost", "deaf") + rest,
              "cannot start deaf: the engine ignores the address that it is given, and dials 127.0.0.1. Add --address "
              "localhost");
  check_all_end_on_board(output_of(kAshtonMatch + bologna_bot("localhost") + "--address localhost " + rest), 4);

  const auto absent = run(kAshtonMatch + bologna_bot("absent") + "--start-timeout 0.3 " + rest);
  CHECK(Json(absent.out)["endings"].dump() == R"({"engine_failure":4})");
  CHECK_THAT(absent.err, contains("did not connect to 127.") && contains("within 0.3 s"));
  const auto early = run(kAshtonMatch + "--engine 'echo no JVM; exit 4 #' --protocol bologna " + rest);
  CHECK_THAT(early.err, contains("exited with status 4 before it connected") && contains("no JVM"));
  check_fails(kAshtonMatch + "--engine ./nothing --protocol bologna " + rest, "./nothing: not found");
  wait_for_no_engines();
}

TEST_CASE_METHOD(BolognaBench, "no Bologna bot outlives a tournament that is stopped") {
  Process tournament(in_folder(kAshtonMatch + bologna_bot("hang", "a") + bologna_bot("hang", "b") + kAmpleTime));
  wait_for_file("hung");
  tournament.signal(GENERATE(SIGINT, SIGKILL));
  CHECK(tournament.wait().status != 0);
  wait_for_no_engines();
}

TEST_CASE_METHOD(BolognaBench, "flags that a Bologna bot cannot play by are refused") {
  const std::string match = kAshtonMatch + "--engine random" + bologna_bot("sound");
  for (const char* time : {"", "--movetime 1500", "--tc 10+1", "--nodes 5", "--movetime 1000 --engine-limit tc=5"})
    check_fails(match + time, "takes whole seconds for each move and no clock", 2);
  check_fails(match + kAmpleTime + "--engine-limit depth=2", "takes no limit of nodes or depth", 2);
  check_fails(match + kAmpleTime + "--option Hash=1", "a Bologna bot has no options", 2);
  check_fails(match + kAmpleTime + "--engine house:1 --protocol bologna", "house:1 is built in", 2);
  check_fails(match + kAmpleTime + "--engine house:1 --warm-up 1", "--warm-up is for an engine with --protocol", 2);
  check_fails(match + kAmpleTime + "--engine x --address localhost", "--address is for an engine with --protocol", 2);
  check_fails("hnefatafl tournament --engine random" + bologna_bot("sound") + kAmpleTime, "is for --variant ashton", 2);
  check_fails("hnefatafl bot --name B --variant ashton" + bologna_bot("sound"), "takes whole seconds", 2);
}

TEST_CASE_METHOD(BolognaBench, "a worker plays Bologna bots, and is turned away without the protocol or the variant") {
  const std::string bot = bologna_bot("sound", "bot");
  const std::string uci = " --engine 'uci=hnefatafl engine' ";
  Process coordinator(
      in_folder(kAshtonMatch + bot + uci + "--depth 1 --games 4 --concurrency 0 --listen 0" + kAmpleTime));
  const std::string worker = "hnefatafl worker --connect " + wait_for_notice(coordinator, "listening on 127.0.0.1:");
  check_fails(worker + uci + "--engine bot=random", "its engine bot needs --protocol bologna");
  check_fails(worker + bot + engine("uci", ":"), "uci does not play ashton");
  output_of(worker + bot + uci);
  check_all_end_on_board(coordinator.wait().out, 4);
}

TEST_CASE_METHOD(BolognaBench, "a Bologna bot plays on a server, in a process for each game") {
  const ServerProcess server = serve("");
  const std::string bot = fmt::format("env XDG_STATE_HOME={} hnefatafl bot --server {} --variant ashton --name B{}{}",
                                      path(), server.url, bologna_bot("sound"), kAmpleTime);
  const auto queued = run(bot + "--level 1 --games 2");
  CHECK_THAT(queued.out, contains("game 2: ") && !contains("resignation"));
  CHECK(output_of("wc -l < pids; cat seen-* | grep -cE 'WIN|DRAW'") == "3\n2\n");

  Client organiser = Client::registered(server.port, "Organiser");
  ok(organiser.post("Tournaments",
                    R"({"name":"Cup","variant":"ashton","house":[1],"gamesPerPair":4,"concurrency":4})"));
  Process playing(in_folder(bot + "--tournament 1"));
  wait_for_notice(playing, "is in tournament 1");
  ok(organiser.post("StartTournament?tournamentId=1"));
  CHECK_THAT(playing.wait().out, contains("tournament 1 is finished"));
  const Json tournament = ok(organiser.get("Tournament?tournamentId=1"));
  check_all_end_on_board(tournament.dump(), 4);
  CHECK_FALSE(tournament["endings"].has("resignation"));
  wait_for_no_engines();
}

TEST_CASE_METHOD(BolognaBench, "replay asks a Bologna bot about a position") {
  output_of(kAshtonMatch + "--engine random --engine house:1 --games 2 --data two");
  const std::string replay = "hnefatafl replay two --game 1 --ply 1 --format json ";
  CHECK(output_of(replay + bologna_bot("sound") + kAmpleTime + "| jq -c '.engine | map([.ply, .error])'") ==
        "[[1,null]]\n");
  check_fails(replay + bologna_bot("crash") + kAmpleTime, "after ply 1, the engine died of signal 11");
  check_fails("hnefatafl replay data --game 1" + bologna_bot("sound") + kAmpleTime, "does not play hnefatafl", 2);
}

TEST_CASE("the house on a referee works out the moves, and so plays as it does when it is sent them") {
  MockReferee referee;
  actors::UciEngine twin({.command = program() + " engine"});
  twin.set_variant(engine::Variant::ashton);
  engine::Line game(engine::start_position(engine::Variant::ashton));
  for (engine::Rng rng(1); referee.show(game), !game.outcome();) {
    if (game.position().side_to_move == engine::Side::attackers) {
      game.play(rng.pick(generate_moves(game.position())));
      continue;
    }
    const std::string move = events::bologna::read_move(referee.receive());
    REQUIRE(move == twin.think(game, {.depth = 4}).move);
    game.play(engine::parse_move(move).value());
  }
  const auto result = referee.house.wait();
  CHECK(result.status == 0);
  CHECK(result.out.ends_with(fmt::format("\n{}\n", name_of(game.outcome().value().status))));
}

TEST_CASE("the house names what is wrong with a referee") {
  const auto [message, cause] = GENERATE(table<std::string, std::string>({
      {"", "the referee has gone without a result"},
      {R"({"board":[[]],"turn":"WHITE"})", "the referee sent a state whose board is not 9 by 9"},
      {std::string(70'000, ' '), "the referee sent a frame of 70000 bytes"},
  }));
  MockReferee referee;
  message.empty() ? referee.link.reset() : referee.link->send(message);
  const auto result = referee.house.wait();
  CHECK(result.status == 1);
  CHECK_THAT(result.err, contains(cause));
}

TEST_CASE_METHOD(Workbench, "the house refuses wrong arguments for a referee") {
  check_fails("hnefatafl engine --bologna", "--bologna", 2);
  check_fails("hnefatafl engine --bologna green", "'green' is not WHITE or BLACK", 2);
  check_fails("hnefatafl engine --bologna black 0.5", "SECONDS", 2);
  check_fails("hnefatafl engine --depth 3", "need --bologna", 2);
  check_fails("hnefatafl engine --option Level=9", "--option: Level needs a whole number from 0 to 5", 2);
  check_fails("hnefatafl engine --bologna black 1 " + actors::LoopbackListener::random_address(),
              "no referee is listening on port 5801");
}

}  // namespace hnefatafl::test
