
#include "tests/support/catch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

std::string cookie_of(const HttpReply& reply) {
  const std::string& set = reply.headers.at("set-cookie");
  return "Cookie: " + set.substr(0, set.find(';')) + "\r\n";
}

}  // namespace

TEST_CASE_METHOD(TestServer, "Register gives a key that works in either header and as a cookie") {
  Client client(port());
  const HttpReply reply = client.post("Register", R"({"displayName":"  Åsa <b> ","kind":"HUMAN"})");
  CHECK(reply["displayName"].text() == "Åsa <b>");
  CHECK(reply["kind"].text() == "human");
  CHECK_THAT(reply.headers.at("set-cookie"), contains("; HttpOnly; SameSite=Strict"));

  const std::string key = reply["apiKey"].text();
  for (const std::string& header :
       {"Authorization: Bearer " + key + "\r\n", "authorization: bEARER   " + key + " \r\n",
        "X-API-KEY: " + key + "\r\n", cookie_of(reply), "Cookie: flag; a=b; hnefatafl_key=" + key + "; c\r\n",
        "Authorization: Basic dTpw\r\nX-Api-Key: " + key + "\r\n"}) {
    INFO(header);
    CHECK(ok(client.get("Me", header)).dump() ==
          R"({"displayName":"Åsa <b>","elo":1200,"wins":0,"losses":0,"draws":0,"kind":"human","currentGameId":null,)"
          R"("variant":"hnefatafl"})");
  }
}

TEST_CASE_METHOD(TestServer, "a header wins over the cookie, even a wrong one") {
  Client anonymous(port());
  const std::string cookie = cookie_of(anonymous.post("Register", R"({"displayName":"Cookie"})"));
  CHECK(Client::registered(port(), "Header").get("Me", cookie)["displayName"].text() == "Header");
  CHECK(Client(port(), "wrong").get("Me", cookie).verdict() == "401 unauthorized");
}

TEST_CASE_METHOD(TestServer, "the cookie is of no use to another site") {
  Client browser(port());
  const HttpReply account = browser.post("Register", R"({"displayName":"Astrid"})");
  const std::string cookie = cookie_of(account);
  for (const char* origin : {"http://other.example", "http://localhost:81", "http://localhost.example", "null"}) {
    const std::string headers = cookie + "Origin: " + origin + "\r\n";
    CHECK(browser.post("Queue", "", headers).verdict() == "403 forbidden");
    CHECK(browser.post("Logout", "", headers).verdict() == "403 forbidden");
    CHECK(browser.get("Me", headers).verdict() == "403 forbidden");
    CHECK(browser.get("Leaderboard", headers).verdict() == "200");
  }
  CHECK(browser.get("QueueStatus", cookie + "Sec-Fetch-Site: same-site\r\n").verdict() == "403 forbidden");
  CHECK(browser.get("Me", cookie + "Sec-Fetch-Site: same-origin\r\nOrigin: https://proxy.example\r\n").status == 200);
  CHECK(events_of<events::QueueJoined>(log()).empty());
  CHECK(browser.post("Queue", "", cookie + "Origin: http://LOCALHOST\r\n").verdict() == "200");
  CHECK(browser.post("Queue", "", cookie).verdict() == "200");
  CHECK(Client(port(), account["apiKey"].text()).post("Queue", "", cookie + "Origin: null\r\n").verdict() == "200");
}

TEST_CASE_METHOD(TestServer, "another site can neither set nor clear the cookie") {
  for (const char* route : {"Register?displayName=Astrid", "Logout"}) {
    const HttpReply reply = Client(port()).post(route, "", "Origin: http://other.example\r\n");
    CHECK(reply.status == 200);
    CHECK_FALSE(reply.headers.contains("set-cookie"));
    CHECK(reply.headers.at("access-control-allow-origin") == "*");
    CHECK_FALSE(reply.headers.contains("access-control-allow-credentials"));
  }
}

TEST_CASE_METHOD(TestServer, "ReplaceKey ends the old key, and only that") {
  Match match(port());
  const HttpReply reply = match.attackers.post("ReplaceKey");
  CHECK(ok(reply)["displayName"].text() == "Astrid");
  for (const char* route : {"Resign", "ReplaceKey"}) CHECK(match.attackers.post(route).verdict() == "401 unauthorized");
  CHECK(Client(port()).post("Login?apiKey=" + match.attackers.key()).verdict() == "401 unauthorized");
  ok(Client(port(), reply["apiKey"].text()).move("e2d2"));
  ok(Client(port()).get("Game", cookie_of(reply)));
  ok(match.defenders.move("e3h3"));
}

