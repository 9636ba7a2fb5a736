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
