#include "engine/book/book_maker.h"

#include <algorithm>
#include <unordered_set>

#include "engine/rules/fen.h"
#include "engine/rules/line.h"
#include "engine/search/search.h"
#include "engine/util/parallel.h"
#include "engine/util/rng.h"

namespace hnefatafl::engine {
namespace {

constexpr std::size_t kBookTableBytes = std::size_t{1} << 19;
constexpr std::size_t kFewestPlies = 4;
constexpr std::size_t kMostPlies = 24;
constexpr int kMovesSampled = 3;
constexpr std::uint64_t kShallowNodes = 1'000;
constexpr std::uint64_t kVerificationNodes = 20'000;

/// The evaluation underrates a side whose wins take long. Games are even at about this score of the attackers'.
constexpr ByVariant<Score> kBalancedScores{{-250, -175}};
constexpr Score kBalanceMargin = 50;

constexpr int kPlayouts = 6;
constexpr int kMostWinsOfOneSide = 3;
constexpr std::uint64_t kPlayoutNodes = 2'000;
constexpr Score kPlayoutNoise = 10;
constexpr Score kAdjudicationScore = 800;

/// For the side to move.
Score lead_in(const Position& position, const SearchReport& report) {
  const Score balanced = kBalancedScores[position.variant];
  return report.score - (position.side_to_move == Side::attackers ? balanced : -balanced);
}

SearchReport shallow_search(Searcher& searcher, const Position& position, Rng& rng, std::vector<Move> only = {}) {
  return searcher.search(position, {.nodes = kShallowNodes, .only = std::move(only), .noise = 30, .seed = rng.bits()});
}

/// Of a few random moves, the one that leaves the game most even.
Move balancing_move(Searcher& searcher, const Position& position, Rng& rng) {
  std::array<SearchReport, kMovesSampled> sampled;
  for (SearchReport& report : sampled)
    report = shallow_search(searcher, position, rng, {rng.pick(generate_moves(position))});
  return std::ranges::min(sampled, {}, [&](const SearchReport& report) { return std::abs(lead_in(position, report)); })
      .best_move();
}

/// The side that is ahead gives ground and the other plays as well as it can, until the two are level.
std::optional<Position> find_candidate(Variant variant, Searcher& searcher, Rng& rng) {
  Position position = start_position(variant);
  for (std::size_t ply = 0; ply <= kMostPlies && !outcome_of(position); ++ply) {
    SearchReport report = shallow_search(searcher, position, rng);
    if (ply >= kFewestPlies && std::abs(lead_in(position, report)) <= kBalanceMargin) {
      report = searcher.search(position, {.nodes = kVerificationNodes});
      if (std::abs(lead_in(position, report)) <= kBalanceMargin) return position;
    }
    position =
        play(position, lead_in(position, report) > 0 ? balancing_move(searcher, position, rng) : report.best_move());
  }
  return std::nullopt;
}

/// Win adjudication: a game ends once a side is far enough ahead, which saves playing out the long wins.
Status playout(Searcher& searcher, const Position& opening, std::uint64_t seed) {
  searcher.clear();
  Line game(opening);
  while (!game.outcome()) {
    const SearchReport report = searcher.search(game, {.nodes = kPlayoutNodes, .noise = kPlayoutNoise, .seed = seed});
    if (report.score >= kAdjudicationScore) return win_for(game.position().side_to_move);
    game.play(report.best_move());
  }
  return game.outcome().value().status;
}

/// Each side must win a game, and neither more than half of them.
bool is_balanced(Searcher& searcher, const Position& opening, Rng& rng) {
  BySide<int> wins;
  for (int game = 0; game < kPlayouts; ++game) {
    const Status status = playout(searcher, opening, rng.bits());
    for (const Side side : kSides) {
      if (status == win_for(side) && ++wins[side] > kMostWinsOfOneSide) return false;
    }
  }
  return wins.attackers > 0 && wins.defenders > 0;
}

std::optional<Position> try_seed(Variant variant, std::uint64_t seed) {
  Rng rng(seed);
  Searcher searcher({.table_bytes = kBookTableBytes});
  const auto opening = find_candidate(variant, searcher, rng);
  return opening && is_balanced(searcher, *opening, rng) ? opening : std::nullopt;
}

}  // namespace

void make_book(const BookPlan& plan, const std::function<void(const Position&)>& on_opening) {
  constexpr std::size_t kTriesPerThread = 32;
  std::unordered_set<std::uint64_t> known;
  std::vector<std::optional<Position>> found;
  for (std::uint64_t seed = mix(plan.seed); known.size() < plan.openings; seed += found.size()) {
    found.resize(std::min(kTriesPerThread, plan.openings - known.size()) * static_cast<std::size_t>(plan.threads));
    parallel_for(found.size(), plan.threads, [&](std::size_t i) { found[i] = try_seed(plan.variant, seed + i); });
    for (const auto& opening : found) {
      if (opening && known.size() < plan.openings && known.insert(symmetric_key(*opening)).second) on_opening(*opening);
    }
  }
}

std::uint64_t symmetric_key(const Position& position) {
  std::uint64_t least = position.key();
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) least = std::min(least, reflect(position, symmetry).key());
  return least;
}

}  // namespace hnefatafl::engine