TEST_CASE_METHOD(TestServer, "Login sets the cookie and Logout clears it") {
  const std::string key = Client::registered(port(), "Astrid").key();
  Client browser(port());
  CHECK(browser.post("Login", R"({"apiKey":"nonsense"})").verdict() == "401 unauthorized");
  const HttpReply login = browser.post("Login", R"({"apiKey":" )" + key + R"(\r\n"})");
  CHECK(ok(login).dump() == R"({"displayName":"Astrid","kind":"ai"})");
  CHECK(cookie_of(login) == "Cookie: hnefatafl_key=" + key + "\r\n");

  const HttpReply logout = browser.post("Logout", "", cookie_of(login));
  CHECK_THAT(logout.headers.at("set-cookie"), contains("Max-Age=0"));
  CHECK(browser.get("Me", cookie_of(logout)).verdict() == "401 unauthorized");
}

TEST_CASE_METHOD(TestServer, "a taken or malformed name is refused") {
  Client client = Client::registered(port(), "Astrid");
  CHECK(client.post("Register", R"({"displayName":"ASTRID"})").verdict() == "409 name_taken");
  CHECK(client.post("Register", R"({"displayName":"House-1"})").verdict() == "409 name_taken");
  for (const char* body : {"", R"({"displayName":" "})", R"({"displayName":7})", R"({"displayName":"a\u0000"})",
                           R"({"displayName":"\uDC00"})", R"({"displayName":"b","kind":"cat"})"}) {
    CHECK(client.post("Register", body).verdict() == "400 bad_request");
  }
  CHECK(events_of<events::PlayerRegistered>(log()).size() == 6);
}

TEST_CASE_METHOD(TestServer, "Player and Leaderboard are open and paged") {
  Match match(port(), "Björn Jr+", "Dag");
  ok(match.defenders.post("Resign"));
  match.start();
  ok(match.defenders.post("Resign"));
  match.start();

  Client visitor(port());
  for (const char* name : {"bj%C3%B6rn+jr%2B", "BJÖRN%20JR%2b"}) {
    const Json player = ok(visitor.get(std::string("Player?NAME=") + name));
    CHECK(player["elo"].integer() == 1231);
    CHECK(player["currentGameId"].integer() == 3);
    CHECK(player["ratingHistory"].items().size() == 2);
  }
  CHECK(visitor.get("Player?name=dag&limit=1&offset=1")["ratingHistory"].dump() ==
        R"([{"gameId":1,"elo":1184,"eloChange":-16,"time":"2026-12-25T09:00:00.000Z"}])");
  CHECK(visitor.get("Player?name=nobody").verdict() == "404 not_found");
  CHECK(visitor.get("Player").verdict() == "400 bad_request");
  CHECK(visitor.get("Player?name=%FF").verdict() == "400 bad_request");
  CHECK(ok(visitor.get("Leaderboard?offset=1&limit=")).dump() ==
        R"([{"rank":2,"displayName":"Dag","elo":1169,"wins":0,"losses":2,"draws":0}])");
  CHECK(visitor.get("Leaderboard?limit=1001").verdict() == "400 bad_request");
}

TEST_CASE_METHOD(TestServer, "Register with a chosen key is safe to send again") {
  const std::string key(48, 'a');
  const auto send = [this](const std::string& name, const std::string& chosen) {
    return Client(port()).post("Register", R"({"displayName":")" + name + R"(","chosenKey":")" + chosen + "\"}");
  };
  const std::string reply = ok(send("Astrid", key)).dump();
  CHECK(ok(send("ASTRID ", std::string(48, 'A'))).dump() == reply);
  CHECK(ok(Client(port(), key).get("Me"))["displayName"].text() == "Astrid");
  CHECK(send("Astrid", std::string(48, 'b')).verdict() == "409 name_taken");
  CHECK(send("Dag", key).verdict() == "400 bad_request");
  CHECK(send("Dag", "secret").verdict() == "400 bad_request");
}

}  // namespace hnefatafl::test
