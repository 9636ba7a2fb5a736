// Plays the house's levels, the engine against itself, and the engine against OpenTafl. docs/performance.md gives the
// method. Usage: strength_bench [--opentafl COMMAND] [--only levels|self-play|opentafl] [--games N] [--movetime MS]
// [--variant V]

#include <cmath>
#include <future>

#include "actors/runner/uci_engine.h"
#include "engine/book/book.h"
#include "engine/match/elo_estimate.h"
#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/search/level.h"
#include "engine/util/ascii.h"
#include "engine/util/parallel.h"
#include "engine/util/rng.h"
#include "tests/bench/bench.h"
#include "tests/support/process.h"

namespace hnefatafl::test {
namespace {

using namespace engine;

/// A player for one game, and what makes one from the game's seed.
using Player = std::function<Move(const Line&)>;
using Entrant = std::function<Player(std::uint64_t seed)>;

struct Openings {
  std::string_view name;
  Position (*numbered)(Variant, std::size_t);
  Variant variant = kDefaultVariant;

  Openings in(Variant other) const { return {name, numbered, other}; }
};

constexpr Openings kBook{"the book", [](Variant variant, std::size_t n) {
                           return built_in_book(variant)[n % built_in_book(variant).size()];
                         }};
constexpr Openings kStart{"the start", [](Variant variant, std::size_t) { return start_position(variant); }};
constexpr Openings kRandomPlies{"two random plies", [](Variant variant, std::size_t n) {
                                  Rng rng(n);
                                  const Position& start = start_position(variant);
                                  const Position first = play(start, rng.pick(legal_moves(start)));
                                  return play(first, rng.pick(legal_moves(first)));
                                }};

Status play_game(const Position& opening, const BySide<Player>& players) {
  Line game(opening);
  while (!game.outcome()) game.play(players[game.position().side_to_move](game));
  return game.outcome().value().status;
}

/// Game `i` is from opening `i / 2`, and the first entrant attacks if `i` is even.
std::vector<Status> play_games(std::size_t games, const Openings& openings, const Entrant& first,
                               const Entrant& second) {
  std::vector<std::packaged_task<Status()>> tasks;
  tasks.reserve(games);
  for (std::size_t i = 0; i < games; ++i) {
    tasks.emplace_back([&, i] {
      BySide<Player> players{first(2 * i), second(2 * i + 1)};
      if (i % 2 == 1) std::swap(players.attackers, players.defenders);
      return play_game(openings.numbered(openings.variant, i / 2), players);
    });
  }
  parallel_for(games, cores(), [&tasks](std::size_t i) { tasks[i](); });
  std::vector<Status> results(games);
  std::ranges::transform(tasks, results.begin(), [](auto& task) { return task.get_future().get(); });
  return results;
}

/// Prints the first entrant's results by side, and gives its share of the points in percent.
double summarise(const std::string& title, const std::vector<Status>& results) {
  BySide<std::array<int, 3>> counts;  // Of losses, draws and wins, which is to say by half points.
  Pentanomial pairs;
  for (std::size_t i = 0; i < results.size(); i += 2) {
    unsigned of_pair = 0;
    for (const Side side : kSides) {
      const unsigned of_game = half_points(results[i + static_cast<std::size_t>(side)], side);
      ++counts[side].at(of_game);
      of_pair += of_game;
    }
    ++pairs.counts.at(of_pair);
  }
  const double mean = 100 * pairs.score();
  const auto by_side = [&](Side side) {
    return fmt::format("+{} ={} -{}", counts[side][2], counts[side][1], counts[side][0]);
  };
  fmt::print("{}: {:.1f}% +/- {:.1f} in {} games; attacking {}, defending {}\n", title, mean,
             100 * kDeviationsFor95 * std::sqrt(pairs.spread_around(pairs.score()) / pairs.pairs()), results.size(),
             by_side(Side::attackers), by_side(Side::defenders));
  return mean;
}

/// Level 0 moves at random.
Entrant house(int level) {
  return [level](std::uint64_t seed) -> Player {
    return [level, rng = Rng(seed)](const Line& game) mutable {
      return level == 0 ? rng.pick(legal_moves(game.position())) : house_move(game, level, rng.bits());
    };
  };
}

/// What an engine has done over a whole match.
struct Record {
  std::atomic<double> seconds = 0;
  std::atomic<int> moves = 0;
  std::atomic<int> fallbacks = 0;

