// Real threads, real sockets. Catch2's assertions are not thread-safe, so threads collect and the test checks.

#include <fmt/core.h>

#include <set>

#include "tests/support/catch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kRounds = 200;

void check_one_ending_and_rating_each(events::Log& log, std::size_t games) {
  std::set<events::GameId> ended;
  std::set<events::GameId> rated;
  for (const auto& event : events_of<events::GameEnded>(log)) CHECK(ended.insert(event.game).second);
  for (const auto& event : events_of<events::GameRated>(log)) CHECK(rated.insert(event.game).second);
  CHECK(ended.size() == games);
  CHECK(rated == ended);
}

/// Sends again for as long as the server says that it is unavailable.
Json persist(const std::function<HttpReply()>& request) {
  HttpReply reply;
  eventually([&] {
    reply = request();
    return reply.status != 503 || reply.headers.at("retry-after") != "1";
  });
  return ok(reply);
}

}  // namespace

TEST_CASE_METHOD(TestServer, "the same move sent twice at once lands once") {
  Match match(port());
  std::array clients{match.attackers.twin(), match.attackers.twin()};
  for (std::size_t round = 0; round < kRounds; ++round) {
    const bool with_ply = round % 2 == 0;
    std::array<std::string, 2> verdicts;
    at_once(2, [&](std::size_t i) {
      verdicts.at(i) =
          clients.at(i).post("Move", with_ply ? R"({"move":"e2d2","ply":0})" : R"({"move":"e2d2"})").verdict();
    });
    CHECK(std::min(verdicts[0], verdicts[1]) == "200");
    CHECK(std::max(verdicts[0], verdicts[1]) == (with_ply ? "200" : "409 not_your_turn"));
    ok(match.defenders.post("Resign"));
    match.start();
  }
  CHECK(events_of<events::MovePlayed>(log()).size() == kRounds);
}

TEST_CASE_METHOD(TestServer, "a winning move against a resignation or a timeout gives one ending and one rating") {
  const bool against_timeout = GENERATE(false, true);
  Match match(port());
  Client other_hand = match.defenders.twin();
  // After these the king stands on c1, with a1 open.
  const auto opening = words_of("a4a3 e4b4 a3a4 e5e4 a4a3 e4c4 a3a4 c4c1 a4a3");
  for (std::size_t round = 0; round < kRounds; ++round) {
    for (std::size_t ply = 0; ply < opening.size(); ++ply) ok(match.mover_at(ply).move(opening[ply]));
    std::string moved;
    std::string resigned;
    at_once(2, [&](std::size_t i) {
      if (i == round % 2) {
        moved = match.defenders.move("c1a1").verdict();
      } else if (against_timeout) {
        ok(other_hand.get("Game"));  // One round trip, so that the clock jumps about when the move arrives.
        pass(600s);
      } else {
        resigned = other_hand.post("Resign").verdict();
      }
    });
    const Json game = ok(match.defenders.get("Game"));
    const bool escaped = moved == "200";
    CHECK((escaped || moved == "409 game_over"));
    CHECK(game["endReason"].text() == (escaped ? "king_escaped" : (against_timeout ? "timeout" : "resignation")));
    CHECK(game["totalMoves"].integer() == (escaped ? 10 : 9));
    if (!against_timeout) CHECK(resigned == (escaped ? "409 game_over" : "200"));
    match.start();
  }
  check_one_ending_and_rating_each(log(), kRounds);
}

TEST_CASE_METHOD(TestServer, "200 players who queue at once get exactly one game each") {
  constexpr std::size_t kPlayers = 200;
  std::vector<Client> players;
  players.reserve(kPlayers);
  for (std::size_t i = 0; i < kPlayers; ++i) players.push_back(Client::registered(port(), fmt::format("bot{}", i)));
  std::vector<std::pair<std::int64_t, std::string>> seats(kPlayers);
  at_once(kPlayers, [&](std::size_t i) {
    ok(players[i].post("Queue"));
    const Json status = ok(players[i].get("QueueStatus?wait=30"));
    seats[i] = {status["gameId"].integer(), status["side"].text()};
  });
  CHECK(std::set(seats.begin(), seats.end()).size() == kPlayers);
  CHECK(events_of<events::GameStarted>(log()).size() == kPlayers / 2);

  // Both players of each game resign at once. Each then finds the result on the leaderboard.
  std::atomic<std::size_t> resignations = 0;
  std::atomic<std::size_t> listed = 0;
  at_once(kPlayers, [&](std::size_t i) {
    if (players[i].post("Resign").status == 200) ++resignations;
    if (players[i].get("Leaderboard?limit=1000").body.find(fmt::format("\"bot{}\"", i)) != std::string::npos) ++listed;
  });
  CHECK(resignations == kPlayers / 2);
  CHECK(listed == kPlayers);
  check_one_ending_and_rating_each(log(), kPlayers / 2);
  CHECK(ok(players[0].get("Leaderboard")).items().size() == 20);
}

