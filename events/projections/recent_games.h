#pragma once

#include <memory>
#include <vector>

#include "events/game/game.h"
#include "events/log/log.h"

namespace hnefatafl::events {

/// A direct-mapped cache of replays, so that a game which is read again is replayed only from where it was left.
class RecentGames {
 public:
  /// The game as of a committed event. Null if that needs the archive.
  std::shared_ptr<const Game> replay(const Log& log, GameId id, Seq up_to) {
    Slot& slot = slots_[number_of(id) % slots_.size()];
    // A game that a caller still holds must not change.
    if (slot.id != id || slot.last_event > up_to || slot.game.use_count() != 1)
      slot = {id, 0, std::make_shared<Game>()};
    const auto fold = [&slot](const Recorded& recorded) {
      evolve(*slot.game, recorded);
      slot.last_event = recorded.seq;
    };
    return log.replay(id, slot.last_event, up_to, fold, Reach::memory) ? slot.game : nullptr;
  }

 private:
  struct Slot {
    GameId id{};
    Seq last_event = 0;
    std::shared_ptr<Game> game;
  };

  std::vector<Slot> slots_ = std::vector<Slot>(1024);
};

}  // namespace hnefatafl::events
