#pragma once

#include "events/log/log.h"
#include "events/projections/game_summary.h"
#include "events/voiding/voiding.h"

namespace hnefatafl::events {

/// Finds the games of a `VoidGames` and reads them, a few at a time. For one thread at a time.
class VoidingJob {
 public:
  VoidingJob(VoidGames command, const Tournaments& tournaments);

  const VoidGames& command() const { return command_; }
  bool is_done() const { return targets_ && next_ == targets_->size(); }

  /// It may wait for the archive, and throws as that does. Games of other tournaments are left out.
  std::vector<VoidDraft> read(Log& log, std::size_t most);

 private:
  struct Target {
    GameId game{};
    Slot slot{};
    std::optional<PairScore> other{};  ///< Empty unless the other game of its pair counts.
  };

  std::vector<Target> find_targets(Log& log);

  /// A ladder's games name their own slots, so those are known only once they are read.
  Target on_ladder(Log& log, const Game& game) const;

  VoidGames command_;
  GameId last_game_;
  std::optional<Tournament> tournament_;  ///< As it was when that was the last game.
  std::optional<std::vector<Target>> targets_;
  std::map<std::pair<PlayerId, PlayerId>, std::vector<GameSummary>> ladder_games_;  ///< By their players, in order.
  std::size_t next_ = 0;
};

}  // namespace hnefatafl::events
