#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "actors/runtime/clock.h"

namespace hnefatafl::actors {

/// Who is there to be paired on a ladder: those who are asking for their turns, or have just been answered. None of it
/// is stored. Thread-safe.
class RollCall {
 public:
  /// The time that a bot has from one answer to its next request.
  static constexpr std::chrono::seconds kGrace{2};

  /// One request for turns, for as long as it is under way.
  class Visit {
   public:
    Visit(std::shared_ptr<RollCall> roll, events::PlayerId player) : roll_(std::move(roll)), player_(player) {}
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { roll_->depart(player_, answered_); }

    /// Without this, the client has hung up, and gets no grace.
    void note_answer(events::Instant now) { answered_ = now; }

   private:
    std::shared_ptr<RollCall> roll_;
    events::PlayerId player_;
    events::Instant answered_{};
  };

  /// A `Visit` must follow. Says whether the player has been found absent since it last came.
  bool arrive(events::PlayerId player, events::Instant now) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[player];
    ++entry.visits;
    entry.asked = now;
    return std::exchange(entry.was_missed, false);
  }

  /// A request from before `since` does not count.
  bool is_present(events::PlayerId player, events::Instant since, events::Instant now) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[player];
    const bool is_there = entry.asked >= since && (entry.visits > 0 || now < entry.answered + kGrace);
    entry.was_missed = entry.was_missed || !is_there;
    return is_there;
  }

 private:
  struct Entry {
    int visits = 0;
    events::Instant asked{};
    events::Instant answered{};
    bool was_missed = false;
  };

  void depart(events::PlayerId player, events::Instant answered) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[player];
    --entry.visits;
    entry.answered = answered;
  }

  std::mutex mutex_;
  std::unordered_map<events::PlayerId, Entry> entries_;
};

}  // namespace hnefatafl::actors
