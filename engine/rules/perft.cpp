#include "engine/rules/perft.h"

#include <atomic>
#include <thread>
#include <vector>

#include "engine/rules/rules.h"

namespace hnefatafl::engine {
namespace {

std::uint64_t count_leaves(const Position& position, int depth) {
  if (depth == 0) return 1;
  if (outcome_of(position)) return 0;
  std::uint64_t leaves = 0;
  for (const Square from : position.pieces[position.side_to_move]) {
    const Bitboard targets = destinations(position, from);
    if (depth == 1) {
      leaves += static_cast<std::uint64_t>(targets.count());
      continue;
    }
    for (const Square to : targets) leaves += count_leaves(play(position, {from, to}), depth - 1);
  }
  return leaves;
}

}  // namespace

std::uint64_t perft(const Position& position, int depth, int threads) {
  if (depth == 0) return 1;
  const MoveList moves = legal_moves(position);
  std::atomic<std::size_t> next_move = 0;
  std::atomic<std::uint64_t> leaves = 0;
  const auto work = [&] {
    for (std::size_t i = next_move++; i < moves.size(); i = next_move++) {
      leaves += count_leaves(play(position, moves[i]), depth - 1);
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (int i = 1; i < threads; ++i) helpers.emplace_back(work);
    work();
  }
  return leaves;
}

}  // namespace hnefatafl::engine
