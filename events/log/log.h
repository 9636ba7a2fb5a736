#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "events/log/event_store.h"
#include "events/log/event_types.h"

namespace hnefatafl::events {

/// Each stream has one writer. Besides these three, every game is a stream.
enum class Topic : std::uint8_t { accounts, queue, ratings };
using StreamId = std::variant<Topic, GameId>;

/// Actors read and decide at the appended head. Nothing past the committed head may leave the process.
enum class Head : std::uint8_t { appended, committed };

using EventVisitor = std::function<void(const Recorded&)>;

/// The one event log: a gapless order over all events, and an index for each stream. Thread-safe.
class Log {
 public:
  enum class Commit : std::uint8_t { on_append, by_call };

  explicit Log(Commit commit = Commit::on_append) : commit_(commit) {}

  /// Appends all the events or none: none if the stream has an event after `seen`. An event about a game also joins
  /// that game's stream, and `GameStarted` gets the next game id.
  [[nodiscard]] bool append(StreamId stream, Seq seen, std::span<const Event> events, Instant time);

  /// With `Commit::by_call`, moves the committed head up to `seq`, which is an earlier `head(Head::appended)`.
  void commit(Seq seq);

  Seq head(Head head) const;

  /// Visits a stream's events with `after < seq <= up_to`. The visitor runs under the lock and must not call the log.
  void replay(StreamId stream, Seq after, Seq up_to, const EventVisitor& visit) const;

 private:
  friend class Follower;

  /// Asks to be woken once, by the next event of the given types.
  struct Watch {
    Head head;
    std::function<void()> wake;
    std::optional<EventTypes> armed_for{};
  };
  using Watches = std::vector<std::shared_ptr<Watch>>;
  using Index = std::vector<std::uint32_t>;

  /// Adds the next few events of the given types to `batch`, and moves `cursor` past them.
  /// At the head it arms the watch and returns false.
  bool pull(Seq& cursor, EventTypes types, Watch& watch, std::vector<Recorded>& batch) const;
  void add_watch(std::shared_ptr<Watch> watch);
  void remove_watch(const std::shared_ptr<Watch>& watch);

  Seq head_locked(Head head) const { return head == Head::appended ? store_.size() : committed_; }
  const Index* find_index(StreamId stream) const;
  void store(StreamId stream, Event event, Instant time);
  Watches disarm(const std::function<bool(const Watch&)>& is_due);

  const Commit commit_;
  mutable std::mutex mutex_;
  EventStore store_;
  Seq committed_ = 0;
  std::array<Index, 3> topics_;
  std::deque<Index> games_;
  Watches watches_;
};

}  // namespace hnefatafl::events
