// Games, Replay, Events, Position, Openings and the past of the Leaderboard.

#include <fmt/core.h>

#include <algorithm>

#include "engine/rules/fen.h"
#include "tests/support/catch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

using namespace std::chrono_literals;
using Numbers = std::vector<std::int64_t>;

Numbers column(const Json& rows, std::string_view name) {
  Numbers numbers;
  for (const Json& row : rows.items()) numbers.push_back(row[name].integer());
  return numbers;
}

std::string in_query(std::string text, char for_space = '+') {
  std::ranges::replace(text, ' ', for_space);
  return text;
}

}  // namespace

TEST_CASE_METHOD(TestServer, "Games lists the newest first, and each value narrows the list") {
  Match first(port());
  Match second(port(), "Bjorn", "Cnut");
  ok(first.attackers.post("Resign"));
  pass(601s);
  ok(second.defenders.get("Game?wait=30"));
  first.start();
  ok(first.attackers.move("e2d2"));

  Client visitor(port());
  const auto ids = [&](const std::string& query) {
    return column(ok(visitor.get("Games?" + query))["games"], "gameId");
  };
  CHECK(ok(visitor.get("Games?limit=1")).dump() ==
        R"({"games":[{"gameId":3,"attackers":"Astrid","defenders":"Dag","status":"active","endReason":null,)"
        R"("totalMoves":1,"rated":true,"tournamentId":null,"voided":false,"variant":"hnefatafl",)"
        R"("startedAt":"2026-12-25T09:10:01.000Z","durationMs":null,"opening":null}]})");
  CHECK(ids("player=&status=") == Numbers{3, 2, 1});
  CHECK(ids("player=DAG") == Numbers{3, 1});
  CHECK(ids("status=Defenders_Win") == Numbers{2, 1});
  CHECK(ids("endReason=timeout") == Numbers{2});
  CHECK(ids("player=astrid&before=3") == Numbers{1});
  CHECK(ids("tournamentId=1").empty());
  CHECK(ids("player=dag&side=Defenders") == Numbers{3, 1});
  CHECK(ids("player=dag&side=attackers").empty());
  CHECK(ids("opening=NONE") == Numbers{3, 2, 1});
  CHECK(ids("opening=bcdfghjk").empty());
  CHECK(ids("since=2026-12-25&until=2026-12-25") == Numbers{3, 2, 1});
  CHECK(ids("since=2026-12-25T10:10:01+01:00") == Numbers{3});
  CHECK(ids("until=2026-12-25+09:00") == Numbers{2, 1});
  CHECK(ids("until=2026-12-24").empty());
  CHECK(column(ok(visitor.get("Games?before=3"))["games"], "durationMs") == Numbers{601'000, 0});
  CHECK(visitor.get("Games?player=Nobody").verdict() == "404 not_found");
  for (const auto& bad : words_of("status=won limit=1001 before=x side=attackers opening=e2d2 since=monday "
                                  "until=2026-02-30 since=2026-12-26&until=2026-12-25"))
    CHECK(visitor.get("Games?" + bad).status == 400);
}

TEST_CASE_METHOD(TestServer, "the Leaderboard of a seq or a time is the one that was shown then") {
  Client visitor(port());
  Match first(port());
  Match second(port(), "Bjorn", "Cnut");
  std::vector<std::pair<std::int64_t, std::string>> shown;
  for (Client* loser : {&first.attackers, &second.defenders}) {
    pass_unnoticed(1min);
    ok(loser->post("Resign"));
    const std::string board = visitor.get("Leaderboard").body;
    shown.emplace_back(ok(visitor.get("Events"))["head"].integer(), board);
  }
  for (const auto& [seq, board] : shown) CHECK(visitor.get(fmt::format("Leaderboard?at={}", seq)).body == board);
  CHECK(visitor.get("Leaderboard?at=2026-12-25T09:01").body == shown[0].second);
  CHECK(visitor.get("Leaderboard?at=2026-12-25T09:01:59.999Z").body == shown[0].second);
  CHECK(visitor.get("Leaderboard?at=2026-12-25").body == shown[1].second);
  CHECK(column(ok(visitor.get("Leaderboard?at=2026-12-25&offset=1&limit=2")), "rank") == Numbers{2, 3});
  CHECK(column(ok(visitor.get("Leaderboard?at=2026-12-25T09:01&search=STRI")), "rank") == Numbers{2});
  for (const auto& empty : words_of("0 2026-12-24 2026-12-25&variant=ashton"))
    CHECK(ok(visitor.get("Leaderboard?at=" + empty)).items().empty());
  for (const auto& bad : words_of("yesterday -1 99999")) CHECK(visitor.get("Leaderboard?at=" + bad).status == 400);

  first.start();
  ok(first.attackers.post("Resign"));
  const std::string board = visitor.get("Leaderboard").body;
  CHECK(visitor.get("Leaderboard?at=2026-12-25").body == board);
}

TEST_CASE_METHOD(TestServer, "a search of the Leaderboard keeps the ranks, and finds those who have none") {
  Match match(port(), "Åsa the Red", "Dag");
  ok(match.attackers.post("Resign"));
  Client idle = Client::registered(port(), "REDbeard");
  CHECK(ok(idle.get("Leaderboard?search=red")).dump() ==
        Json(R"([{"rank":2,"displayName":"Åsa the Red","elo":1184,"wins":0,"losses":1,"draws":0},)"
             R"({"rank":0,"displayName":"REDbeard","elo":1200,"wins":0,"losses":0,"draws":0}])")
            .dump());
  CHECK(column(ok(idle.get("Leaderboard?search=%C3%A5S")), "rank") == Numbers{2});
  CHECK(column(ok(idle.get("Leaderboard?search=red&offset=1")), "rank") == Numbers{0});
  CHECK(column(ok(idle.get("Leaderboard?search=+")), "rank") == Numbers{1, 2});
  CHECK(ok(idle.get("Leaderboard?search=%25")).items().empty());
  CHECK(idle.get("Leaderboard?search=%FF").status == 400);
}

TEST_CASE_METHOD(TestServer, "Openings lists the book, and finds an id of either variant") {
  Client visitor(port());
  CHECK(ok(visitor.get("Openings?limit=1000&offset=998"))["openings"].items().size() == 2);
  CHECK(ok(visitor.get("Openings?offset=5000"))["openings"].items().empty());
  const Json listed = ok(visitor.get("Openings?variant=ashton&offset=7&limit=1"));
  CHECK(ok(visitor.get("Openings?opening=" + listed["openings"].items().at(0)["opening"].text())).dump() ==
        listed.dump());
  CHECK(ok(visitor.get("Openings?opening=none"))["openings"].items().at(0)["fen"].text() == engine::kStartFen);
  CHECK(visitor.get("Openings?opening=bcdfghjk").verdict() == "404 not_found");
}

TEST_CASE_METHOD(TestServer, "Replay shows times, notes and refused moves, but no private text before the end") {
  Match match(port());
  Client visitor(port());
  match.attackers.move("e1e3");
  pass_unnoticed(1500ms);
  ok(match.attackers.post("Move", R"({"move":"e2d2","note":"a trap"})"));
  match.attackers.move("d2d3");
  for (const auto& route : words_of("Replay?gameId=1 Replay?gameId=1&format=otg Replay?gameId=1&format=jsonl "
                                    "Events Events?gameId=1&after=11")) {
    std::string body = match.attackers.get(route).body;
    // The log's id is random hex, which can spell a square.
    if (const auto id = body.find(log().id()); id != std::string::npos) body.erase(id, log().id().size());
    CHECK_THAT(body, !contains("trap") && !contains("e1") && !contains("\"move\":\"d2d3"));
  }
  CHECK(ok(visitor.get("Replay?gameId=1"))["rejected"].items().at(0).dump() ==
        R"({"ply":0,"side":"attackers","move":null,"code":"illegal_move","error":null})");

  ok(match.defenders.post("Resign"));
  const Json replay = ok(visitor.get("Replay?gameId=1"));
  CHECK(replay["moves"].dump() ==
        R"([{"move":"e2d2","captured":[],"elapsedMs":1500,"note":"a trap","assessment":null}])");
  CHECK(
      replay["rejected"].dump() ==
      R"([{"ply":0,"side":"attackers","move":"e1e3","code":"illegal_move","error":"e2 blocks the way from e1 to e3."},)"
      R"({"ply":1,"side":"attackers","move":"d2d3","code":"not_your_turn","error":"It was the defenders' turn."}])");
  CHECK(replay["legalMoves"].items().empty());
  CHECK_THAT(visitor.get("Events").body, contains("a trap") && contains("e1e3"));
  const HttpReply record = visitor.get("Replay?gameId=1&format=OTG");
  CHECK(record.headers.at("content-type") == "text/plain; charset=utf-8");
  CHECK_THAT(record.body, ends_with("]\n\n1. e2-d2\n[a trap|]\n"));
}

TEST_CASE_METHOD(TestServer, "Replay at each ply shows what the players saw") {
  Match match(port());
  const auto moves = words_of(read_vectors("games.jsonl").at(0)["moves"].text());
  std::vector<Json> seen;
  for (const std::string& move : moves) {
    Client& mover = match.mover_at(seen.size());
    seen.push_back(ok(mover.get("Game")));
    ok(mover.move(move));
  }
  Client visitor(port());
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    const Json replay = ok(visitor.get(fmt::format("Replay?gameId=1&ply={}", ply)));
    for (const auto& name : words_of("fen startFen board legalMoves moveHistory"))
      CHECK(replay[name].dump() == seen[ply][name].dump());
    CHECK(replay["moves"].items().size() == ply);
    CHECK(replay["totalMoves"].integer() == std::ssize(moves));
  }
  CHECK(visitor.get(fmt::format("Replay?gameId=1&ply={}", moves.size() + 1)).verdict() == "400 bad_request");
  CHECK(visitor.get("Replay").verdict() == "400 bad_request");
  for (const char* id : {"0", "2"})
    CHECK(visitor.get(fmt::format("Replay?gameId={}", id)).verdict() == "404 not_found");
}

TEST_CASE_METHOD(TestServer, "Events gives the same events in pages of any size") {
  Match first(port());
  Match second(port(), "Bjorn", "Cnut");
  for (Match* match : {&first, &second}) ok(match->attackers.post("Move", R"({"move":"e2d2","note":"n"})"));
  ok(first.defenders.move("e3h3"));
  Client visitor(port());
  const Json all = ok(visitor.get("Events"));
  REQUIRE(all["head"].integer() == 20);
  CHECK(all["events"].items().back().dump() ==
        R"({"seq":20,"time":"2026-12-25T09:00:00.000Z","type":"MovePlayed","gameId":1,"move":"e3h3","captured":[],)"
        R"("elapsedMs":0,"ply":1,"side":"defenders","player":"Dag"})");
  std::int64_t after = 0;
  for (const Json& event : all["events"].items()) {
    const Json page = ok(visitor.get(fmt::format("Events?limit=1&after={}", after)));
    CHECK(page["events"].dump() == "[" + event.dump() + "]");
    CHECK(page["next"].integer() == ++after);
  }
  CHECK(ok(visitor.get("Events?after=20"))["next"].integer() == 20);
  CHECK(column(ok(visitor.get("Events?gameId=1&after=10&limit=2"))["events"], "seq") == Numbers{16, 17});
  CHECK(visitor.get("Events?gameId=3").verdict() == "404 not_found");
  CHECK(all["logId"].text() != ok(Client(TestServer().port()).get("Events"))["logId"].text());
}

TEST_CASE_METHOD(TestServer, "Events waits for an event that it would give") {
  Match match(port());
  Client any(port());
  Client of_game(port());
  any.send("GET", "Events?after=10&wait=30");
  of_game.send("GET", "Events?after=10&gameId=1&wait=30");
  CHECK(any.is_held());
  Client::registered(port(), "Third");
  CHECK(column(ok(any.receive())["events"], "seq") == Numbers{11});
  CHECK(of_game.is_held());
  ok(match.attackers.move("e2d2"));
  CHECK(column(ok(of_game.receive())["events"], "seq") == Numbers{12});

  // A cursor from another log is answered at once.
  any.send("GET", "Events?after=13&wait=30");
  eventually([&] { return !any.is_held(); });
  CHECK(ok(any.receive())["head"].integer() == 12);
}

TEST_CASE_METHOD(TestServer, "Position agrees with the test vectors, and stores nothing") {
  Client visitor(port());
  for (const Json& one : read_vectors("cases.jsonl")) {
    INFO(one.dump());
    const HttpReply reply =
        visitor.get(fmt::format("Position?fen={}&moves={}", in_query(one["fen"].text()), one["move"].text()));
    REQUIRE(reply.verdict() == (one["legal"].boolean() ? "200" : "400 illegal_move"));
    if (reply.status == 200) CHECK(reply["fen"].text() == one["fenAfter"].text());
  }
  for (const Json& game : read_vectors("games.jsonl")) {
    const std::string route = "Position?moves=" + in_query(game["moves"].text(), ',');
    const Json end = ok(visitor.get(route));
    CHECK(end["status"].text() == game["status"].text());
    CHECK(end["endReason"].text() == game["reason"].text());
    CHECK(end["legalMoves"].items().empty());
    CHECK_THAT(visitor.get(route + ",a2a3")["error"].text(), contains("The game is over"));
  }
  CHECK(visitor.get("Position?moves=+E2-D2+,,e3+h3,a4a2+h3h4,").body ==
        visitor.get("Position?moves=e2d2,e3h3,a4a2,h3h4").body);
  CHECK(visitor.get("Position?moves=e2d2,e2d2")["error"].text() == "Move 2, 'e2d2': There is no piece on e2.");
  CHECK(visitor.get("Position?fen=9/9+a").verdict() == "400 bad_request");
  CHECK(log().head(events::Head::appended) == events::kHouseLevels);
}

}  // namespace hnefatafl::test
