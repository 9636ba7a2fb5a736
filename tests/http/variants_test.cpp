// A second variant through the API, and what keeps it from the clients that do not ask for it.

#include <fmt/format.h>

#include <algorithm>

#include "engine/book/book.h"
#include "engine/rules/fen.h"
#include "tests/support/ashton.h"
#include "tests/support/catch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

struct TwoVariants : TestServer {
  TwoVariants() : TestServer({.organiser_key = "organiser"}, {}) {}

  Client astrid = Client::registered(port(), "Astrid");
  Client dag = Client::registered(port(), "Dag");
  Client organiser{port(), "organiser"};
};

std::string ashton_position(std::string fen, std::string moves) {
  std::ranges::replace(fen, ' ', '+');
  std::ranges::replace(moves, ' ', ',');
  return fmt::format("Position?variant=ashton&fen={}&moves={}", fen, moves);
}

/// One field of each row, such as "2 1".
std::string column_of(const Json& rows, std::string_view key) {
  std::vector<std::string> values;
  for (const Json& row : rows.items())
    values.push_back(row[key].type() == "string" ? row[key].text() : row[key].dump());
  return fmt::format("{}", fmt::join(values, " "));
}

bool is_in_ashton_book(const std::string& fen) {
  return std::ranges::count(built_in_book(engine::Variant::ashton), parse_fen(fen, engine::Variant::ashton)) > 0;
}

}  // namespace

TEST_CASE_METHOD(TwoVariants, "Position agrees with Ashton's vectors") {
  for (const Json& one : read_vectors("ashton/cases.jsonl")) {
    INFO(one.dump());
    const HttpReply reply = astrid.get(ashton_position(one["fen"].text(), one["move"].text()));
    REQUIRE(reply.verdict() == (one["legal"].boolean() ? "200" : "400 illegal_move"));
    if (reply.status != 200) continue;
    CHECK(reply["fen"].text() == one["fenAfter"].text());
    CHECK(reply["status"].text() == one["status"].text());
    CHECK(reply["endReason"].dump() == one["reason"].dump());
  }
  for (const Json& game : read_vectors("ashton/games.jsonl")) {
    const std::string route = ashton_position("", game["moves"].text());
    const Json end = ok(astrid.get(route));
    CHECK(end["fen"].text() == game["fen"].text());
    CHECK(end["endReason"].text() == game["reason"].text());
    CHECK(end["legalMoves"].items().empty());
    CHECK_THAT(astrid.get(route + ",a2a3")["error"].text(), contains("The game is over"));
  }
  for (const Json& vector : read_vectors("ashton/perft.jsonl")) {
    const auto moves = ok(astrid.get(ashton_position(vector["fen"].text(), "")))["legalMoves"].texts();
    std::int64_t replies = 0;
    for (const std::string& move : moves)
      replies += std::ssize(ok(astrid.get(ashton_position(vector["fen"].text(), move)))["legalMoves"].items());
    CHECK(std::ssize(moves) == vector["nodes"].items().at(0).integer());
    CHECK(replies == vector["nodes"].items().at(1).integer());
  }
}

TEST_CASE_METHOD(TwoVariants, "Ashton's games end over HTTP as they do in the vectors") {
  for (const Json& vector : read_vectors("ashton/games.jsonl")) {
    queue_for_ashton(astrid, dag);
    const Json game = play_ashton(astrid, dag, vector["moves"].text());
    CHECK(game["fen"].text() == vector["fen"].text());
    CHECK(game["status"].text() == vector["status"].text());
    CHECK(game["endReason"].text() == vector["reason"].text());
    CHECK(game["variant"].text() == "ashton");
  }
}

TEST_CASE_METHOD(TwoVariants, "a variant is read in any letter case, and an unknown one is refused with the names") {
  CHECK(ok(astrid.get("Position?variant=+ASHTON"))["variant"].text() == "ashton");
  CHECK(ok(astrid.get("Position"))["variant"].text() == "hnefatafl");
  for (const auto& route :
       words_of("Position? Games? Leaderboard? Me? Player?name=Dag& Tournaments? Turns? Challenges?"))
    CHECK_THAT(astrid.get(route + "variant=brandubh")["error"].text(), contains("one of hnefatafl, ashton"));
  for (const auto& route : words_of("Queue? Challenge? Tournaments?name=Cup&"))
    CHECK_THAT(astrid.post(route + "variant=any")["error"].text(), contains("one of hnefatafl, ashton, not"));
}

