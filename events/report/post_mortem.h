// The house's search of the games that a player lost or drew on the board.

#pragma once

#include "engine/search/turning_point.h"
#include "events/projections/history.h"
#include "events/report/examples.h"

namespace hnefatafl::events {

/// The limit of each search, unless another is asked for.
inline constexpr std::uint64_t kAnalysisNodes = 20'000;

/// One game. Its player's moves are judged one call at a time, so that the work can be shared out.
class PostMortem {
 public:
  static constexpr std::size_t kMostMoves = 150;  ///< Of a longer game, only the player's last are judged.

  /// The move at which the player's own score was furthest from the house's.
  struct Misjudgement {
    std::size_t ply = 0;  ///< How many moves came before it.
    engine::Score own = 0;
    engine::Judgement judgement;
    int gap = 0;  ///< In hundredths of the game's point.
  };

  /// There is none for a game that the player won, that ended off the board, or that cannot be searched.
  static std::optional<PostMortem> of(const History& history, PlayerId player);

  GameId game() const { return game_; }
  const engine::Line& line() const { return line_; }
  bool is_loss() const { return outcome_.status != engine::Status::draw; }
  std::size_t moves() const { return own_scores_.size(); }
  bool is_done() const { return judgements_.size() == moves(); }

  void judge_next_move(const engine::GoLimits& go_limits);

  // These require `is_done`.
  std::optional<engine::TurningPoint> turning_point() const { return find_turning_point(line_, outcome_, judgements_); }
  std::optional<Misjudgement> misjudgement() const;

 private:
  PostMortem(const History& history, engine::Side side, engine::Line line);

  std::size_t ply_of(std::size_t turn) const { return first_ply_ + 2 * turn; }

  GameId game_;
  engine::Outcome outcome_;
  engine::Line line_;
  std::size_t first_ply_;
  std::vector<std::optional<engine::Score>> own_scores_;
  std::vector<engine::Judgement> judgements_;
};

}  // namespace hnefatafl::events
