// What an inconsiderate user can do within the default limits.

#include <memory>

#include "engine/rules/fen.h"
#include "engine/rules/rules.h"
#include "engine/util/rng.h"
#include "http/limits.h"
#include "tests/bench/fairness/fairness.h"
#include "tests/bench/load/traffic.h"
#include "tests/support/played_log.h"

namespace hnefatafl::test {
namespace {

constexpr std::size_t kFloodConnections = 16;
constexpr std::size_t kPage = http::kLargestPage;

using Requests = std::function<std::string()>;

/// In each round, every connection pipelines `depth` requests, whose replies must have that status.
Round flood(std::uint16_t port, Requests next, int status = 200, std::size_t connections = kFloodConnections,
            int depth = 1) {
  const auto sockets = std::make_shared<std::vector<Socket>>();
  while (sockets->size() < connections) sockets->emplace_back(port);
  return [sockets, requests = std::move(next), status, depth] {
    for (Socket& socket : *sockets) {
      std::string bytes;
      for (int i = 0; i < depth; ++i) bytes += requests();
      socket.send(bytes);
    }
    for (Socket& socket : *sockets) {
      for (int i = 0; i < depth; ++i) {
        if (const HttpReply reply = socket.receive(); reply.status != status)
          throw std::runtime_error("a load got " + reply.body.substr(0, 300));
      }
    }
  };
}

Requests always(std::string request) {
  return [bytes = std::move(request)] { return bytes; };
}

/// The route's `{}` is a number from 1 to `most`, drawn by lot.
Requests at_random(std::string route, std::size_t most) {
  return [pattern = std::move(route), most, rng = engine::Rng(1)]() mutable {
    return api_request("GET", fmt::format(fmt::runtime(pattern), 1 + rng.below(most)), "");
  };
}

Requests in_turn(std::vector<std::string> requests) {
  return [all = std::move(requests), sent = std::size_t{0}]() mutable { return all[sent++ % all.size()]; };
}

std::string repeated(std::string_view item, std::size_t count) {
  return fmt::format("{}", fmt::join(std::vector(count, item), ","));
}

/// A running tournament of the house or of two players, which is cancelled when this goes.
struct Running {
  Running(std::uint16_t port, std::string_view rules, bool starts = true)
      : creator(newcomer(port)), query(open_tournament(creator, rules)) {
    if (rules.find("house") == std::string_view::npos) ok(newcomer(port).post("JoinTournament" + query));
    if (starts) start();
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() try { creator.twin().post("CancelTournament" + query); } catch (const std::exception& /*server_is_gone*/) {
    return;
  }

  void start() { ok(creator.post("StartTournament" + query)); }

  Client creator;
  std::string query;
};

/// Each of its players is to move in 1,000 games.
constexpr std::string_view kThousandTurns = R"("gamesPerPair":2000,"concurrency":2000,"timeControl":"3600")";

Round beside_running(std::shared_ptr<Running> running, Round round) {
  return [kept = std::move(running), inner = std::move(round)] { inner(); };
}

Round read_turns(std::uint16_t port, std::size_t connections, int depth) {
  const auto running = std::make_shared<Running>(port, kThousandTurns);
  return beside_running(
      running, flood(port, always(api_request("GET", "Turns", running->creator.key())), 200, connections, depth));
}

Round play_batches(std::uint16_t port) {
  const auto running = std::make_shared<Running>(port, kThousandTurns);
  std::vector<std::string> moves;
  for (const Json& turn : ok(running->creator.get("Turns"))["turns"].items()) {
    moves.push_back(
        fmt::format(R"({{"gameId":{},"move":"a1a1","note":"{}"}})", turn["gameId"].integer(), std::string(200, 'n')));
  }
  const std::string body = fmt::format(R"({{"moves":[{}]}})", fmt::join(moves, ","));
  return beside_running(running, flood(port, always(api_request("POST", "Moves", running->creator.key(), body))));
}

Round move_in_old_games(std::uint16_t port, std::size_t games) {
  return flood(port, [key = newcomer(port).key(), games, rng = engine::Rng(1)]() mutable {
    std::vector<std::string> moves(kPage);
    for (std::string& move : moves) move = fmt::format(R"({{"gameId":{},"move":"e2d2"}})", 1 + rng.below(games));
    return api_request("POST", "Moves", key, fmt::format(R"({{"moves":[{}]}})", fmt::join(moves, ",")));
  });
}

Round ask_about_old_games(std::uint16_t port, std::size_t games) {
  return flood(
      port,
      [key = newcomer(port).key(), games, rng = engine::Rng(1)]() mutable {
        const auto [method, route] = rng.pick(std::array<std::pair<const char*, const char*>, 3>{
            {{"GET", "Game"}, {"POST", "Move"}, {"POST", "Resign"}}});
        return api_request(method, fmt::format("{}?move=e2d2&gameId={}", route, 1 + rng.below(games)), key);
      },
      403);
}

/// A thousand players have a rated game each, and one has a thousand.
Round read_ratings(std::uint16_t port) {
  Client veteran = newcomer(port);
  for (const std::string& key : newcomers(port, kPage)) {
    Client other(port, key);
    for (Client* player : {&veteran, &other}) ok(player->post("Queue?wantOpponent=ai"));
    ok(other.post("Resign"));
  }
  const std::string name = ok(veteran.get("Me"))["displayName"].text();
  return flood(port, in_turn({api_request("GET", "Leaderboard?limit=1000", ""),
                              api_request("GET", "Player?limit=1000&name=" + name, ""),
                              api_request("GET", "Me", veteran.key())}));
}

/// Any POST may have a body of the largest size, whose unknown keys are parsed and ignored.
Round send_large_bodies(std::uint16_t port) {
  const std::string key = newcomer(port).key();
  const std::string body =
      fmt::format(R"({{"apiKey":"{}","filler":[{}]}})", key, repeated("[0]", http::kLargestBody / 4 - 100));
  return flood(port, in_turn({api_request("POST", "Login", "", body), api_request("POST", "Logout", "", body)}));
}

Round open_accounts(std::uint16_t port) {
  return [port] {
    for (const std::string& key : newcomers(port, 64)) ok(Client(port, key).post("ReplaceKey"));
  };
}

Round churn_queue(std::uint16_t port) {
  return [port, keys = newcomers(port, 40'000), next = std::size_t{0}]() mutable {
    if (next == 0) queue_in_vain(port, keys);
    const std::string& key = keys[next++ % keys.size()];
    flood(port,
          in_turn({api_request("GET", "QueueStatus", key), api_request("POST", "LeaveQueue", key),
                   api_request("POST", "Queue?wantOpponent=human", key)}),
          200, kFloodConnections, 30)();
  };
}

Round play_positions(std::uint16_t port) {
  const auto longest = std::ranges::max(sample_games(), {}, [](const auto& moves) { return moves.size(); });
  return flood(port, always(api_request("GET", fmt::format("Position?moves={}", fmt::join(longest, ",")), "")));
}

Round create_tournaments(std::uint16_t port) {
  const std::string fen = fmt::format(R"("{}")", to_fen(engine::start_position()));
  const std::string rules =
      fmt::format(R"("openings":[{}],"randomPlies":40,"gamesPerPair":20000,"concurrency":20000)", repeated(fen, kPage));
  return [port, rules] {
    const Running running(port, rules);
    ok(Client(port).get("Tournaments?limit=1000"));
  };
}

Round read_standings(std::uint16_t port) {
  const auto running = std::make_shared<Running>(port, R"("concurrency":20,"timeControl":"0.001")", false);
  for (const std::string& key : newcomers(port, 510)) ok(Client(port, key).post("JoinTournament" + running->query));
  running->start();
  return beside_running(running,
                        flood(port, always(api_request("GET", "Tournament" + running->query + "&limit=1000", ""))));
}

/// A creator has 2,000 games forfeited, voided and begun again, over and over.
Round churn_entrants(std::uint16_t port) {
  const auto running = std::make_shared<Running>(port, kThousandTurns);
  const std::string name = ok(running->creator.get("Me"))["displayName"].text();
  return [running, query = running->query + "&player=" + name] {
    for (const char* step : {"PauseTournament", "ResumeTournament", "RemoveEntrant", "ReinstateEntrant"})
      ok(running->creator.post(step + query));
  };
}

/// One player keeps another's list of challenges full, and each is answered.
Round churn_challenges(std::uint16_t port) {
  const auto taker = std::make_shared<Client>(newcomer(port));
  const std::string offer = "Challenge?opponent=" + ok(taker->get("Me"))["displayName"].text();
  return [port, taker, offer, key = newcomer(port).key()] {
    flood(port, always(api_request("POST", offer, key)), 200, kFloodConnections, 4)();
    flood(port, in_turn({api_request("GET", "Challenges", taker->key()), api_request("GET", "Turns", taker->key())}))();
    for (const Json& challenge : ok(taker->get("Challenges"))["incoming"].items()) {
      const auto id = challenge["challengeId"].integer();
      const Json answer =
          ok(taker->post(fmt::format("{}Challenge?challengeId={}", id % 2 == 0 ? "Accept" : "Decline", id)));
      if (id % 2 == 0) ok(taker->post(fmt::format("Resign?gameId={}", answer["gameId"].integer())));
    }
  };
}

/// A player can only be refused.
Round try_the_organisers_routes(std::uint16_t port) {
  const std::string key = newcomer(port).key();
  std::vector requests{api_request("GET", "Players", key)};
  for (const std::string& route :
       words_of("IssueKey RenamePlayer BanPlayer Settings AddEntrant VoidGame VoidTournament"))
    requests.push_back(api_request("POST", route, key));
  return flood(port, in_turn(requests), 403);
}

using Prepare = decltype(Load::prepare);

Prepare reads(Requests requests, std::size_t connections = kFloodConnections) {
  return [next = std::move(requests), connections](std::uint16_t port) { return flood(port, next, 200, connections); };
}

}  // namespace

Round hoard_replies(std::uint16_t port) {
  return [port] {
    Running running(port, kThousandTurns, false);
    std::vector<Socket> waiting;
    const std::string request = api_request("GET", "Turns?wait=30", running.creator.key());
    while (waiting.size() < 4096) waiting.emplace_back(port).send(request);
    running.start();
    while (metric(port, "hnefatafl_http_waiting_requests") > 0) ok(running.creator.twin().get("Tournaments?limit=1"));
    // Behind all those replies, since they are of the same client.
    running.creator.twin().get("Me");
  };
}

Round forfeit_a_million(std::uint16_t port) {
  const auto creator = std::make_shared<Client>(newcomer(port));
  return [creator] {
    const HttpReply created = creator->post("Tournaments", R"({"name":"Load","gamesPerPair":1000000,"house":[1]})");
    if (created.status != 200) return static_cast<void>(creator->get("Events?after=999999999&wait=0.1"));
    const std::string query = fmt::format("?tournamentId={}", created["tournamentId"].integer());
    for (const char* step : {"JoinTournament", "StartTournament", "LeaveTournament"}) creator->post(step + query);
    ok(creator->get("Tournament" + query + "&wait=5"));
    ok(creator->post("CancelTournament" + query));
  };
}

Round keep_the_house_busy(std::uint16_t port) {
  const auto running =
      std::make_shared<Running>(port, R"("house":[4,5],"gamesPerPair":10000,"concurrency":100)", false);
  ok(running->creator.post("LeaveTournament" + running->query));
  running->start();
  return [running] {
    if (ok(running->creator.get("Tournament" + running->query + "&wait=0.5"))["gamesActive"].integer() == 0)
      throw std::runtime_error("the house has no game");
  };
}

std::vector<Load> loads_on(std::size_t games) {
  return {
      {"unread", {}, hoard_replies},
      {"pipeline", {}, [](std::uint16_t port) { return read_turns(port, 1, 200); }},
      {"house", {}, keep_the_house_busy},
      {"turns", {"Turns"}, [](std::uint16_t port) { return read_turns(port, kFloodConnections, 1); }},
      {"moves", {"Moves"}, play_batches},
      {"old-moves", {"Moves"}, [games](std::uint16_t port) { return move_in_old_games(port, games); }},
      {"old-games",
       {"Game", "Move", "Resign"},
       [games](std::uint16_t port) { return ask_about_old_games(port, games); }},
      {"games", {"Games"}, reads(at_random("Games?limit=1000&player=a&before={}", games))},
      {"replay", {"Replay"}, reads(at_random("Replay?gameId={}", games))},
      {"analysis", {"Analysis"}, reads(at_random("Analysis?gameId={}", games), http::kMostAnalyses)},
      {"events", {"Events"}, reads(at_random("Events?limit=1000&after={}", games * 100))},
      {"position", {"Position"}, play_positions},
      {"documents",
       {"Docs", "openapi.json"},
       reads(in_turn({api_request("GET", "Docs", ""), api_request("GET", "openapi.json", ""),
                      request_bytes("GET", "/metrics"), request_bytes("GET", "/healthz"),
                      request_bytes("GET", "/app/style/base.css")}))},
      {"bodies", {"Login", "Logout"}, send_large_bodies},
      {"ratings", {"Leaderboard", "Player", "Me"}, read_ratings},
      {"standings", {"Tournament"}, read_standings},
      {"tournaments", {"Tournaments", "JoinTournament", "StartTournament", "CancelTournament"}, create_tournaments},
      {"forfeits", {"LeaveTournament"}, forfeit_a_million},
      {"steering", {"PauseTournament", "ResumeTournament", "RemoveEntrant", "ReinstateEntrant"}, churn_entrants},
      {"organiser", words_of("Players IssueKey RenamePlayer BanPlayer Settings AddEntrant VoidGame VoidTournament"),
       try_the_organisers_routes},
      {"challenges", words_of("Challenge Challenges AcceptChallenge DeclineChallenge"), churn_challenges},
      {"accounts", {"Register", "ReplaceKey"}, open_accounts},
      {"queue", {"Queue", "QueueStatus", "LeaveQueue"}, churn_queue},
  };
}

}  // namespace hnefatafl::test