TEST_CASE_METHOD(TwoVariants, "the queue pairs within a variant, and a new entry replaces that of another") {
  ok(astrid.post("Queue?variant=ashton&wantOpponent=ai"));
  ok(dag.post("Queue"));
  CHECK_FALSE(ok(dag.get("QueueStatus"))["matched"].boolean());
  ok(astrid.post("Queue"));
  CHECK(ok(astrid.get("QueueStatus"))["variant"].text() == "hnefatafl");
  ok(astrid.post("Resign"));

  ok(astrid.post("Queue?variant=ashton&wantSide=attackers"));
  pass(std::chrono::seconds(5));
  CHECK(ok(astrid.get("QueueStatus"))["variant"].text() == "ashton");
  const Json game = ok(astrid.get("Game?wait=30"));
  CHECK(game["opponentName"].text() == "House-2");
  CHECK(game["totalMoves"].integer() == 1);
  CHECK(game["yourElo"].integer() == 1200);
}

TEST_CASE_METHOD(TwoVariants, "each variant has its own ratings, and a voided game gives back its own") {
  queue_for_ashton(astrid, dag);
  ok(dag.post("Resign"));
  CHECK(ok(astrid.get("Leaderboard")).items().empty());
  CHECK(column_of(ok(astrid.get("Leaderboard?variant=ashton")), "elo") == "1216 1184");

  ok(astrid.post("Queue"));
  ok(dag.post("Queue"));
  CHECK(ok(astrid.get("Game"))["yourElo"].integer() == 1200);
  ok(astrid.post("Resign"));
  queue_for_ashton(astrid, dag);
  CHECK(ok(astrid.get("Game"))["yourElo"].integer() == 1216);
  CHECK(ok(astrid.get("Me"))["wins"].integer() == 0);
  CHECK(ok(astrid.get("Me?variant=ashton"))["wins"].integer() == 1);

  ok(organiser.post("VoidGame?gameId=1&reason=Spoilt"));
  CHECK(column_of(ok(dag.get("Player?name=Astrid"))["ratingHistory"], "elo") == "1184");
  CHECK(column_of(ok(dag.get("Player?name=Astrid&variant=ashton"))["ratingHistory"], "elo") == "1200 1216");
  for (const auto& [query, games] : std::vector<std::pair<std::string, std::string>>{
           {"", "2"}, {"variant=ashton", "3 1"}, {"variant=any&player=Dag", "3 2 1"}, {"status=active", ""}})
    CHECK(column_of(ok(dag.get("Games?" + query))["games"], "gameId") == games);
}

TEST_CASE_METHOD(TwoVariants, "only an Ashton turn has the game so far") {
  ok(astrid.post("Challenge?opponent=House-1&wantSide=attackers"));
  queue_for_ashton(astrid, dag);
  play_ashton(astrid, dag, "e3f3 d1c1 f3g3");
  const auto turns = ok(astrid.get("Turns"))["turns"].items();
  REQUIRE(turns.size() == 2);
  CHECK_FALSE(turns[0].has("moves"));
  CHECK(turns[1]["variant"].text() == "ashton");
  CHECK(turns[1]["startFen"].text() == rules_of(engine::Variant::ashton).start_fen);
  CHECK(turns[1]["moves"].texts() == words_of("e3f3 d1c1 f3g3"));
  CHECK_THAT(astrid.move("c1d1")["error"].text(), contains("camp"));
}

TEST_CASE_METHOD(TwoVariants, "a game that ends by repetition is told of, replayed and analysed, but is no record") {
  queue_for_ashton(astrid, dag);
  play_ashton(astrid, dag, std::string(kAshtonRepetition));
  CHECK(dag.move("f3g3").verdict() == "409 game_over");
  CHECK(column_of(ok(dag.get("Turns"))["ended"], "variant") == "ashton");
  CHECK(column_of(ok(dag.get("Games?variant=ashton&endReason=repetition"))["games"], "status") == "draw");
  CHECK(ok(dag.get("Replay?gameId=1"))["legalMoves"].items().empty());
  CHECK(ok(dag.get("Analysis?gameId=1&ply=5"))["analysis"].items().at(0)["score"].dump() == R"({"cp":0})");
  CHECK_THAT(dag.get("Replay?gameId=1&format=otg")["error"].text(), contains("OpenTafl's notation cannot state"));
}

