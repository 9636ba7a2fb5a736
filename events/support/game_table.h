#pragma once

#include <cassert>
#include <deque>
#include <unordered_map>
#include <utility>

#include "events/support/ids.h"

namespace hnefatafl::events {

/// A value for each recent game, found by place, and for a few earlier ones, found by hash.
template <class Value>
class GameTable {
 public:
  /// That many games have started already.
  explicit GameTable(std::uint32_t earlier = 0) : before_recent_(earlier) {}

  /// The highest id so far.
  std::uint32_t count() const { return before_recent_ + static_cast<std::uint32_t>(recent_.size()); }
  bool has_started(GameId game) const { return game != GameId{} && number_of(game) <= count(); }

  Value& push_back() { return recent_.emplace_back(); }

  /// Adds a later game. Any between are left out.
  void start(GameId game) {
    if (number_of(game) > count() + 1) {
      for (; !recent_.empty(); recent_.pop_front())
        earlier_.emplace(GameId{++before_recent_}, std::move(recent_.front()));
      before_recent_ = number_of(game) - 1;
    }
    push_back();
  }

  void pop_back() { recent_.pop_back(); }

  /// Adds an earlier game if it is not there.
  Value& operator[](GameId game) {
    assert(has_started(game));
    return number_of(game) > before_recent_ ? recent_[number_of(game) - before_recent_ - 1] : earlier_[game];
  }

  const Value* find(GameId game) const {
    if (!has_started(game)) return nullptr;
    if (number_of(game) > before_recent_) return &recent_[number_of(game) - before_recent_ - 1];
    const auto found = earlier_.find(game);
    return found == earlier_.end() ? nullptr : &found->second;
  }

  void for_each(auto visit) {
    for (auto& [game, value] : earlier_) visit(value);
    for (Value& value : recent_) visit(value);
  }

  /// Of the first `games` games, keeps those whose value `is_kept`.
  void thin_out(std::uint32_t games, auto is_kept) {
    assert(games <= count());
    std::erase_if(earlier_, [&is_kept](const auto& entry) { return !is_kept(entry.second); });
    for (; before_recent_ < games; recent_.pop_front()) {
      const GameId game{++before_recent_};
      if (is_kept(recent_.front())) earlier_.emplace(game, std::move(recent_.front()));
    }
  }

 private:
  std::uint32_t before_recent_;
  std::deque<Value> recent_;
  std::unordered_map<GameId, Value> earlier_;
};

}  // namespace hnefatafl::events
