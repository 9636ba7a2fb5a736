#include "engine/training/self_play.h"

#include "engine/rules/fen.h"
#include "engine/rules/line.h"
#include "engine/rules/threats.h"
#include "engine/util/rng.h"

namespace hnefatafl::engine {
namespace {

constexpr std::size_t kSelfPlayTableBytes = std::size_t{1} << 18;
constexpr std::size_t kMostOpeningPlies = 48;
constexpr Score kClearLead = 50;
constexpr std::size_t kPliesPerRandomMove = 60;

/// TD(lambda): this much of a position's target comes from the next position's, and the rest from its own search.
constexpr float kLambda = 0.85F;

/// A result counts for a little less with each ply that it takes, so a side that is winning learns to get on with it.
constexpr float kDiscount = 0.997F;

/// Some games start some soldiers short, so that both sides learn to win before either is good enough to get there.
Position with_handicap(Position position, Rng& rng) {
  if (!rng.one_in(4)) return position;
  Bitboard& pieces = position.pieces[rng.one_in(3) ? Side::attackers : Side::defenders];
  for (std::size_t missing = 1 + rng.below(4); missing > 0;) {
    const Bitboard square(Square(static_cast<int>(rng.below(kSquareCount))));
    if (((pieces - position.king) & square).empty()) continue;
    pieces -= square;
    --missing;
  }
  return position;
}

/// The search does not evaluate a position in which either side threatens to win, so those make no samples.
bool is_threat_free(const Position& position) {
  return !threatens_to_win(position, Side::attackers) && !threatens_to_win(position, Side::defenders);
}

}  // namespace

SelfPlayGame practise(Variant variant, const Network& network, std::uint64_t nodes_per_move, std::uint64_t seed) {
  struct PlayedMove {
    float expected;
    bool is_random;
  };
  Rng rng(seed);
  Searcher searcher({.table_bytes = kSelfPlayTableBytes, .network = &network});
  const SearchLimits limits{.nodes = nodes_per_move,
                            .goes_deeper = [](const SearchReport& report) { return !is_forced(report.score); }};
  const std::size_t opening_plies = 1 + rng.below(kMostOpeningPlies);
  Line line(with_handicap(start_position(variant), rng));
  std::vector<PlayedMove> played_moves;
  while (!line.outcome()) {
    const SearchReport report = searcher.search(line, limits);
    // In the opening the side that leads moves at random, or the weaker side would hardly ever get to learn from a win.
    const bool gives_odds =
        played_moves.size() < 2 || (played_moves.size() < opening_plies && report.score > kClearLead);
    const bool is_random = is_threat_free(line.position()) && (gives_odds || rng.one_in(kPliesPerRandomMove));
    played_moves.push_back({expected_result(report.score), is_random});
    line.play(is_random ? rng.pick(generate_moves(line.position())) : report.best_move());
  }

  SelfPlayGame game{.samples = {}, .status = line.outcome().value().status};
  float result = game.status == Status::draw ? 0 : -1;
  for (std::size_t ply = played_moves.size(); ply-- > 0;) {
    // What follows a random move says nothing about the position before it, so the trace is cut.
    const float lambda = played_moves[ply].is_random ? 0 : kLambda;
    result = kDiscount * (lambda * -result + (1 - lambda) * played_moves[ply].expected);
    if (is_threat_free(line.positions()[ply])) game.samples.push_back({line.positions()[ply], result});
  }
  return game;
}

}  // namespace hnefatafl::engine