TEST_CASE_METHOD(TwoVariants, "an Ashton challenge is seen and accepted only by one who names the variant") {
  const Json offer = ok(astrid.post("Challenge?opponent=Dag&variant=ashton&opening=book"));
  CHECK(is_in_ashton_book(offer["startFen"].text()));
  CHECK(ok(dag.get("Turns"))["challenges"].items().empty());
  CHECK(ok(dag.get("Challenges"))["incoming"].items().empty());
  CHECK(column_of(ok(dag.get("Turns?variant=ashton"))["challenges"], "variant") == "ashton");
  CHECK(column_of(ok(dag.get("Challenges?variant=any"))["incoming"], "challengeId") == "1");
  CHECK(column_of(ok(astrid.get("Challenges"))["outgoing"], "challengeId") == "1");
  CHECK_THAT(dag.post("AcceptChallenge?challengeId=1")["error"].text(), contains("send variant: ashton"));
  for (int clicks = 0; clicks < 2; ++clicks)
    CHECK(ok(dag.post("AcceptChallenge?challengeId=1&variant=ashton"))["gameId"].integer() == 1);

  ok(dag.post("Resign?gameId=1"));
  CHECK_THAT(dag.post("Challenge?rematchOf=1&variant=hnefatafl")["error"].text(), contains("its variant, ashton"));
  ok(dag.post("Challenge?rematchOf=1"));
  CHECK(ok(astrid.post("Challenge?rematchOf=1"))["gameId"].integer() == 2);
  CHECK(ok(dag.get("Game?gameId=2"))["variant"].text() == "ashton");

  const std::string on_a_corner = "Challenge?fen=A8/9/6K2/9/9/9/9/9/9+a+60+40";
  CHECK(astrid.post(on_a_corner).verdict() == "400 bad_request");
  CHECK(ok(astrid.post(on_a_corner + "&variant=ashton"))["variant"].text() == "ashton");
}

TEST_CASE_METHOD(TwoVariants, "an Ashton tournament takes only those who have named the variant") {
  const std::string format = GENERATE("round_robin", "ladder");
  ok(astrid.post("Tournaments?format=" + format, R"({"name":"Cup","variant":"ashton","invited":["Dag"],"house":[1]})"));
  CHECK(ok(dag.get("Turns"))["invitations"].items().empty());
  CHECK(column_of(ok(dag.get("Turns?variant=any"))["invitations"], "variant") == "ashton");
  CHECK(ok(dag.get("Tournaments"))["tournaments"].items().empty());
  CHECK(column_of(ok(dag.get("Tournaments?variant=ashton"))["tournaments"], "variant") == "ashton");
  CHECK_THAT(dag.post("JoinTournament?tournamentId=1")["error"].text(), contains("send variant: ashton"));
  CHECK_THAT(organiser.post("AddEntrant?tournamentId=1&player=Dag")["error"].text(), contains("never asked"));

  ok(dag.post("Queue?variant=ashton&level=1"));
  ok(dag.post("Resign"));
  ok(organiser.post("AddEntrant?tournamentId=1&player=Dag"));
  ok(dag.post("JoinTournament?tournamentId=1&variant=ashton"));
  ok(astrid.post("StartTournament?tournamentId=1"));
  const Json turn = ok(dag.get("Turns?variant=ashton&wait=30"))["turns"].items().at(0);
  CHECK(is_in_ashton_book(turn["startFen"].text()));
  CHECK(ok(dag.get(fmt::format("Game?gameId={}", turn["gameId"].integer())))["yourElo"].integer() == 1184);
  CHECK(column_of(ok(dag.get("Games?tournamentId=1"))["games"], "variant") == "ashton");
}

TEST_CASE_METHOD(TwoVariants,
                 "an account that is on an Ashton ladder is paired there only while it names the variant") {
  ok(astrid.post("Tournaments", R"({"name":"Ladder","format":"ladder","variant":"ashton","house":[1]})"));
  CHECK_THAT(ok(dag.post("JoinTournament?tournamentId=1&variant=ashton"))["message"].text(),
             contains("Turns?variant=ashton"));
  ok(dag.get("Turns"));
  // The director takes the steps that are due before it answers.
  CHECK(ok(dag.get("Tournament?tournamentId=1"))["gamesActive"].integer() == 0);
  ok(dag.get("Turns?variant=ashton"));
  CHECK(ok(dag.get("Tournament?tournamentId=1"))["gamesActive"].integer() == 1);
}

TEST_CASE_METHOD(TwoVariants, "a tournament's own openings and random plies are of its variant") {
  const std::string openings = GENERATE(R"("randomPlies":0)", R"("openings":["A8/9/2A6/3AKD3/9/9/9/9/9 d 60 40"])");
  ok(astrid.post("Tournaments", fmt::format(R"({{"name":"Cup","variant":"ashton",{}}})", openings)));
  for (Client* player : {&astrid, &dag}) ok(player->post("JoinTournament?tournamentId=1&variant=ashton"));
  ok(astrid.post("StartTournament?tournamentId=1"));
  const Json turn = ok(dag.get("Turns"))["turns"].items().at(0);
  CHECK(turn["variant"].text() == "ashton");
  CHECK(turn["yourSide"].text() == "defenders");
}

}  // namespace hnefatafl::test
