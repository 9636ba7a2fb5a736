// The tournament routes, Turns and Moves.

#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

using namespace std::chrono_literals;
using Numbers = std::vector<std::int64_t>;

struct Organised : TestServer {
  /// `rules` are further members of the body.
  void create(std::string_view rules) { ok(astrid.post("Tournaments", fmt::format(R"({{"name":"Yule",{}}})", rules))); }

  static std::string change(Client& client, const std::string& action) {
    return client.post(action + "Tournament", R"({"tournamentId":1})").verdict();
  }

  /// Astrid attacks in the odd games, and Dag in the even ones.
  void start(int games) {
    create(fmt::format(R"("gamesPerPair":{0},"concurrency":{0},"randomPlies":0,"timeControl":"10+2")", games));
    for (Client* client : {&astrid, &dag}) REQUIRE(change(*client, "Join") == "200");
    REQUIRE(change(astrid, "Start") == "200");
  }

  Json view(const std::string& query = "") { return ok(visitor.get("Tournament?tournamentId=1" + query)); }

  Client astrid = Client::registered(port(), "Astrid");
  Client dag = Client::registered(port(), "Dag");
  Client visitor{port()};
};

Numbers numbers_of(const Json& rows, std::string_view key = "gameId") {
  Numbers numbers;
  for (const Json& row : rows.items()) numbers.push_back(row[key].integer());
  return numbers;
}

/// Plays the first legal move of every turn, until the tournament is over.
void play_all(Client& client) {
  std::vector<std::string> moves;
  for (std::int64_t after = 0;;) {
    const Json reply = ok(
        client.post("Moves", fmt::format(R"({{"after":{},"wait":0.05,"moves":[{}]}})", after, fmt::join(moves, ","))));
    after = reply["next"].integer();
    moves.clear();
    for (const Json& turn : reply["turns"].items()) {
      moves.push_back(fmt::format(R"({{"gameId":{},"ply":{},"move":{}}})", turn["gameId"].integer(),
                                  turn["ply"].integer(), turn["legalMoves"].items().at(0).dump()));
    }
    if (moves.empty() && ok(client.get("Tournaments?status=running"))["tournaments"].items().empty()) return;
  }
}

}  // namespace

TEST_CASE_METHOD(Organised, "one connection plays a thousand games at once") {
  start(1000);
  CHECK(view()["gamesActive"].integer() == 1000);
  at_once(2, [this](std::size_t i) { play_all(i == 0 ? astrid : dag); });
  const Json result = view();
  CHECK(result["status"].text() == "finished");
  CHECK(result["gamesPlayed"].integer() == 1000);
  CHECK(result["gamesRepeated"].integer() == 998);
  CHECK(result["crosstable"].items().at(0)["pentanomial"].dump() == "[0,0,500,0,0]");
  CHECK(events_of<events::MoveRefused>(log()).empty());
}

TEST_CASE_METHOD(Organised, "an SPRT tests its candidate, whoever joins first, and keeps a place for it") {
  create(R"("sprt":{"elo0":0,"elo1":5,"model":"Normalized","candidate":" DAG "},"invited":["Eir"])");
  CHECK_THAT(view()["sprt"].dump(), starts_with(R"({"candidate":"DAG","baseline":null,"model":"normalized")"));
  Client eir = Client::registered(port(), "Eir");
  CHECK(change(astrid, "Join") == "200");
  CHECK(change(eir, "Join") == "409 wrong_state");
  CHECK(change(dag, "Join") == "200");
  CHECK(change(astrid, "Start") == "200");
  for (const char* game : {"1", "2"}) ok(astrid.post(std::string("Resign?gameId=") + game));
  const Json sprt = view()["sprt"];
  CHECK_THAT(sprt.dump(), starts_with(R"({"candidate":"Dag","baseline":"Astrid")"));
  CHECK(sprt["llr"].number() > 0);
}

TEST_CASE_METHOD(Organised, "a move's assessment is hidden until its game is over") {
  start(2);
  CHECK(astrid.post("Move", R"({"gameId":1,"move":"e2d2","assessment":{"depth":-1}})").verdict() == "400 bad_request");
  ok(astrid.post("Move", R"({"gameId":1,"move":"e2d2","assessment":{"depth":7,"score":-31337}})"));
  for (const char* route : {"Replay?gameId=1", "Events?limit=1000"})
    CHECK_THAT(ok(dag.get(route)).dump(), !contains("-31337"));
  ok(dag.post("Resign?gameId=1"));
  const Json move = ok(dag.get("Replay?gameId=1"))["moves"].items().at(0);
  CHECK(move["assessment"].dump() == R"({"depth":7,"score":-31337,"mate":null,"nodes":null})");
  CHECK(move["note"].text() == "depth 7 score cp -31337");
}

