// Measures perft, making moves, replaying games and searching. docs/performance.md gives the method.
// Usage, from the project's root: speed_bench [--baseline PATH] [--opentafl COMMAND]

#include "actors/runner/child_process.h"
#include "engine/book/book.h"
#include "engine/rules/fen.h"
#include "engine/rules/perft.h"
#include "engine/search/search.h"
#include "engine/util/parallel.h"
#include "events/game/game.h"
#include "tests/bench/bench.h"
#include "tests/support/json.h"
#include "tests/support/played_log.h"

namespace hnefatafl::test {
namespace {

using namespace engine;
using namespace std::chrono_literals;

constexpr int kRounds = 5;

using Counter = std::function<std::uint64_t(const std::string& fen, int depth)>;

/// Millions a second, of whatever `work` counts.
double rate_of(const std::function<std::uint64_t()>& work) {
  std::vector<double> rates;
  for (int round = 0; round < kRounds; ++round) {
    const auto start = Stopwatch::now();
    const auto count = static_cast<double>(work());
    rates.push_back(count / seconds_since(start) / 1e6);
  }
  return median(rates);
}

/// Every count is checked against the vectors.
double perft_rate(int depth, const Counter& count, const std::string& file = "perft.jsonl") {
  const std::vector<Json> vectors = read_vectors(file);
  return rate_of([&] {
    std::uint64_t total = 0;
    for (const Json& vector : vectors) {
      const std::uint64_t leaves = count(vector["fen"].text(), depth);
      if (std::cmp_not_equal(leaves, vector["nodes"].items().at(static_cast<std::size_t>(depth) - 1).integer()))
        throw std::runtime_error("a wrong count for " + vector["fen"].text());
      total += leaves;
    }
    return total;
  });
}

Counter ours(int threads = 1, InstructionSet set = best_instruction_set()) {
  return [=](const std::string& fen, int depth) { return perft(parse_fen(fen), depth, threads, set); };
}

std::uint64_t play_every_leaf(const Position& position, int depth) {
  if (depth == 0) {
    asm volatile("" : : "m"(position));  // Or the compiler would not make the last move.
    return 1;
  }
  std::uint64_t leaves = 0;
  for (const Move move : legal_moves(position)) leaves += play_every_leaf(play(position, move), depth - 1);
  return leaves;
}

std::uint64_t leaves_played(const std::string& fen, int depth) { return play_every_leaf(parse_fen(fen), depth); }

/// The first number in the program's next line.
std::uint64_t read_count(actors::ChildProcess& program) {
  actors::Stopwatch stopwatch;
  const auto line = program.read_line(stopwatch, 10min);
  if (!line) throw std::runtime_error("a peer " + program.finish());
  return std::stoull(line->substr(std::min(line->find_first_of("0123456789"), line->size())));
}

void compare_with_baseline(Bench& bench) {
  std::vector<double> rates;
  for (const InstructionSet set : instruction_sets()) rates.push_back(perft_rate(5, ours(1, set)));
  for (std::size_t i = 0; i < rates.size(); ++i)
    fmt::print("perft 5, {}: {:.0f} million leaves a second\n", name_of(instruction_sets()[i]), rates[i]);
  fmt::print("perft 5, {} threads over one: {:.2f}\n", cores(), perft_rate(5, ours(cores())) / rates.back());

  const auto baseline = bench.peer("--baseline");
  if (!baseline) return;
  const double theirs = perft_rate(5, [&](const std::string& fen, int depth) {
    actors::ChildProcess program(fmt::format("{} '{}' {}", *baseline, fen, depth));
    return read_count(program);
  });
  fmt::print("perft 5, the baseline: {:.0f} million leaves a second\n", theirs);
  bench.at_least("perft over the baseline", rates.back() / theirs, 2.5);
}

void compare_with_opentafl(const Bench& bench) {
  const double made = perft_rate(4, leaves_played);
  fmt::print("perft 4 with every leaf played: {:.0f} million moves a second\n", made);

  const auto command = bench.peer("--opentafl");
  if (!command) return;
  actors::ChildProcess peer(*command);
  const auto theirs = [&peer](std::string_view mode) -> Counter {
    return [&peer, mode](const std::string& fen, int depth) {
      peer.write(fmt::format("position fen {}\nperft {}{}\n", fen, depth, mode));
      return read_count(peer);
    };
  };
  const double counted_there = perft_rate(4, theirs(""));
  fmt::print("perft 4, OpenTafl: {:.1f} million leaves a second; ours over that: {:.0f}\n", counted_there,
             perft_rate(4, ours()) / counted_there);
  const double made_there = perft_rate(3, theirs(" played"));
  fmt::print("perft 3 with every leaf played, OpenTafl: {:.2f} million moves a second; ours over that: {:.0f}\n",
             made_there, perft_rate(3, leaves_played) / made_there);
}

void compare_variants(Bench& bench) {
  const auto played = [](const std::string& fen, int depth) {
    return play_every_leaf(parse_fen(fen, Variant::ashton), depth);
  };
  const double ashton = perft_rate(4, played, "ashton/perft.jsonl");
  fmt::print("Ashton's perft 4 with every leaf played: {:.0f} million moves a second\n", ashton);
  bench.at_least("Ashton's played moves over the default game's", ashton / perft_rate(4, leaves_played), 0.5);
}

void measure_replay() {
  constexpr std::uint32_t kGames = 10'000;
  events::Log log;
  play_games(log, kGames);
  const double rate = rate_of([&log] {
    std::uint64_t plies = 0;
    for (std::uint32_t id = 1; id <= kGames; ++id)
      plies += replay_game(log, events::GameId{id}, events::kEndOfLog).moves.size();
    return plies;
  });
  fmt::print("replay from the log: {:.0f} million plies a second\n", rate);
}

void measure_search(Variant variant) {
  const auto rate_on = [variant](int threads) {
    Searcher searcher({.threads = threads});
    return rate_of([&] {
      std::uint64_t nodes = 0;
      searcher.clear();
      for (const Position& opening : std::span(built_in_book(variant)).first(8))
        nodes += searcher.search(opening, {.nodes = 500'000}).nodes;
      return nodes;
    });
  };
  fmt::print("search, {}: {:.2f} million nodes a second on one thread, {:.2f} on {}\n", name_of(variant), rate_on(1),
             rate_on(cores()), cores());
}

}  // namespace
}  // namespace hnefatafl::test

int main(int argc, char** argv) {
  using namespace hnefatafl::test;
  return Bench::run(argc, argv, {"--baseline", "--opentafl"}, [](Bench& bench) {
    compare_with_baseline(bench);
    compare_with_opentafl(bench);
    compare_variants(bench);
    measure_replay();
    for (const auto variant : hnefatafl::engine::kVariants) measure_search(variant);
  });
}
