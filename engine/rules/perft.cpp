#include "engine/rules/perft.h"

#include <cassert>

#include "engine/rules/game_so_far.h"
#include "engine/rules/lanes.h"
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
  const Walls walls = kWalls[position.variant];
  MoveCounter replies;
  const auto count = [&](const Lanes& soldiers, const Lanes& occupied) {
    replies.add_slides(soldiers, occupied, walls.soldiers);
    if constexpr (Mover == Side::attackers) replies.add_slides(king, occupied, walls.king);
  };

  const Bitboard captures = soldier_traps(position, Mover);
  const Bitboard quiet = is_past_quiet_limit(position, 1) ? Bitboard() : ~captures;
  const auto make_moves = [&](Square from, Bitboard targets) {
    const Lanes without_mover = all ^ kLanesOfSquare[from];
    (targets & quiet).for_each([&](Square to) { count(enemy_soldiers, without_mover ^ kLanesOfSquare[to]); });
    for (const Square to : targets& captures) {
      const Lanes victims = lanes_of(captures_of(position, {from, to}).squares({from, to}));
      count(enemy_soldiers ^ victims, without_mover ^ kLanesOfSquare[to] ^ victims);
    }
  };

  // A move that wins has no replies.
  const Bitboard traps = Mover == Side::attackers ? king_traps(position) : Bitboard();
  const Bitboard blockers = position.occupied();
  const BySquare<Bitboard>& soldier_walls = position.terrain().soldier_walls;
  (position.pieces[Mover] - position.king).for_each([&](Square from) {
    make_moves(from, lines_from(from, blockers | soldier_walls[from]) - traps);
  });
  if constexpr (Mover == Side::defenders)
    make_moves(position.king.lowest(), king_reach(position) - position.rules().exits);
  return replies.total();
}

/// A repetition in one ply needs the other side's pieces to stand as they once did.
bool may_repeat_next(const GameSoFar& game) {
  const Side other = opponent_of(game.position.side_to_move);
  return game.position.rules().repetition_draws && any_earlier_position(game, [&](const Position& earlier) {
           return earlier.side_to_move == other && earlier.pieces[other] == game.position.pieces[other];
         });
}

/// `moves` led to the position, and are left as they were.
std::uint64_t count_leaves(const Position& position, std::vector<Move>& moves, int depth, InstructionSet set) {
  if (depth == 0) return 1;
  if (outcome_of({position, moves})) return 0;
  if (depth == 1) return generate_moves(position).size();
  if (depth == 2 && !may_repeat_next({position, moves})) {
    return position.side_to_move == Side::attackers
               ? run_with(set, [&] { return count_replies<Side::attackers>(position); })
               : run_with(set, [&] { return count_replies<Side::defenders>(position); });
  }
  std::uint64_t leaves = 0;
  for (const Move move : generate_moves(position)) {
    moves.push_back(move);
    leaves += count_leaves(play(position, move), moves, depth - 1, set);
    moves.pop_back();
  }
  return leaves;
}

}  // namespace

std::uint64_t perft(const Position& position, int depth, int threads, InstructionSet set) {
  if (std::vector<Move> moves; depth <= 2) return count_leaves(position, moves, depth, set);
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
    std::vector<Move> moves;
    std::uint64_t leaves = 0;
  };
  std::vector<Branch> branches;
  std::vector<Task> tasks;
  for (const Move move : legal_moves(position)) {
    const Position next = play(position, move);
    if (depth < 4) {
      tasks.push_back({branches.size(), next, {move}});
    } else {
      for (const Move reply : legal_moves(next)) tasks.push_back({branches.size(), play(next, reply), {move, reply}});
    }
    branches.push_back({move});
  }
  parallel_for(tasks.size(), threads, [&](std::size_t i) {
    Task& task = tasks[i];
    task.leaves = count_leaves(task.position, task.moves, depth - static_cast<int>(task.moves.size()), set);
  });
  for (const Task& task : tasks) branches[task.branch].leaves += task.leaves;
  return branches;
}

}  // namespace hnefatafl::engine
