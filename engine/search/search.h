#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <vector>

#include "engine/eval/score.h"
#include "engine/rules/game_so_far.h"

namespace hnefatafl::engine {

class Network;
class TranspositionTable;
class SearchThread;

inline constexpr int kDeepest = 64;

struct SearchReport {
  int depth = 0;
  Score score = 0;         ///< For the side to move.
  std::vector<Move> line;  ///< The principal variation.
  std::uint64_t nodes = 0;

  Move best_move() const { return line.front(); }

  /// Whether the score is a mate so near that a deeper search is unlikely to find a shorter one.
  bool is_settled() const { return is_forced(score) && depth >= kWin - std::abs(score) + 2; }
};

/// The search ends at the first limit that it meets, but always finishes depth 1.
struct SearchLimits {
  int depth = kDeepest;
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
  std::function<bool()> must_stop{};                       ///< Polled every thousand nodes or so.
  std::function<bool(const SearchReport&)> goes_deeper{};  ///< Asked after each depth.
  std::vector<Move> only{};                                ///< UCI `searchmoves`: legal moves, or empty for all.
  Score noise = 0;                                         ///< The most random error in a static evaluation.
  std::uint64_t seed = 0;
};

struct SearchSettings {
  std::size_t table_bytes = std::size_t{16} << 20;
  int threads = 1;
  const Network* network = nullptr;  ///< By default the built-in one of each game's variant.
};

/// Finds good moves. On one thread, the same calls give the same results on every machine.
class Searcher {
 public:
  explicit Searcher(const SearchSettings& settings = {});
  ~Searcher();
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;

  /// Clears the transposition table and the move histories.
  void clear();

  /// Requires a game that is not over. The callbacks are made on the caller's thread.
  SearchReport search(const GameSoFar& game, const SearchLimits& limits);

 private:
  const Network* network_;
  std::unique_ptr<TranspositionTable> table_;
  std::vector<std::unique_ptr<SearchThread>> threads_;
};

}  // namespace hnefatafl::engine
