#pragma once

#include <atomic>

#include "engine/eval/network.h"
#include "engine/search/move_picker.h"
#include "engine/search/search.h"
#include "engine/search/transposition_table.h"

namespace hnefatafl::engine {

/// One thread's search: iterative deepening over a fail-soft principal variation search (PVS).
class SearchThread {
 public:
  explicit SearchThread(TranspositionTable& table) : table_(table) {}

  void clear() { history_ = {}; }

  /// `all_nodes` is the count that every thread of this search adds to.
  SearchReport search(const GameSoFar& root, const Network& network, const SearchLimits& limits,
                      std::atomic<std::uint64_t>& all_nodes);

 private:
  static constexpr int kMaxPly = 2 * kDeepest;

  /// One ply of the search stack.
  struct Frame {
    Position position;
    std::uint64_t key = 0;
    Move last_move;                    ///< The one that led here.
    Move killer;                       ///< Killer heuristic: the last quiet move to cause a cutoff at this ply.
    std::optional<Score> static_eval;  ///< None under a threat to win, as in check in chess.
    std::vector<Move> pv;
  };

  struct Window {
    Score alpha;
    Score beta;

    bool is_wide() const { return beta - alpha > 1; }
    Window for_opponent() const { return {-beta, -alpha}; }
  };

  void aspiration_search(int depth, Score expected);
  Score search_node(int ply, int depth, Window window);
  Score search_moves(int ply, int depth, Window window, Move tt_move);
  Score search_move(int ply, int depth, Window window, int reduction, bool is_first);
  int late_move_reduction(int ply, int depth, int moves_tried, int history_score);
  Score quiescence(int ply, Window window);
  std::optional<Score> terminal_score(int ply);
  void recall_history(const GameSoFar& root);
  bool is_drawn_by_history(int ply);

  Frame& frame(int ply) { return frames_[static_cast<std::size_t>(ply)]; }
  void make_move(int ply, Move move, bool is_capture);
  void update_pv(int ply, Move move, Score score);
  bool is_restricted_root(int ply) const { return ply == 0 && !limits_->only.empty(); }
  bool is_allowed(int ply, Move move) const;
  int late_move_limit(int ply, int depth);
  Score static_eval(int ply);
  void count_node();

  TranspositionTable& table_;
  MoveHistory history_;
  std::array<Frame, kMaxPly + 1> frames_;

  /// The keys of the game's positions that could come back, the root's first, where repetition draws.
  std::vector<std::uint64_t> past_keys_;
  int plies_left_ = 0;  ///< At the root, before the ply limit draws.

  const Network* network_ = nullptr;
  const SearchLimits* limits_ = nullptr;
  std::atomic<std::uint64_t>* all_nodes_ = nullptr;
  std::uint64_t uncounted_nodes_ = 0;
  std::uint64_t nodes_before_poll_ = 0;
  int root_depth_ = 0;
  bool stopped_ = false;
  SearchReport report_;
};

}  // namespace hnefatafl::engine
