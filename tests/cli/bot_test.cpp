#include <csignal>

#include "tests/support/engines.h"

namespace hnefatafl::test {
namespace {

struct BotBench : EngineBench {
  std::string bot(const std::string& flags) const {
    return fmt::format("env XDG_STATE_HOME={} hnefatafl bot --server {} {}", path("state"), server->url, flags);
  }

  void restart(const std::string& options) {
    const std::uint16_t port = server->port;
    server.emplace(fmt::format("--port {} {}", port, options), "cd " + path());
  }

  /// Against House-1. `rules` are further members of the body.
  Process::Result play_tournament(const std::string& rules, const std::string& flags) {
    Client organiser = Client::registered(server->port, "Organiser");
    ok(organiser.post("Tournaments", fmt::format(R"({{"name":"Yule","house":[1],{}}})", rules)));
    Process playing(in_folder(bot("--name Ragnar --tournament 1 " + flags)));
    wait_for_notice(playing, "is in tournament 1");
    ok(organiser.post("StartTournament?tournamentId=1"));
    return playing.wait();
  }

  std::optional<ServerProcess> server{std::in_place, "--data kept", "cd " + path()};
};

}  // namespace

TEST_CASE_METHOD(BotBench, "a bot plays from the queue, and keeps its key") {
  const std::string flags = "--engine 'hnefatafl engine' --depth 2 --level 1 --side defenders --games 1 --name ";
  CHECK_THAT(output_of(bot(flags + "Ragnar")), contains("game 1: defenders against House-1, defenders_win"));
  CHECK_THAT(output_of(bot(flags + "RAGNAR")), contains("game 2: "));
  CHECK(output_of("stat -c %a state/hnefatafl/*") == "600\n");
  CHECK_THAT(ok(Client(server->port).get("Replay?gameId=1"))["moves"].dump(), contains("depth "));

  output_of(R"(printf '\xEF\xBB\xBF %s\r\n\r\n' $(cat state/hnefatafl/*) > saved.key)");
  CHECK_THAT(output_of(bot(flags + "Ragnar --key-file saved.key")), contains("game 3: "));
  CHECK_THAT(
      output_of("HNEFATAFL_KEY=$(cat state/hnefatafl/*); export HNEFATAFL_KEY; rm -r state; " + bot(flags + "Ragnar")),
      contains("game 4: "));
  check_fails(bot(flags + "Ragnar"), "The name Ragnar is taken.");
  check_fails(bot(flags + "Other --key-file saved.key"), "it holds the key of Ragnar");
  check_fails(bot(flags + "Other --key-file export.jsonl"), "it does not hold a key");
}

TEST_CASE_METHOD(BotBench, "a bot of a variant takes its challenges, and gives its engine the moves") {
  Process playing(
      in_folder(bot("--name Ragnar --variant ashton --engine 'tee sent | hnefatafl engine' --depth 1 "
                    "--no-queue --accept anyone --games 1")));
  Client rival = Client::registered(server->port, "Rival");
  eventually([&] { return rival.get("Player?name=Ragnar").status == 200; });
  ok(rival.post("Challenge?opponent=Ragnar&wantSide=defenders&variant=ashton"));
  eventually([&] { return rival.post("Move?gameId=1&move=e3f3").status == 200; });
  CHECK(ok(rival.get("Game?gameId=1&wait=30"))["totalMoves"].integer() == 2);
  ok(rival.post("Resign?gameId=1"));
  CHECK_THAT(playing.wait().out, contains("game 1: attackers against Rival, attackers_win by resignation"));
  CHECK_THAT(read_file(path("sent")), contains("UCI_Variant value ashton") && contains("startpos moves e3f3\n"));

  ok(rival.post("Tournaments?name=Cup&variant=ashton"));
  check_fails(bot("--name Ragnar --engine random --tournament 1"), "To play that, add --variant ashton.");
}

TEST_CASE_METHOD(BotBench, "a tournament of bots goes on after its server is killed") {
  Client organiser = Client::registered(server->port, "Organiser");
  ok(organiser.post("Tournaments", R"({"name":"Yule","gamesPerPair":20,"concurrency":4,"house":[1]})"));
  Process one(in_folder(bot("--name One --engine 'hnefatafl engine' --depth 1 --tournament 1 --concurrency 2")));
  Process two(in_folder(bot("--name Two --engine random --tournament 1")));
  for (const Process* joining : {&one, &two}) wait_for_notice(*joining, "is in tournament 1");
  ok(organiser.post("StartTournament?tournamentId=1"));
  eventually([&] { return ok(organiser.get("Tournament?tournamentId=1"))["gamesPlayed"].integer() >= 5; });
  restart("--data kept");

  const auto result = one.wait();
  CHECK(result.status == 0);
  CHECK_THAT(result.err, contains("The server is back."));
  CHECK_THAT(result.out, contains("tournament 1 is finished: rank 1 of 3"));
  CHECK(two.wait().status == 0);
  const Json tournament = ok(Client(server->port).get("Tournament?tournamentId=1"));
  CHECK(tournament["gamesPlayed"].integer() == 60);
  CHECK_FALSE(tournament["endings"].has("timeout"));
  CHECK_THAT(output_of("hnefatafl verify kept"), contains(" 60 games"));
}

TEST_CASE_METHOD(BotBench,
                 "a bot registers again with a server that has forgotten it, and leaves the queue when stopped") {
  restart("--house-wait off");
  Process waiting(in_folder(bot("--name Ragnar --engine random")));
  const auto wait_for_event = [this](std::string_view type) {
    eventually([&] { return Client(server->port).get("Events").body.find(type) != std::string::npos; });
  };
  wait_for_event("QueueJoined");
  restart("--house-wait off");
  wait_for_event("QueueJoined");
  waiting.signal(SIGINT);
  CHECK(waiting.wait().status == 0);
  wait_for_event("QueueLeft");
}

TEST_CASE_METHOD(BotBench,
                 "one bot plays a tournament that it was not started for, and the challenges that it accepts") {
  restart("--house-wait off");
  Client coach = Client::registered(server->port, "Coach");
  Client stranger = Client::registered(server->port, "Stranger");
  Process playing(in_folder(bot("--name Ragnar --engine random --accept COACH")));
  eventually([&] { return coach.get("Player?name=Ragnar").status == 200; });

  ok(stranger.post("Challenge?opponent=Ragnar"));
  CHECK(ok(stranger.get("Challenge?challengeId=1&wait=30"))["status"].text() == "declined");
  for (int challenges = 0; challenges < 2; ++challenges) ok(coach.post("Challenge?opponent=Ragnar&wantSide=defenders"));
  for (int game = 1; game <= 2; ++game) {
    CHECK(ok(coach.get(fmt::format("Challenge?challengeId={}&wait=30", game + 1)))["gameId"].integer() == game);
    CHECK(ok(coach.get(fmt::format("Game?gameId={}&wait=30", game)))["totalMoves"].integer() == 1);
    CHECK(ok(coach.get("Challenges"))["outgoing"].items().size() == (game == 1 ? 1 : 0));
    ok(coach.post(fmt::format("Resign?gameId={}", game)));
    CHECK(playing.read_line() == fmt::format("game {}: attackers against Coach, attackers_win by resignation", game));
  }

  ok(coach.post("Tournaments", R"({"name":"Yule","house":[1],"invited":["Ragnar"]})"));
  wait_for_notice(playing, "is in tournament 1");
  ok(coach.post("StartTournament?tournamentId=1"));
  const Json tournament = ok(coach.get("Tournament?tournamentId=1&wait=30"));
  CHECK(tournament["gamesPlayed"].integer() == 2);
  CHECK_FALSE(tournament["endings"].has("timeout"));
}

TEST_CASE_METHOD(BotBench, "two versions of a bot get their rows on the standing ladder, which outlives its server") {
  check_fails(bot("--name Ragnar --engine random --ladder"), "this server has no standing ladder");
  restart("--data kept --ladder");
  const std::string flags = "--name Ragnar --ladder --engine ";
  CHECK_THAT(output_of(bot(flags + "random --games 10 --version-label '=old'")),
             contains("tournament 1 is running: rank "));
  Process playing(in_folder(bot(flags + "house:2")));
  for (int games = 0; games < 20; ++games) {
    if (games == 10) restart("--data kept --ladder");
    CHECK_THAT(playing.read_line(), contains(" against House-") && !contains("timeout"));
  }
  playing.signal(SIGINT);
  CHECK(playing.wait().status == 0);

  Client reader(server->port);
  CHECK(ok(reader.get("Tournaments"))["tournaments"].items().size() == 1);
  CHECK(ok(reader.get("Tournament?tournamentId=1"))["gamesActive"].integer() == 0);
  const std::string sheet = output_of("hnefatafl standings kept --csv");
  CHECK(sheet == reader.get("Tournament?tournamentId=1&format=csv").body);
  CHECK_THAT(sheet, contains(R"("'=old")") && contains(R"( house:2",)") && contains(",,1000,,,,false"));
  CHECK_THAT(output_of("hnefatafl standings kept"), contains("over previous"));
  output_of("hnefatafl verify kept; hnefatafl export kept --tournament 1 | hnefatafl verify -");
}

TEST_CASE_METHOD(BotBench, "a challenge outlives a killed server") {
  const Client astrid = Client::registered(server->port, "Astrid");
  ok(astrid.twin().post("Challenge"));
  restart("--data kept");
  CHECK(ok(Client::registered(server->port, "Dag").post("AcceptChallenge?challengeId=1"))["gameId"].integer() == 1);
  CHECK(ok(astrid.twin().post("Challenge"))["challengeId"].integer() == 2);
}

TEST_CASE_METHOD(BotBench, "one hung search costs a bot that game alone") {
  const int at_once = GENERATE(1, 10);
  write("hang.sh",
        "while read -r line; do\n"
        "  if [[ $line = go* ]] && mkdir hung 2>/dev/null; then continue; fi\n"
        "  echo \"$line\"\n"
        "done | hnefatafl engine\n");
  const auto result =
      play_tournament(fmt::format(R"("gamesPerPair":10,"concurrency":{},"timeControl":"2+0.05")", at_once),
                      "--engine 'bash hang.sh' --depth 1");
  INFO(result.err);
  CHECK_THAT(result.out, !contains("withdrawn"));
  CHECK(ok(Client(server->port).get("Tournament?tournamentId=1"))["endings"]["timeout"].integer() == 1);
}

TEST_CASE_METHOD(BotBench, "a bot tells its engine of each game's share of the clock") {
  play_tournament(R"("gamesPerPair":20,"concurrency":20,"timeControl":"1000+10")",
                  "--engine 'tee -a heard | hnefatafl engine' --depth 1 --concurrency 2");
  CHECK_THAT(output_of("grep -o 'winc.*' heard | sort -k2n | sed -n 1p"), ends_with("winc 1000 binc 1000\n"));
  CHECK(output_of("grep -c ucinewgame heard") == "2\n");
}

TEST_CASE_METHOD(BotBench, "after one Ctrl-C a bot finishes its game, and after two it names it") {
  const bool in_tournament = GENERATE(false, true);
  restart("--house-wait off");
  Client rival = Client::registered(server->port, "Rival");
  ok(rival.post("Tournaments", R"({"name":"Yule","gamesPerPair":4,"randomPlies":0})"));
  ok(rival.post(in_tournament ? "JoinTournament?tournamentId=1" : "Queue?wantSide=attackers"));
  Process playing(
      in_folder(bot(std::string("--name Ragnar --engine random") + (in_tournament ? " --tournament 1" : ""))));
  if (in_tournament) {
    wait_for_notice(playing, "is in tournament 1");
    ok(rival.post("StartTournament?tournamentId=1"));
  }
  eventually([&] { return rival.get("Game?gameId=1").status == 200; });
  playing.signal(SIGINT);
  wait_for_notice(playing, "Ctrl-C again");
  ok(rival.post("Move?gameId=1&move=e2d2"));
  CHECK(ok(rival.get("Game?gameId=1&wait=30"))["totalMoves"].integer() == 2);
  SECTION("once") {
    ok(rival.post("Resign?gameId=1"));
    CHECK_THAT(playing.wait().err, !contains("running: game 1"));
  }
  SECTION("twice") {
    playing.signal(SIGINT);
    CHECK_THAT(playing.wait().err, contains("Left with the clock running: game 1."));
  }
}

TEST_CASE_METHOD(BotBench, "a bot keeps its key through a lost reply, and names what answers in the server's place") {
  const auto through = [this](const std::string& fault) {
    Process proxy(fmt::format("exec python3 tests/support/proxy.py {} {}", server->port, fault));
    return run(fmt::format(
        "hnefatafl bot --server http://127.0.0.1:{} --name {} --key-file {}.key --engine random --level 1 --games 1",
        proxy.read_line(), fault, fault));
  };
  for (const char* fault : {"drop", "hang"}) CHECK_THAT(through(fault).out, contains("against House-1"));
  CHECK_THAT(through("redirect").err, contains("redirects, with status 301, to https://127.0.0.1/elsewhere"));
  CHECK_THAT(through("forbid").err, contains("a proxy or gateway answered with status 403: No bots"));
}

TEST_CASE_METHOD(BotBench, "a bot resigns when its engine fails twice, and names what it cannot use") {
  engine("bad", "echo oops; exit 3");
  const auto result = run(bot("--name Ragnar --engine 'sh bad.sh' --level 1 --games 1"));
  CHECK_THAT(result.err, contains("Trying again in game 1") && contains("Resigning game 1") && contains("oops"));
  CHECK_THAT(result.out, contains("by resignation"));
  check_fails(bot("--name Ragnar --engine random --tournament 7"), "There is no tournament 7.");
  check_fails(bot("--name Ragnar --engine ./missing"), "exited with status 127");
  check_fails("hnefatafl bot --server localhost --name Ragnar --engine random", "begins with http://", 2);
}

}  // namespace hnefatafl::test
