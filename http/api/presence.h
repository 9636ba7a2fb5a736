#pragma once

#include <array>
#include <numeric>
#include <optional>
#include <unordered_map>

#include "events/support/ids.h"

namespace hnefatafl::http {

/// When each player's key was last used, and how often. None of it is stored. For the HTTP thread only.
class Presence {
 public:
  static constexpr std::chrono::seconds kWindow{10};

  void note_request(events::PlayerId player, events::Instant now) {
    Seen& seen = seen_[player];
    seen.slide_to(now);
    ++seen.requests.at(second_of(now) % kSeconds);
  }

  std::optional<events::Instant> last_seen(events::PlayerId player) const {
    const auto found = seen_.find(player);
    return found == seen_.end() ? std::nullopt : std::optional(found->second.last);
  }

  /// Requests a second, over the window that ends now.
  double rate(events::PlayerId player, events::Instant now) const {
    const auto found = seen_.find(player);
    if (found == seen_.end()) return 0;
    Seen seen = found->second;
    seen.slide_to(now);
    return std::accumulate(seen.requests.begin(), seen.requests.end(), 0.0) / kSeconds;
  }

 private:
  static constexpr auto kSeconds = static_cast<std::size_t>(kWindow.count());

  static std::size_t second_of(events::Instant time) {
    return static_cast<std::size_t>(std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count());
  }

  /// A sliding window: a ring with a count for each second.
  struct Seen {
    events::Instant last;
    std::array<std::uint32_t, kSeconds> requests{};

    void slide_to(events::Instant now) {
      const std::size_t end = std::min(second_of(now), second_of(last) + kSeconds);
      for (std::size_t second = second_of(last) + 1; second <= end; ++second) requests.at(second % kSeconds) = 0;
      last = now;
    }
  };

  std::unordered_map<events::PlayerId, Seen> seen_;
};

}  // namespace hnefatafl::http