  double millis_per_move() const { return seconds * 1000 / moves; }
};

/// Each thread keeps its process from game to game, since Java starts slowly.
Entrant uci_engine(const std::string& command, Millis move_time, Record& record) {
  return [command, move_time, &record](std::uint64_t /*seed*/) -> Player {
    thread_local std::map<std::string, actors::UciEngine> engines;
    actors::UciEngine& player = engines.try_emplace(command, actors::EngineSetup{command}).first->second;
    player.new_game();
    return [&player, move_time, &record](const Line& game) {
      const auto start = Stopwatch::now();
      const uci::Answer answer = player.think(game, {.move_time = move_time});
      record.seconds += seconds_since(start);
      ++record.moves;
      if (answer.remark.starts_with("FALLBACK")) ++record.fallbacks;
      if (const auto fault = fault_in_move(game.position(), answer.move)) throw std::runtime_error(*fault);
      return parse_move(answer.move).value();
    };
  };
}

/// `--games` overrides each match's own number, which is always even.
std::size_t games_in(const Bench& bench, std::size_t usual) {
  return (std::stoul(bench.option("--games").value_or(std::to_string(usual))) + 1) / 2 * 2;
}

Variant variant_in(const Bench& bench) {
  return static_cast<Variant>(find_name(kVariantNames, bench.option("--variant").value_or("hnefatafl")).value());
}

void play_levels(Bench& bench) {
  constexpr std::array<std::size_t, kLevels> kGames{1000, 1000, 1000, 200, 40};
  for (int level = 1; const std::size_t games : kGames) {
    const std::string title =
        fmt::format("level {} against {}", level, level == 1 ? "random moves" : fmt::format("level {}", level - 1));
    const auto results =
        play_games(games_in(bench, games), kStart.in(variant_in(bench)), house(level), house(level - 1));
    bench.at_least(title, summarise(title, results), level == 1 ? 70 : 60);
    ++level;
  }
}

void play_itself(const Bench& bench) {
  for (const Openings& openings : {kStart, kRandomPlies, kBook}) {
    const auto results = play_games(games_in(bench, 200), openings.in(variant_in(bench)), house(4), house(4));
    fmt::print("level 4 against itself from {}: attackers win {}, {} are drawn, defenders win {}\n", openings.name,
               std::ranges::count(results, Status::attackers_win), std::ranges::count(results, Status::draw),
               std::ranges::count(results, Status::defenders_win));
  }
}

void play_opentafl(Bench& bench) {
  const auto command = bench.peer("--opentafl");
  if (!command) return;
  const Millis their_time{std::stoi(bench.option("--movetime").value_or("500"))};
  for (const Openings& openings : {kRandomPlies, kBook}) {
    Record ours;
    Record theirs;
    const std::string title = fmt::format("against OpenTafl from {}", openings.name);
    const auto results =
        play_games(games_in(bench, 100), openings, uci_engine(program() + " engine", their_time / 10, ours),
                   uci_engine(*command, their_time, theirs));
    bench.at_least(title, summarise(title, results), 80);
    fmt::print("a move took {:.1f} ms here and {:.1f} ms there; {} of its {} moves were fallbacks\n",
               ours.millis_per_move(), theirs.millis_per_move(), theirs.fallbacks.load(), theirs.moves.load());
  }
}

}  // namespace
}  // namespace hnefatafl::test

int main(int argc, char** argv) {
  using namespace hnefatafl::test;
  return Bench::run(argc, argv, {"--opentafl", "--only", "--games", "--movetime", "--variant"}, [](Bench& bench) {
    bench.run_parts({{"levels", play_levels}, {"opentafl", play_opentafl}, {"self-play", play_itself}});
  });
}
