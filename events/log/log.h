#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "events/log/event_types.h"
#include "events/log/tail.h"

namespace hnefatafl::events {

class Archive;

/// Actors read and decide at the appended head. Nothing past the committed head may leave the process.
enum class Head : std::uint8_t { appended, committed };

/// `later` batches wake-ups: waking the followers once for many appends is far cheaper than once for each.
enum class Waking : std::uint8_t { at_once, later };

/// How far a read may go. The archive is on disk, so neither an actor nor the HTTP thread should wait for it.
enum class Reach : std::uint8_t { memory, archive };

/// Random, so that a reader can tell one log from another.
std::string new_log_id();

/// The one event log: a gapless order over all events, and an index for each stream. Thread-safe.
/// With an archive, memory holds only a snapshot and the events after it. A visitor may run under the lock, and must
/// not call the log.
class Log {
 public:
  /// `elsewhere` makes a replica of another process's log, to which nothing can be appended.
  enum class Commit : std::uint8_t { on_append, by_call, elsewhere };

  /// The archive, if any, holds what the snapshot leaves out, and must outlive the log.
  explicit Log(Commit commit = Commit::on_append, std::string id = new_log_id(),
               SnapshotPtr snapshot = empty_snapshot(), const Archive* archive = nullptr);

  const std::string& id() const { return id_; }
  bool commits_on_append() const { return commit_ == Commit::on_append; }
  bool is_replica() const { return commit_ == Commit::elsewhere; }
  Seq head(Head head) const;

  /// Where the part in memory begins. `base()` is its seq, and takes no lock.
  SnapshotPtr snapshot() const;
  Seq base() const { return base_; }

  /// Requires a base above 0.
  const Archive& archive() const { return *archive_; }

  /// Whether a replay of the game needs the archive.
  bool is_archived(GameId game) const;

  /// Frees the events that a later snapshot stands for, and which the archive now holds. If a follower has yet to read
  /// some, it is woken instead, and this gives false.
  bool advance_to(const SnapshotPtr& snapshot);

  /// Appends all the events and gives the last one's place, or appends none: if the first one's stream has an event
  /// after `seen` (optimistic concurrency), or the log is not writable in that epoch. An event about a game also joins
  /// that game's stream, and `GameStarted` gets the next game id. A `GameEnded` of game 0 straight after it ends that
  /// game.
  [[nodiscard]] std::optional<Seq> append(Mark seen, std::span<const Event> events, Instant time,
                                          Waking waking = Waking::at_once);

  /// Wakes the followers of what has been appended with `Waking::later`.
  void wake_followers();

  /// Adds an event of a stored log, which must have passed a `LogValidator`. It wakes nobody.
  void restore(const Recorded& recorded);

  /// Visits the events with `after < seq <= up_to`: those of the whole log, or of one game. If some are out of reach,
  /// it visits none and gives false. A read of the archive may throw `ArchiveError`.
  bool read(Seq after, Seq up_to, const EventVisitor& visit, Reach reach = Reach::archive) const;
  bool replay(GameId game, Seq after, Seq up_to, const EventVisitor& visit, Reach reach = Reach::archive) const;

  /// Visits a game's events after `seen`, and moves it past them. If its epoch is over, only the events that the
  /// epoch committed are visited, and `seen` becomes a mark that `was_dropped`.
  void follow(GameId game, Mark& seen, const EventVisitor& visit) const;

  // What the journal's writer reports, or a replica's reader.

  /// Moves the committed head up to `seq`, which is an earlier `head(Head::appended)`.
  void commit(Seq seq);

  /// Drops the uncommitted events, and begins an epoch in which nothing can be appended.
  void suspend();

  /// After `suspend`, begins a writable epoch.
  void resume();

  Epoch epoch() const { return epoch_; }
  bool is_writable(Epoch epoch) const;
  bool was_dropped(Mark mark) const;

  /// For each follower with a name, how many events it has yet to look through. One that waits to be woken has none.
  std::map<std::string_view, Seq> lags() const;

 private:
  friend class Follower;

  /// Asks to be woken once, by the next event of the given types.
  struct Watch {
    Head head;
    Epoch epoch;
    std::function<void()> wake;
    std::string_view name;
    Seq cursor = 0;
    std::optional<EventTypes> armed_for{};
  };
  using Watches = std::vector<std::shared_ptr<Watch>>;

  /// Adds the next few events of the given types to `batch`, and moves the cursor past them.
  /// At the head it arms the watch for `waking`, and returns false.
  bool pull(EventTypes types, EventTypes waking, Watch& watch, std::vector<Recorded>& batch) const;
  void arm_at_head(EventTypes waking, Watch& watch) const;
  void add_watch(std::shared_ptr<Watch> watch);
  void remove_watch(const std::shared_ptr<Watch>& watch);

  // These need the lock.
  Seq head_locked(Head head) const { return head == Head::appended ? tail_.last() : committed_; }
  bool needs_archive(GameId game, Seq after, Seq up_to) const;
  Seq replay_archived(GameId game, Seq after, Seq up_to, const EventVisitor& visit,
                      std::unique_lock<std::mutex>& lock) const;
  Watches disarm(const std::function<bool(const Watch&)>& is_due);
  void announce(std::unique_lock<std::mutex> lock);
  void begin_epoch(bool suspended, std::unique_lock<std::mutex> lock);

  const Commit commit_;
  const std::string id_;
  const Archive* const archive_;
  mutable std::mutex mutex_;
  Tail tail_;
  std::atomic<Seq> base_;
  Seq committed_;
  Watches watches_;
  EventTypes unannounced_ = EventTypes::none();
  std::atomic<Epoch> epoch_ = 0;
  std::vector<Seq> epoch_ends_;  ///< The committed head at the end of each earlier epoch.
  bool suspended_;
};

}  // namespace hnefatafl::events