TEST_CASE_METHOD(Organised, "house bots enter a tournament, and its wait ends when its status changes") {
  create(R"("format":"gauntlet","house":[2,1],"gamesPerPair":4,"concurrency":3)");
  visitor.send("GET", "Tournament?tournamentId=1&wait=30");
  CHECK(change(dag, "Join") == "200");
  CHECK(visitor.is_held());
  CHECK(change(astrid, "Start") == "200");
  CHECK(ok(visitor.receive())["status"].text() == "running");
  play_all(dag);
  const Json result = view("&wait=30&limit=1&offset=1");
  CHECK(result["gamesPlayed"].integer() == 8);
  CHECK(result["crosstableRows"].integer() == 2);
  CHECK(result["crosstable"].items().at(0)["player"].text() == "Dag");
  CHECK(result["crosstable"].items().at(0)["opponent"].text() == "House-2");
  CHECK(ok(visitor.get("Games?tournamentId=1"))["games"].items().size() == 8);
  CHECK(ok(visitor.get("Leaderboard")).items().empty());
}

TEST_CASE_METHOD(Organised, "Turns gives each turn once, the oldest first, and waits for the next") {
  start(6);
  const Json page = ok(astrid.get("Turns?limit=2&legalMoves=False"));
  CHECK(numbers_of(page["turns"]) == Numbers{1, 3});
  CHECK_FALSE(page["turns"].items()[0].has("legalMoves"));
  const Json rest = ok(astrid.get("Turns?after=" + page["next"].dump()));
  CHECK(numbers_of(rest["turns"]) == Numbers{5});

  astrid.send("GET", "Turns?wait=30&after=" + rest["next"].dump());
  CHECK(astrid.is_held());
  pass(3s);
  ok(dag.post("Move", R"({"gameId":4,"move":"e2d2"})"));
  const Json turn = ok(astrid.receive())["turns"].items().at(0);
  CHECK(turn["ply"].integer() == 1);
  CHECK(turn["yourSide"].text() == "defenders");
  CHECK(turn["lastMove"].text() == "e2d2");
  CHECK(turn["timeLeftMs"].dump() == R"({"attackers":9000,"defenders":10000})");
  CHECK(turn["legalMoves"].dump() == ok(astrid.get("Game?gameId=4"))["legalMoves"].dump());
  CHECK(numbers_of(ok(astrid.get("Turns?after=999999&wait=30"))["turns"]) == Numbers{1, 3, 5, 4});
}

TEST_CASE_METHOD(Organised, "Moves answers each move by itself, in order") {
  start(4);
  const Json reply = ok(astrid.post("Moves", R"({"moves":[
      {"gameId":1,"move":"e2d2","ply":0}, {"GAMEID":"1","move":"E2-D2","ply":0}, {"gameId":1,"move":"d2e2"},
      {"gameId":3,"move":"e1e3"}, {"gameId":3}, {"gameId":9,"move":"e2d2"}, {"move":"e2d2"}]})"));
  std::string codes;
  for (const Json& result : reply["results"].items())
    codes += result[result["ok"].boolean() ? "status" : "code"].text() + " ";
  CHECK(codes == "active active not_your_turn illegal_move bad_request not_found not_found ");
  CHECK(numbers_of(reply["turns"]) == Numbers{3});
  CHECK(events_of<events::MovePlayed>(log()).size() == 1);

  CHECK(astrid.post("Moves", R"({"moves":"e2d2"})").verdict() == "400 bad_request");
  const std::string too_many = fmt::format(R"({{"moves":[{}]}})", fmt::join(std::vector<std::string>(1001, "{}"), ","));
  CHECK_THAT(astrid.post("Moves", too_many)["error"].text(), contains("the most is 1000"));
  CHECK(visitor.post("Moves").verdict() == "401 unauthorized");
}

TEST_CASE_METHOD(Organised, "a tournament's games leave the queue and the default game alone") {
  start(2);
  CHECK(astrid.get("Game").verdict() == "404 not_found");
  ok(astrid.post("Queue", R"({"level":1,"wantSide":"attackers"})"));
  CHECK(ok(astrid.get("Game"))["gameId"].integer() == 3);
  CHECK(numbers_of(ok(astrid.get("Turns"))["turns"]) == Numbers{1, 3});
}

