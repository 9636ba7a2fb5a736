#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "events/log/event_store.h"
#include "events/log/event_types.h"

namespace hnefatafl::events {

/// Actors read and decide at the appended head. Nothing past the committed head may leave the process.
enum class Head : std::uint8_t { appended, committed };

/// `later` batches wake-ups: waking the followers once for many appends is far cheaper than once for each.
enum class Waking : std::uint8_t { at_once, later };

/// Random, so that a reader can tell one log from another.
std::string new_log_id();

/// The one event log: a gapless order over all events, and an index for each stream. Thread-safe.
/// A visitor runs under the lock and must not call the log.
class Log {
 public:
  enum class Commit : std::uint8_t { on_append, by_call };

  explicit Log(Commit commit = Commit::on_append, std::string id = new_log_id())
      : commit_(commit), id_(std::move(id)) {}

  const std::string& id() const { return id_; }
  bool commits_on_append() const { return commit_ == Commit::on_append; }
  Seq head(Head head) const;

  /// Appends all the events and gives the last one's place, or appends none: if the first one's stream has an event
  /// after `seen` (optimistic concurrency), or the log is not writable in that epoch. An event about a game also joins
  /// that game's stream, and `GameStarted` gets the next game id. A `GameEnded` of game 0 straight after it ends that
  /// game.
  [[nodiscard]] std::optional<Seq> append(Mark seen, std::span<const Event> events, Instant time,
                                          Waking waking = Waking::at_once);

  /// Wakes the followers of what has been appended with `Waking::later`.
  void wake_followers();

  /// Adds an event of a stored log, as committed. It must have passed a `LogValidator`.
  void restore(const Recorded& recorded);

  /// Visits the events with `after < seq <= up_to`: those of the whole log, or of one stream.
  void read(Seq after, Seq up_to, const EventVisitor& visit) const;
  void replay(StreamId stream, Seq after, Seq up_to, const EventVisitor& visit) const;

  /// Visits a stream's events after `seen`, and moves it past them. If its epoch is over, only the events that the
  /// epoch committed are visited, and `seen` becomes a mark that `was_dropped`.
  void follow(StreamId stream, Mark& seen, const EventVisitor& visit) const;

  // What the journal's writer reports, with `Commit::by_call`.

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
  using Index = std::vector<std::uint32_t>;

  /// Adds the next few events of the given types to `batch`, and moves the cursor past them.
  /// At the head it arms the watch for `waking`, and returns false.
  bool pull(EventTypes types, EventTypes waking, Watch& watch, std::vector<Recorded>& batch) const;
  void arm_at_head(Watch& watch) const;
  void add_watch(std::shared_ptr<Watch> watch);
  void remove_watch(const std::shared_ptr<Watch>& watch);

  // These need the lock.
  Seq head_locked(Head head) const { return head == Head::appended ? store_.size() : committed_; }
  const Index* find_index(StreamId stream) const;
  bool are_games_known(std::span<const Event> events) const;
  Seq visit_stream(StreamId stream, Seq after, Seq up_to, const EventVisitor& visit) const;
  void store(const Event& event, Instant time);
  Watches disarm(const std::function<bool(const Watch&)>& is_due);
  void announce(std::unique_lock<std::mutex> lock);
  void begin_epoch(bool suspended, std::unique_lock<std::mutex> lock);

  const Commit commit_;
  const std::string id_;
  mutable std::mutex mutex_;
  EventStore store_;
  Seq committed_ = 0;
  std::array<Index, 4> topics_;
  std::deque<Index> games_;
  Watches watches_;
  EventTypes unannounced_ = EventTypes::none();
  std::atomic<Epoch> epoch_ = 0;
  std::vector<Seq> epoch_ends_;  ///< The committed head at the end of each earlier epoch.
  bool suspended_ = false;
};

}  // namespace hnefatafl::events
