#include "engine/rules/perft.h"

#include <cassert>

#include "engine/rules/lanes.h"
#include "engine/rules/rules.h"
#include "engine/rules/threats.h"
#include "engine/util/parallel.h"

namespace hnefatafl::engine {
namespace {

/// Bulk counting of the last two plies: each move is made in the lanes, and its replies are counted but not made.
template <Side Mover>
std::uint64_t count_replies(const Position& position) {
  const Lanes king = kLanesOfSquare[position.king.lowest()];
  const Lanes enemy_soldiers = lanes_of(position.pieces[opponent_of(Mover)] - position.king);
  const Lanes all = lanes_of(position.pieces[Mover] - position.king) ^ enemy_soldiers ^ king;
  MoveCounter replies;
  const auto count = [&](const Lanes& soldiers, const Lanes& occupied) {
    replies.add_slides(soldiers, occupied, kSoldierWalls);
    if constexpr (Mover == Side::attackers) replies.add_slides(king, occupied, kKingWalls);
  };

  const Bitboard endings = Mover == Side::attackers ? king_traps(position) : kCorners;
  const Bitboard captures = soldier_traps(position, Mover) - endings;
  const Bitboard quiet = position.quiet_plies + 1 < kQuietPlyLimit ? ~(captures | endings) : Bitboard();
  for (const Square from : position.pieces[Mover]) {
    const Bitboard targets = destinations(position, from);
    const Lanes without_mover = all ^ kLanesOfSquare[from];
    (targets & quiet).for_each([&](Square to) { count(enemy_soldiers, without_mover ^ kLanesOfSquare[to]); });
    for (const Square to : targets& captures) {
      const Lanes victims = lanes_of(captures_of(position, {from, to}).squares({from, to}));
      count(enemy_soldiers ^ victims, without_mover ^ kLanesOfSquare[to] ^ victims);
    }
  }
  return replies.total();
}

std::uint64_t count_leaves(const Position& position, int depth, InstructionSet set) {
  if (depth == 0) return 1;
  if (outcome_of(position)) return 0;
  if (depth == 2) {
    return position.side_to_move == Side::attackers
               ? run_with(set, [&] { return count_replies<Side::attackers>(position); })
               : run_with(set, [&] { return count_replies<Side::defenders>(position); });
  }
  std::uint64_t leaves = 0;
  for (const Move move : generate_moves(position)) leaves += count_leaves(play(position, move), depth - 1, set);
  return leaves;
}

}  // namespace

std::uint64_t perft(const Position& position, int depth, int threads, InstructionSet set) {
  if (depth <= 2) return count_leaves(position, depth, set);
  std::uint64_t leaves = 0;
  for (const Branch& branch : perft_divided(position, depth, threads, set)) leaves += branch.leaves;
  return leaves;
}

std::vector<Branch> perft_divided(const Position& position, int depth, int threads, InstructionSet set) {
  assert(depth >= 1);
  // Threads share out the positions two plies on, since there may be more threads than first moves.
  struct Task {
    std::size_t branch;
    Position position;
    int depth;
    std::uint64_t leaves = 0;
  };
  std::vector<Branch> branches;
  std::vector<Task> tasks;
  for (const Move move : legal_moves(position)) {
    const Position next = play(position, move);
    if (depth < 4) {
      tasks.push_back({branches.size(), next, depth - 1});
    } else {
      for (const Move reply : legal_moves(next)) tasks.push_back({branches.size(), play(next, reply), depth - 2});
    }
    branches.push_back({move});
  }
  parallel_for(tasks.size(), threads,
               [&](std::size_t i) { tasks[i].leaves = count_leaves(tasks[i].position, tasks[i].depth, set); });
  for (const Task& task : tasks) branches[task.branch].leaves += task.leaves;
  return branches;
}

}  // namespace hnefatafl::engine
