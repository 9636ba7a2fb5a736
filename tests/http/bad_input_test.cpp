
#include <fmt/core.h>

#include "http/limits.h"
#include "tests/support/catch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

struct Refused {
  std::string body;
  std::string verdict;
  std::string cause;
};

std::string nested(std::size_t depth) {
  return R"({"move":"e2d2","x":)" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
}

std::string with_note(std::size_t characters) {
  std::string note;
  for (std::size_t i = 0; i < characters; ++i) note += "é";
  return R"({"move":"e2d2","note":")" + note + "\"}";
}

std::string padded_to(std::size_t size) {
  std::string body = R"({"move":"e2d2"})";
  body.resize(size, ' ');
  return body;
}

std::string as_utf16(std::string_view ascii) {
  std::string wide = "\xFF\xFE";
  for (const char c : ascii) wide += {c, '\0'};
  return wide;
}

}  // namespace

TEST_CASE_METHOD(TestServer, "a bad Move names its cause, and the game goes on unchanged") {
  Match match(port());
  const std::string before = match.attackers.get("Game").body;
  const events::Seq head = log().head(events::Head::appended);
  const std::string bad = "400 bad_request";
  for (const auto& [body, verdict, cause] : std::vector<Refused>{
           {"", bad, "move is missing"},
           {R"({"move":null})", bad, "move is missing"},
           {R"({"move":"e2d2")", bad, "not valid JSON"},
           {R"({"move":"e2d2"} x)", bad, "not valid JSON"},
           {std::string(R"({"move":"e2d2"})") + '\0' + "tail", bad, "NUL"},
           {"{\"move\":\"e2\xFF\"}", bad, "encoding"},
           {"move=e2d2", bad, "not valid JSON"},
           {R"(["e2d2"])", bad, "must be a JSON object"},
           {R"({"move":42})", bad, "move must be a string, not the number 42"},
           {R"({"move":["e2d2"]})", bad, "not a list"},
           {R"({"move":"e2d2","MOVE":"e2c2"})", bad, "given twice"},
           {R"({"move":"e2d2","gameId":true})", bad, "gameId must be a whole number"},
           {R"({"move":"e2d2","gameId":"one"})", bad, "not 'one'"},
           {R"({"move":"e2d2","gameId":1.5})", bad, "not the number 1.5"},
           {R"({"move":"e2d2","gameId":4294967297})", bad, "from 0 to 4294967295"},
           {R"({"move":"e2d2","gameId":99999999999999999999999999})", bad, "from 0 to 4294967295"},
           {R"({"move":"e2d2","gameId":1e999})", bad, "too big"},
           {R"({"move":"e2d2","gameId":0.00000000000000000001e-2147483639})", "404 not_found", "no game 0"},
           {R"({"move":"e2d2","ply":-1})", bad, "ply must be"},
           {R"({"move":"e2d2","wait":-1})", bad, "0 or more"},
           {R"({"move":"e2d2","wait":"nan"})", bad, "wait must be"},
           {nested(33), bad, "more than 32 levels"},
           {std::string(500'000, '['), bad, "more than 32 levels"},
           {with_note(201), bad, "note has 201 characters"},
           {R"({"move":"e2d2","gameId":77})", "404 not_found", "no game 77"},
           {R"({"move":"e2d2","ply":3})", "409 stale_ply", "at ply 0"},
           {R"({"move":"e1e3"})", "400 illegal_move", "e2 blocks the way from e1 to e3."},
           {R"({"move":"\u001b[2J"})", "400 illegal_move", R"('\x1B[2J' is not a move)"},
           {padded_to(http::kLargestBody + 1), "413 too_large", "1 MiB"},
       }) {
    INFO(body.substr(0, 80));
    const HttpReply reply = match.attackers.twin().post("Move", body);
    CHECK(reply.verdict() == verdict);
    CHECK_THAT(reply["error"].text(), contains(cause));
  }
  CHECK(events_of<events::MoveRefused>(log()).size() == 16);
  CHECK(log().head(events::Head::appended) == head + 16);
  CHECK(match.attackers.get("Game").body == before);
  CHECK(match.attackers.move("e2d2").verdict() == "200");
}

TEST_CASE_METHOD(TestServer, "only a game's players may use it, each on their turn") {
  Match match(port());
  Client stranger = Client::registered(port(), "Stranger");
  Client anonymous(port());
  const events::Seq head = log().head(events::Head::appended);
  const char* body = R"({"gameId":1,"move":"e2d2"})";
  for (const char* route : {"Move", "Resign"}) {
    CHECK(anonymous.post(route, body).verdict() == "401 unauthorized");
    CHECK(Client(port(), "0123").post(route, body).verdict() == "401 unauthorized");
    CHECK(stranger.post(route, body).verdict() == "403 forbidden");
    CHECK(stranger.post(route, R"({"move":"e2d2"})").verdict() == "404 not_found");
  }
  CHECK(stranger.get("Game?gameId=1").verdict() == "403 forbidden");
  CHECK(stranger.get("Game?gameId=2").verdict() == "404 not_found");
  CHECK(stranger.get("Game?gameId=99999999999999999999").verdict() == "400 bad_request");
  CHECK(match.defenders.move("e3h3").verdict() == "409 not_your_turn");
  CHECK(match.attackers.post("Resign?gameId=2").verdict() == "404 not_found");
  CHECK(anonymous.get("Game").headers.at("www-authenticate") == "Bearer");
  CHECK(events_of<events::MoveRefused>(log()).at(0).side == engine::Side::defenders);
  CHECK(log().head(events::Head::appended) == head + 1);
}

TEST_CASE_METHOD(TestServer, "a Move as people really send it gives the clean result") {
  Match match(port());
  for (const auto& [route, body] : std::vector<std::pair<std::string, std::string>>{
           {"move/", R"({"MOVE":"E2D2"})"},
           {"MOVE", R"({"Move":" e2-d2 ","GameID":null,"ply":"0","wait":null,"unknown":{"a":[1,-2.5e3]}})"},
           {"/M%6Fve", "\xEF\xBB\xBF\r\n{\r\n\t\"move\": \"e2d2\", \"ply\": 0.0\r\n}\r\n\r\n"},
           {"Move", as_utf16(R"({"move":"e2d2","ply":0})")},
           {"Move?move=e2d2", ""},
           {"Move?move=e2d2", "\xEF\xBB\xBF"},
           {"Move?move=e2c2", R"({"move":"e2d2"})"},
           {"Move", nested(32)},
           {"Move", with_note(200)},
           {"Move", padded_to(http::kLargestBody)},
       }) {
    INFO(route << " " << body.substr(0, 80));
    CHECK(ok(match.attackers.post(route, body))["moveHistory"].dump() == R"(["e2d2"])");
    ok(match.attackers.post("Resign", " \r\n"));
    match.start();
  }
}

TEST_CASE_METHOD(TestServer, "an object reply lists the names that its route does not know") {
  Match match(port());
  Client& player = match.attackers;
  const auto ignored = [](const HttpReply& reply) { return reply["ignored"].dump(); };
  ok(player.post("Tournaments", R"({"name":"Cup"})"));
  CHECK(ignored(player.post("JoinTournament", R"({"tournamentId":1,"player":"s39"})")) == R"(["player"])");
  CHECK(ignored(player.get("Games?palyer=x&LIMIT=1")) == R"(["palyer"])");
  CHECK(ignored(player.get("Games?%22%FF=1")) == R"(["\"\\xFF"])");
  CHECK(ignored(player.post("Move", R"({"mvoe":"e2d2"})")) == R"(["mvoe"])");
  CHECK(ignored(player.get("Player?nmae=Dag")) == R"(["nmae"])");
  CHECK(ignored(player.post("Moves?wiat=1", R"({"moves":[{"move":"e2d2","nte":1},{"move":"e2d2","nte":2}]})")) ==
        R"(["wiat","nte"])");

  std::string large = "{";
  for (int i = 0; i < 1000; ++i) large += fmt::format(R"("{:x<100}":1,)", i);
  const auto names = ok(player.post("LeaveQueue", large + R"("last":1})"))["ignored"].texts();
  CHECK(names.size() == 20);
  CHECK(names.at(0) == fmt::format("{:x<40}", 0));

  for (const char* route : {"Games?Player=Dag&", "openapi.json?v=2"}) CHECK_FALSE(ok(player.get(route)).has("ignored"));
  CHECK(ok(player.get("Leaderboard?x=1")).items().empty());
}

}  // namespace hnefatafl::test
