// The moves a second of a large ladder beside those of a round robin, and its memory as its games add up.

#include "engine/util/rng.h"
#include "events/accounts/accounts.h"
#include "events/ladder/entries.h"
#include "tests/bench/load/load.h"
#include "tests/bench/load/traffic.h"
#include "tests/support/client.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {
namespace {

constexpr std::size_t kConnectedBots = 500;
constexpr double kWarmUpSeconds = 3;
constexpr double kLadderSeconds = 8;

/// The body of a Moves request that answers each turn of a reply with a random move.
std::string answer_at_random(std::string_view reply, engine::Rng& rng, std::size_t& moves_sent) {
  constexpr std::string_view kList = R"("legalMoves":[)";
  constexpr std::size_t kItemSize = std::string_view(R"("e2d2",)").size();
  const std::size_t after = take_number_after(reply, R"("next":)").value_or(0);
  std::string moves;
  while (reply.find(kList) != std::string_view::npos) {
    const std::size_t game = take_number_after(reply, R"("gameId":)").value();
    reply.remove_prefix(reply.find(kList) + kList.size());
    const std::string_view move = reply.substr(kItemSize * rng.below((reply.find(']') + 1) / kItemSize), kItemSize - 1);
    moves += fmt::format(R"({}{{"gameId":{},"move":{}}})", moves.empty() ? "" : ",", game, move);
    ++moves_sent;
  }
  return fmt::format(R"({{"moves":[{}],"after":{},"wait":1}})", moves, after);
}

/// Gives the bots' keys.
std::vector<std::string> start_among(std::size_t bots, std::string_view format, std::uint16_t port) {
  Client creator = Client::registered(port, "Creator");
  ok(creator.post("Tournaments", fmt::format(R"({{"name":"Load","format":"{}"}})", format)));
  std::vector<std::string> keys;
  while (keys.size() < bots) {
    Client bot = Client::registered(port, fmt::format("b{}", keys.size()));
    ok(bot.post("JoinTournament?tournamentId=1"));
    keys.push_back(bot.key());
  }
  ok(creator.post("StartTournament?tournamentId=1"));
  return keys;
}

/// Each bot resigns at its first turn, so that games add up quickly.
void resign_games(std::size_t games, const std::vector<std::string>& keys, std::uint16_t port) {
  std::size_t resigned = 0;
  run_traffic(port, keys.size(), [&](std::size_t bot, std::string_view reply) {
    if (resigned >= games) return std::string();
    if (reply.find(R"("turns":[{)") == std::string_view::npos)
      return api_request("GET", "Turns?wait=1&limit=1&legalMoves=false", keys[bot]);
    ++resigned;
    return api_request("POST", fmt::format("Resign?gameId={}", take_number_after(reply, R"("gameId":)").value()),
                       keys[bot]);
  });
}

double moves_a_second_in(std::string_view format) {
  const Scratch scratch;
  const ServerProcess server("--data " + scratch.path("data"));
  const std::vector<std::string> keys = start_among(kConnectedBots, format, server.port);
  engine::Rng rng(1);
  std::size_t moves = 0;
  std::size_t uncounted = 0;
  const auto start = Stopwatch::now();
  run_traffic(server.port, kConnectedBots, [&](std::size_t bot, std::string_view reply) {
    const double seconds = seconds_since(start);
    if (seconds > kWarmUpSeconds + kLadderSeconds) return std::string();
    return api_request("POST", "Moves", keys[bot],
                       answer_at_random(reply, rng, seconds < kWarmUpSeconds ? uncounted : moves));
  });
  if (verified_moves(scratch.path("data")) < moves) throw std::runtime_error("moves have been refused");
  return static_cast<double>(moves) / kLadderSeconds;
}

}  // namespace

void measure_ladder(Bench& bench) {
  std::vector<double> ratios;
  while (ratios.size() < kRounds) {
    const double baseline = moves_a_second_in("round_robin");
    const double ladder = moves_a_second_in("ladder");
    fmt::print("500 bots: {:.0f} moves a second on a ladder, {:.0f} in a round robin\n", ladder, baseline);
    ratios.push_back(ladder / baseline);
  }
  bench.at_least("the ladder's over the round robin's", median(ratios), 0.8);
}

void measure_ladder_growth(Bench& bench) {
  constexpr std::size_t kFirstGames = 40'000;
  for (const std::size_t bots : {std::size_t{50}, events::kMostLadderRows - events::kHouseLevels}) {
    const Scratch scratch;
    const ServerProcess server("--data " + scratch.path("data"));
    const std::vector<std::string> keys = start_among(bots, "ladder", server.port);
    resign_games(kFirstGames, keys, server.port);
    const double early = server.resident_bytes();
    resign_games(4 * kFirstGames, keys, server.port);
    const double late = server.resident_bytes();
    const auto start = Stopwatch::now();
    const Json ladder = ok(Client(server.port).get("Tournament?tournamentId=1"));
    fmt::print("{} bots: {:.0f} MB after {} games, {:.0f} MB after {}; standings of {} meetings in {:.2f} s\n", bots,
               early / 1e6, kFirstGames, late / 1e6, ladder["gamesPlayed"].integer(),
               ladder["crosstableRows"].integer(), seconds_since(start));
    // The largest ladder's rows have yet to meet each other.
    if (bots < kConnectedBots) bench.at_most("memory after five times the games", late / early, 1.1);
  }
}

}  // namespace hnefatafl::test
