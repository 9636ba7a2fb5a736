#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>

#include "actors/runtime/clock.h"
#include "engine/rules/variant.h"

namespace hnefatafl::actors {

/// Who is there to be paired on a ladder: those who are asking for their turns, or have just been answered. It is kept
/// by variant, since an account that has joined a ladder may later be used by a program of another. None of it is
/// stored. Thread-safe.
class RollCall {
 public:
  /// The time that a bot has from one answer to its next request.
  static constexpr std::chrono::seconds kGrace{2};

  /// Who is asking, and for the ladders of which variant. Without one, for all.
  struct Caller {
    events::PlayerId player{};
    std::optional<engine::Variant> variant = engine::kDefaultVariant;
  };

  /// One request for turns, for as long as it is under way.
  class Visit {
   public:
    Visit(std::shared_ptr<RollCall> roll, Caller caller) : roll_(std::move(roll)), caller_(caller) {}
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { roll_->depart(caller_, answered_); }

    /// Without this, the client has hung up, and gets no grace.
    void note_answer(events::Instant now) { answered_ = now; }

   private:
    std::shared_ptr<RollCall> roll_;
    Caller caller_;
    events::Instant answered_{};
  };

  /// A `Visit` must follow. Says whether the player has been found absent since it last came.
  bool arrive(Caller caller, events::Instant now) {
    bool was_missed = false;
    update(caller, [&](Entry& entry) {
      ++entry.visits;
      entry.asked = now;
      was_missed |= std::exchange(entry.was_missed, false);
    });
    return was_missed;
  }

  /// A request from before `since` does not count.
  bool is_present(events::PlayerId player, engine::Variant variant, events::Instant since, events::Instant now) {
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[player][variant];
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

  template <class Change>
  void update(Caller caller, Change change) {
    const std::scoped_lock lock(mutex_);
    engine::ByVariant<Entry>& entries = entries_[caller.player];
    for (const engine::Variant variant : engine::kVariants) {
      if (caller.variant.value_or(variant) == variant) change(entries[variant]);
    }
  }

  void depart(Caller caller, events::Instant answered) {
    update(caller, [answered](Entry& entry) {
      --entry.visits;
      entry.answered = answered;
    });
  }

  std::mutex mutex_;
  std::unordered_map<events::PlayerId, engine::ByVariant<Entry>> entries_;
};

}  // namespace hnefatafl::actors
