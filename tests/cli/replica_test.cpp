// serve --read-only.

#include <unistd.h>

#include <csignal>

#include "tests/support/test_server.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {

TEST_CASE_METHOD(Workbench, "a replica follows a server through its restarts, and refuses every write") {
  const ServerProcess replica = serve("--data data --read-only");
  Client viewer(replica.port, std::string(kKeyOfAstrid));
  CHECK(ok(viewer.get("Me"))["elo"].integer() == 1183);
  CHECK(output_of("ls data") == "journal.db\n");
  for (const int signal : {SIGTERM, SIGKILL, SIGTERM}) {
    const auto head = ok(viewer.get("Events"))["head"].integer();
    viewer.send("GET", fmt::format("Events?after={}&wait=30", head));
    ServerProcess server = serve();
    CHECK(ok(viewer.receive())["events"].items().at(0)["type"].text() == "GameInterrupted");
    Match match(server.port, fmt::format("a{}", head), fmt::format("d{}", head));
    ok(match.attackers.post("Resign"));
    const std::string key = ok(match.defenders.post("ReplaceKey"))["apiKey"].text();
    eventually([&] { return Client(replica.port, key).get("Me").status == 200; });
    CHECK(Client(replica.port, match.defenders.key()).get("Me").status == 401);
    eventually([&] { return Client(replica.port, key).get("Me")["wins"].integer() == 1; });
    server.signal(signal);
    server.wait();
  }
  eventually([&] {
    return metric(replica.port, "hnefatafl_archived_events_total") == metric(replica.port, "hnefatafl_events_total");
  });
  CHECK(output_of("hnefatafl verify " + replica.url) == output_of("hnefatafl verify data"));

  for (const auto& route : words_of("Register Queue LeaveQueue Move Moves Resign ReplaceKey Tournaments JoinTournament "
                                    "LeaveTournament StartTournament CancelTournament")) {
    const HttpReply reply = viewer.post(route, "{}");
    CHECK(reply.verdict() == "403 forbidden");
    CHECK_THAT(reply.body, contains("read-only"));
  }
  ok(viewer.post("Logout"));
  CHECK(ok(fetch(replica.port, "/healthz")).dump() == R"({"status":"ok","takesNewGames":false})");
  CHECK(replica.errors().empty());
}

TEST_CASE_METHOD(Workbench, "a replica shows a tournament while the command plays it") {
  const ServerProcess replica = serve("--data data --read-only");
  Client viewer(replica.port);
  const Json result(
      output_of("hnefatafl tournament --engine a=random --engine b=random --games 200 --json --data data"));
  eventually([&] {
    return viewer.get("Tournament?tournamentId=1&wait=30").body.find(R"("status":"finished")") != std::string::npos;
  });
  CHECK(ok(viewer.get("Tournament?tournamentId=1"))["standings"].dump() == result["standings"].dump());
  CHECK(ok(viewer.get("Games?tournamentId=1&limit=1000"))["games"].items().size() == 200);
}

TEST_CASE_METHOD(Workbench, "a replica needs a journal, and stops if that is replaced") {
  check_fails("hnefatafl serve --read-only", "--read-only needs --data", 2);
  check_fails("hnefatafl serve --read-only --data missing", "there is no journal.db here");
  CHECK_FALSE(std::filesystem::exists(path("missing")));

  ServerProcess replica = serve("--data data --read-only");
  output_of(
      "sed '1s/:63}/:62}/; $d' export.jsonl | hnefatafl import - --data short; hnefatafl restore short --data data");
  const auto result = replica.wait();
  CHECK(result.status == 1);
  CHECK_THAT(result.err, contains("its journal has been replaced"));
}

TEST_CASE_METHOD(Workbench, "a copy that cannot be written is refused for serving, and read with or without its -shm") {
  ServerProcess server = serve();
  const Match match(server.port, "Bjorn", "Cnut");
  server.signal(SIGKILL);
  server.wait();
  // Root may write anything, so it runs the program as another user.
  const std::string as_user =
      geteuid() == 0 ? "setpriv --reuid 65534 --regid 65534 --clear-groups ./hnefatafl" : "hnefatafl";
  output_of(
      fmt::format("cp {} .; chmod 755 .; rm {}; chmod -R a=rX data", program(), GENERATE("-f nothing", "data/*-shm")));
  const std::string before = output_of("md5sum data/*");
  check_fails(as_user + " serve --port 0 --data data",
              "cannot write the journal: Permission denied; serve --read-only");
  CHECK_THAT(output_of(as_user + " verify data"), starts_with("ok: 69 events"));
  Process replica(fmt::format("cd '{}'; exec {} serve --port 0 --data data --read-only", path(), as_user));
  CHECK_THAT(output_of("hnefatafl verify " + words_of(replica.read_line()).back()), starts_with("ok: 69 events"));
  CHECK(output_of("md5sum data/*; chmod -R u+w data") == before);
}

}  // namespace hnefatafl::test