TEST_CASE_METHOD(Organised, "only the invited join, and only the creator starts or cancels") {
  CHECK(change(dag, "Join") == "404 not_found");
  create(R"("invited":[" dag "])");
  Client stranger = Client::registered(port(), "Stranger");
  CHECK(change(stranger, "Join") == "403 forbidden");
  CHECK(change(stranger, "Leave") == "403 forbidden");
  for (const char* action : {"Join", "Leave", "Join", "Join"}) CHECK(change(dag, action) == "200");
  CHECK(change(astrid, "Start") == "409 wrong_state");
  CHECK(change(astrid, "Join") == "200");
  for (const char* action : {"Start", "Cancel"}) CHECK(change(dag, action) == "403 forbidden");
  CHECK(change(astrid, "Start") == "200");
  CHECK(change(astrid, "Start") == "409 wrong_state");
  CHECK(change(astrid, "Cancel") == "200");
  CHECK(ok(dag.get("Game?gameId=1"))["endReason"].text() == "cancelled");
  CHECK(view()["gamesPlayed"].integer() == 0);

  create(R"("rated":true)");
  CHECK(numbers_of(ok(visitor.get("Tournaments"))["tournaments"], "tournamentId") == Numbers{2, 1});
  for (const std::string query : {"status=cancelled", "before=2"})
    CHECK(numbers_of(ok(visitor.get("Tournaments?" + query))["tournaments"], "tournamentId") == Numbers{1});
}

TEST_CASE_METHOD(Organised, "leaving a running tournament forfeits the rest") {
  start(4);
  CHECK(change(dag, "Leave") == "200");
  const Json result = view();
  CHECK(result["status"].text() == "finished");
  CHECK(result["endings"].dump() == R"({"forfeit":4})");
  const Json first = result["standings"].items().at(0);
  CHECK(first["asDefenders"].dump() == R"({"wins":2,"losses":0,"draws":0})");
  CHECK(first["eloDiff"].is_null());
}

TEST_CASE_METHOD(Organised, "given openings are played, with a time for each move") {
  const std::string fen = "4K4/9/9/9/9/9/1A7/9/9 d 0 1";
  create(fmt::format(R"("openings":["{}"],"moveTimeMs":500)", fen));
  for (Client* client : {&astrid, &dag}) change(*client, "Join");
  change(astrid, "Start");
  CHECK(ok(dag.get("Turns"))["turns"].items().at(0)["fen"].text() == fen);
  pass(500ms);
  CHECK(ok(astrid.get("Game?gameId=1&wait=30"))["endReason"].text() == "timeout");
}

TEST_CASE_METHOD(Organised, "rules that make no tournament are refused with their cause") {
  for (const auto& [rules, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"("gamesPerPair":3)", "must be even"},
           {R"("format":"swiss")", "swiss needs rounds"},
           {R"("rounds":3)", "only for swiss"},
           {R"("format":"knockout")", "one of round_robin, gauntlet, swiss"},
           {R"("timeControl":"1:30")", "TIME+INCREMENT"},
           {R"("timeControl":60,"moveTimeMs":5)", "not both"},
           {R"("openings":["9/9"])", "openings[0]: "},
           {R"("openings":["K8/9/9/9/9/9/1A7/9/9 a"])", "openings[0] is over already"},
           {R"("house":[1,6])", "house[1] must be a whole number from 1 to 5"},
           {R"("house":[1,2,3],"gamesPerPair":1000000)", "the most is 1000000"},
           {R"("house":[1,2,3],"sprt":{"elo0":0,"elo1":5})", "two players"},
           {R"("sprt":{"elo0":5,"elo1":0})", "elo0 must be below elo1"},
           {R"("sprt":{"elo0":0,"elo1":201,"model":"normalized"})", "from -200 to 200"},
           {R"("house":[1,2],"sprt":{"elo0":0,"elo1":5,"candidate":"Dag"})", "neither of the two"},
           {R"("sprt":{"elo0":0})", "In sprt, elo1 is missing"},
           {R"("invited":["a\nb"])", "cannot be a player's name"},
           {R"("engines":["touch x"])", "'engines' is not an option"},
       }) {
    const HttpReply reply = astrid.post("Tournaments", fmt::format(R"({{"name":"Yule",{}}})", rules));
    CHECK(reply.status == 400);
    CHECK_THAT(reply.body, contains(cause));
  }
  CHECK(ok(visitor.get("Tournaments"))["tournaments"].items().empty());
}

}  // namespace hnefatafl::test