TEST_CASE_METHOD(TestServer, "100000 replies reach the client that asked while half of 16 clients hang up") {
  constexpr std::size_t kStayers = 8;
  constexpr std::size_t kRepliesEach = 12'500;
  constexpr std::size_t kMostHangUpsEach = 6'000;
  Match match(port());
  // The game's actor refuses each of these with the ply in its message, which marks the reply.
  const auto marked = [](std::size_t mark) { return fmt::format(R"({{"move":"e2d2","ply":{}}})", mark); };
  std::atomic<std::size_t> delivered = 0;
  std::atomic<std::size_t> hang_ups = 0;
  std::atomic<std::size_t> stayers_left = kStayers;

  const auto stay = [&](std::size_t first_mark) {
    Client client = match.attackers.twin();
    for (std::size_t mark = first_mark; mark < first_mark + kRepliesEach; ++mark) {
      // A stray reply goes to a new connection that was given a closed one's descriptor.
      if (mark % 16 == 0) client = client.twin();
      if (client.post("Move", marked(mark))["error"].text().starts_with(fmt::format("The move is for ply {},", mark)))
        ++delivered;
    }
    --stayers_left;
  };
  const auto hang_up = [&] {
    for (std::size_t i = 0; i < kMostHangUpsEach && stayers_left > 0; ++i, ++hang_ups) {
      Client client = match.attackers.twin();
      ok(client.get("Me"));
      if (i % 8 != 0) client.socket().reset_on_close();
      if (i % 4 == 3) {
        client.socket().send("POST /api/Hnefatafl/Move HTTP/1.1\r\nContent-Length: 40\r\n\r\n{");
      } else {
        client.send("POST", "Move", marked(1));
      }
    }
  };
  at_once(2 * kStayers, [&](std::size_t i) { i < kStayers ? stay((i + 1) * 1'000'000) : hang_up(); });
  CHECK(delivered == 100'000);
  CHECK(hang_ups > 1000);
}

TEST_CASE_METHOD(TestServer, "killing actors during play loses nothing that was acknowledged") {
  const auto games = read_vectors("games.jsonl");
  constexpr std::size_t kMatches = 4;
  std::vector<Match> matches;
  matches.reserve(kMatches);
  for (std::size_t i = 0; i < kMatches; ++i) matches.emplace_back(port(), fmt::format("a{}", i), fmt::format("d{}", i));

  std::array<std::string, kMatches> fens;
  at_once(kMatches, [&](std::size_t number) {
    Match& match = matches[number];
    const auto moves = words_of(games[number]["moves"].text());
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
      if (ply % 10 == 5) system().kill(events::GameId{static_cast<std::uint32_t>(match.game)});
      if (ply % 10 == 9 || ply + 1 == moves.size())
        system().kill(actors::kRoles.at((ply / 10 + number) % actors::kRoles.size()));
      const std::string body = fmt::format(R"({{"move":"{}","ply":{}}})", moves[ply], ply);
      fens.at(number) = persist([&] { return match.mover_at(ply).post("Move", body); })["fen"].text();
    }
  });
  for (std::size_t number = 0; number < kMatches; ++number) CHECK(fens.at(number) == games[number]["fen"].text());
  CHECK(persist([&] { return matches[0].attackers.get("Leaderboard"); }).items().size() == 2 * kMatches);
  CHECK(system().restarts() >= 10);
  check_one_ending_and_rating_each(log(), kMatches);
}

TEST_CASE_METHOD(TestServer, "killing the director during a tournament neither loses nor repeats a game") {
  constexpr std::size_t kGames = 40;
  std::array players{Client::registered(port(), "Astrid"), Client::registered(port(), "Dag")};
  ok(players[0].post(
      "Tournaments",
      fmt::format(R"({{"name":"T","gamesPerPair":{},"concurrency":4,"randomPlies":0,"rated":true}})", kGames)));
  for (Client& player : players) ok(player.post("JoinTournament?tournamentId=1"));
  ok(players[0].post("StartTournament?tournamentId=1"));

  std::array opponents{Client(port(), players[1].key()), Client(port(), players[0].key())};

  // Nobody asks the director anything, so each replacement must find its work in the log.
  at_once(players.size(), [&](std::size_t i) {
    for (std::size_t game = i + 1; game <= kGames; game += players.size()) {
      eventually([&] { return players.at(i).get(fmt::format("Game?gameId={}", game)).status == 200; });
      if (game % 3 == 1) system().kill(actors::Role::director);
      ok(players.at(i).post(fmt::format("Move?gameId={}&move=e2d2", game)));
      ok(opponents.at(i).post(fmt::format("Move?gameId={}&move=e3h3", game)));
      ok(players.at(i).post(fmt::format("Resign?gameId={}", game)));
    }
  });

  const Json tournament = persist([&] { return players[0].get("Tournament?tournamentId=1&wait=30"); });
  CHECK(tournament["status"].text() == "finished");
  for (const Json& row : tournament["standings"].items()) CHECK(row["points"].integer() == kGames / 2);
  CHECK(system().restarts() > 0);
  check_one_ending_and_rating_each(log(), kGames);
}

TEST_CASE_METHOD(TestServer, "one player's batches on many connections are all answered, also after some hang up") {
  Match match(port());
  // Large enough to be parsed off the HTTP thread.
  const std::string batch = R"({"moves":[{"gameId":1,"ply":0,"move":"e2d2"}]})" + std::string(100'000, ' ');
  std::vector<Client> senders;
  for (int i = 0; i < 40; ++i) {
    senders.emplace_back(match.attackers.twin())
        .send("POST", "Moves", batch.substr(0, i % 3 == 0 ? batch.size() : 100));
    if (i % 4 == 0) senders.pop_back();
  }
  for (Client& sender : senders) CHECK(ok(sender.receive())["results"].items().at(0)["ok"].boolean());
  CHECK(ok(match.attackers.post("Moves", batch))["results"].items().size() == 1);
  CHECK(events_of<events::MovePlayed>(log()).size() == 1);
}

}  // namespace hnefatafl::test
