#include "engine/search/search_thread.h"

#include <bit>

namespace hnefatafl::engine {
namespace {

constexpr std::uint64_t kNodesBetweenPolls = 1024;
constexpr int kReverseFutilityMaxDepth = 5;
constexpr Score kReverseFutilityMargin = 70;

/// A mate score is stored as a distance from its node, since the position may come up again at another ply.
Score score_to_tt(Score score, int ply) { return is_forced(score) ? score + (score > 0 ? ply : -ply) : score; }
Score score_from_tt(Score score, int ply) { return score_to_tt(score, -ply); }

/// The counterpart of check: the opponent threatens to escape with the king or to take him.
bool is_threatened(const Position& position) { return threatens_to_win(position, opponent_of(position.side_to_move)); }

/// Evasions: under a threat to escape, only a block can help, unless any move would draw.
Targets evasion_targets(const Position& position, bool threatened) {
  if (!threatened || position.side_to_move == Side::defenders || is_past_quiet_limit(position, 1)) return {};
  return {.soldiers = king_reach(position)};
}

/// A stored score holds only at the same count of plies since a capture, in a variant that counts them.
std::uint8_t draw_clock(const Position& position) {
  return position.rules().quiet_ply_limit ? static_cast<std::uint8_t>(position.quiet_plies) : 0;
}

/// Linear between powers of two, and in integers, so that reductions are the same on every machine.
constexpr int log2_times_16(int number) {
  const int whole = static_cast<int>(std::bit_width(static_cast<unsigned>(number) / 2));
  return whole * 16 + (number * 16 >> whole) - 16;
}

/// The search leaves a line once the win is a move away or cannot be blocked. This adds those plies to the PV.
void complete_pv(Position position, SearchReport& report) {
  for (const Move move : report.line) position = play(position, move);
  for (auto left = kWin - std::abs(report.score) - std::ssize(report.line); left == 1 || left == 2; --left) {
    const MoveList moves = legal_moves(position);
    const Move* found = std::ranges::find_if(moves, [&](Move move) {
      const auto outcome = outcome_of(play(position, move));
      return left == 2 || (outcome && outcome->status != Status::draw);
    });
    if (found == moves.end()) return;
    report.line.push_back(*found);
    position = play(position, *found);
  }
}

}  // namespace

SearchReport SearchThread::search(const GameSoFar& root, const Network& network, const SearchLimits& limits,
                                  std::atomic<std::uint64_t>& all_nodes) {
  network_ = &network;
  limits_ = &limits;
  all_nodes_ = &all_nodes;
  uncounted_nodes_ = 0;
  nodes_before_poll_ = 1;
  stopped_ = false;
  report_ = {};

  for (Frame& each : frames_) each.killer = {};
  frame(0).position = root.position;
  frame(0).key = root.position.key();
  recall_history(root);

  for (root_depth_ = 1; root_depth_ <= std::clamp(limits.depth, 1, kDeepest); ++root_depth_) {
    aspiration_search(root_depth_, report_.score);
    if (is_forced(report_.score)) complete_pv(root.position, report_);
    report_.nodes = all_nodes += std::exchange(uncounted_nodes_, 0);
    if (stopped_ || (limits.goes_deeper && !limits.goes_deeper(report_)) || report_.nodes >= limits.nodes) break;
  }
  return report_;
}

void SearchThread::recall_history(const GameSoFar& root) {
  const Rules& rules = root.position.rules();
  plies_left_ = rules.ply_limit ? static_cast<int>(*rules.ply_limit - root.moves.size()) : kMaxPly + 1;
  past_keys_.clear();
  if (!rules.repetition_draws || root.moves.empty()) return;
  past_keys_.push_back(frame(0).key);
  any_earlier_position(root, [this](const Position& earlier) {
    past_keys_.push_back(earlier.key());
    return false;
  });
}

/// Repetition detection: a position can only be that of an even number of plies ago, four or more, since a capture.
bool SearchThread::is_drawn_by_history(int ply) {
  if (ply >= plies_left_) return true;
  const Frame& here = frame(ply);
  if (!here.position.rules().repetition_draws) return false;
  const int furthest = std::min<int>(here.position.quiet_plies, ply + static_cast<int>(past_keys_.size()) - 1);
  for (int back = 4; back <= furthest; back += 2) {
    if (here.key == (back < ply ? frame(ply - back).key : past_keys_[static_cast<std::size_t>(back - ply)]))
      return true;
  }
  return false;
}

/// Aspiration windows: a narrow window round the last depth's score cuts off more. It widens each time it fails.
void SearchThread::aspiration_search(int depth, Score expected) {
  const bool has_narrow_window = depth >= 4 && !is_forced(expected);
  for (Score delta = has_narrow_window ? 40 : 2 * kWin;; delta *= 3) {
    const Window window{std::max(expected - delta, -kWin), std::min(expected + delta, kWin)};
    frame(0).static_eval.reset();
    if (!is_threatened(frame(0).position)) frame(0).static_eval = static_eval(0);
    const Score score = search_moves(0, depth, window, report_.line.empty() ? Move{} : report_.best_move());
    if (stopped_ || (score > window.alpha && score < window.beta)) return;
    expected = score;
  }
}

/// Counts the node, and scores it if it needs no search: the game is over, a win in one, or the stack is full.
std::optional<Score> SearchThread::terminal_score(int ply) {
  count_node();
  Frame& here = frame(ply);
  here.pv.clear();
  if (const auto outcome = outcome_of(here.position)) return outcome->status == Status::draw ? 0 : ply - kWin;
  if (is_drawn_by_history(ply)) return 0;
  if (threatens_to_win(here.position, here.position.side_to_move)) return kWin - ply - 1;
  if (ply == kMaxPly) return static_eval(ply);
  return std::nullopt;
}

Score SearchThread::search_node(int ply, int depth, Window window) {
  if (depth <= 0) return quiescence(ply, window);
  if (const auto score = terminal_score(ply)) return *score;
  const bool is_pv = window.is_wide();
  // Mate-distance pruning: nothing here can beat a shorter mate that is already known.
  if (kWin - ply - 1 <= window.alpha) return window.alpha;
  if (ply - kWin >= window.beta) return window.beta;

  Frame& here = frame(ply);
  // Transposition table cutoff, but not at a PV node, where it would cut the PV short.
  const auto entry = table_.probe(here.key);
  if (entry && !is_pv && std::cmp_greater_equal(entry->depth, depth) &&
      entry->quiet_plies == draw_clock(here.position)) {
    const Score score = score_from_tt(entry->score, ply);
    if (entry->cuts_off(score, window.alpha, window.beta)) return score;
  }
  here.static_eval.reset();
  if (!is_threatened(here.position)) here.static_eval = static_eval(ply);
  // Reverse futility pruning: so far above beta that no quiet move will bring it back.
  if (!is_pv && depth <= kReverseFutilityMaxDepth && here.static_eval && !is_forced(window.beta) &&
      *here.static_eval - kReverseFutilityMargin * depth >= window.beta)
    return *here.static_eval;
  return search_moves(ply, depth, window, entry ? entry->move : Move{});
}

/// The move loop.
Score SearchThread::search_moves(int ply, int depth, Window window, Move tt_move) {
  Frame& here = frame(ply);
  const Position& position = here.position;
  const bool is_pv = window.is_wide();
  const int move_limit = late_move_limit(ply, depth);
  MoveHistory::View history = history_.at(position, here.last_move);
  MovePicker picker(position, evasion_targets(position, ply > 0 && !here.static_eval), tt_move, here.killer, history);
  frame(ply + 1).killer = {};

  // With no evasion to try, the opponent wins with its next move.
  Score best = ply == 0 ? -kWin : ply + 2 - kWin;
  TtEntry entry{.move = tt_move, .bound = Bound::upper, .quiet_plies = draw_clock(position)};
  MoveList quiet_moves;
  int moves_tried = 0;
  while (const auto move = picker.next()) {
    if (!is_allowed(ply, *move)) continue;
    const bool is_capture = picker.is_capture(*move);
    make_move(ply + 1, *move, is_capture);
    const int reduction = late_move_reduction(ply, depth, moves_tried, history.score(*move)) - static_cast<int>(is_pv);
    const Score score = search_move(ply, depth, window, reduction, moves_tried++ == 0);
    if (stopped_) return 0;

    best = std::max(best, score);
    if (score > window.alpha) {
      window.alpha = score;
      entry.move = *move;
      entry.bound = score >= window.beta ? Bound::lower : Bound::exact;
      if (is_pv) update_pv(ply, *move, score);
    }
    if (score >= window.beta) break;
    if (!is_capture) quiet_moves.push_back(*move);
    if (!is_forced(best) && moves_tried >= move_limit) picker.skip_quiet_moves();
  }
  // Killer and history heuristics: a quiet move that cut off here is likely to do so in similar positions.
  if (entry.bound == Bound::lower && !picker.is_capture(entry.move)) {
    here.killer = entry.move;
    history.update(entry.move, quiet_moves, depth);
  }
  entry.score = static_cast<std::int16_t>(score_to_tt(best, ply));
  entry.depth = static_cast<std::uint8_t>(depth);
  if (!is_restricted_root(ply)) table_.store(here.key, entry);
  return best;
}

/// Late move reductions (LMR), in plies: a quiet move that is ordered late and has a poor history is seldom best.
int SearchThread::late_move_reduction(int ply, int depth, int moves_tried, int history_score) {
  const Position& next = frame(ply + 1).position;
  if (depth < 2 || moves_tried < 2 || next.quiet_plies == 0 || !frame(ply).static_eval || is_threatened(next)) return 0;
  return (log2_times_16(depth) * log2_times_16(moves_tried) + 800 - history_score / 8) / 800;
}

/// PVS of the move just made: after the first, a move only has to be shown no better than alpha, which a null window
/// does cheaply. If it fails high, it is searched again without the reduction, and then with the full window.
Score SearchThread::search_move(int ply, int depth, Window window, int reduction, bool is_first) {
  if (!is_first) {
    const Window null_window = Window{window.alpha, window.alpha + 1}.for_opponent();
    const int reduced = std::max(1, depth - 1 - reduction);
    if (reduced < depth - 1) {
      if (const Score score = -search_node(ply + 1, reduced, null_window); score <= window.alpha) return score;
    }
    const Score score = -search_node(ply + 1, depth - 1, null_window);
    if (score <= window.alpha || !window.is_wide()) return score;
  }
  return -search_node(ply + 1, depth - 1, window.for_opponent());
}

/// Quiescence search: captures, or every evasion under a threat, so that no position is evaluated in mid-exchange.
Score SearchThread::quiescence(int ply, Window window) {
  if (const auto score = terminal_score(ply)) return *score;
  Frame& here = frame(ply);
  const Position& position = here.position;
  Score best = ply + 2 - kWin;
  Targets targets = evasion_targets(position, true);
  if (!is_threatened(position)) {
    // Stand pat: the side to move need not capture.
    best = static_eval(ply);
    if (best >= window.beta) return best;
    const Side side = position.side_to_move;
    const Bitboard captures = soldier_traps(position, side);
    targets = {captures & soldier_reach(position, side),
               side == Side::defenders ? captures & king_reach(position) : Bitboard()};
    if ((targets.soldiers | targets.king).empty()) return best;
  }
  MovePicker picker(position, targets, {}, {}, history_.at(position, here.last_move));
  while (best < window.beta) {
    const auto move = picker.next();
    if (!move) break;
    window.alpha = std::max(window.alpha, best);
    make_move(ply + 1, *move, picker.is_capture(*move));
    const Score score = -quiescence(ply + 1, window.for_opponent());
    if (stopped_) return 0;
    if (score > window.alpha && window.is_wide()) update_pv(ply, *move, score);
    best = std::max(best, score);
  }
  return best;
}

/// Copy-make: fills the frame of `ply` from the one before, so there is nothing to unmake.
void SearchThread::make_move(int ply, Move move, bool is_capture) {
  Frame& next = frame(ply);
  next.position = frame(ply - 1).position;
  next.position.apply(move, is_capture ? captures_of(next.position, move) : Captures{});
  next.last_move = move;
  if (next.position.king.empty()) return;
  next.key = next.position.key();
  table_.prefetch(next.key);
}

void SearchThread::update_pv(int ply, Move move, Score score) {
  std::vector<Move>& line = frame(ply).pv;
  const std::vector<Move>& rest = frame(ply + 1).pv;
  line.assign(1, move);
  line.insert(line.end(), rest.begin(), rest.end());
  if (ply == 0) report_ = {root_depth_, score, line};
}

bool SearchThread::is_allowed(int ply, Move move) const {
  return !is_restricted_root(ply) || std::ranges::count(limits_->only, move) > 0;
}

/// Late move pruning: quiet moves after this many are skipped, though never at the root or under a threat.
int SearchThread::late_move_limit(int ply, int depth) {
  if (ply == 0 || !frame(ply).static_eval) return MoveList::kCapacity;
  const bool is_improving = ply < 2 || frame(ply).static_eval > frame(ply - 2).static_eval;
  return 8 + depth * depth * (is_improving ? 3 : 2);
}

/// The noise is a hash of the position, so that transpositions agree.
Score SearchThread::static_eval(int ply) {
  const Score score = network_->evaluate(frame(ply).position);
  const Score noise = limits_->noise;
  if (noise == 0) return score;
  return score - noise +
         static_cast<Score>(mix(frame(ply).key + limits_->seed) % static_cast<std::uint64_t>(2 * noise + 1));
}

void SearchThread::count_node() {
  ++uncounted_nodes_;
  if (--nodes_before_poll_ > 0) return;
  const std::uint64_t nodes = *all_nodes_ += std::exchange(uncounted_nodes_, 0);
  const std::uint64_t left = limits_->nodes - std::min(nodes, limits_->nodes);
  nodes_before_poll_ = std::clamp<std::uint64_t>(left, 1, kNodesBetweenPolls);
  stopped_ = stopped_ || (root_depth_ > 1 && (left == 0 || (limits_->must_stop && limits_->must_stop())));
}

}  // namespace hnefatafl::engine
