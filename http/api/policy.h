#pragma once

#include <optional>
#include <string>

namespace hnefatafl::http {

/// The organiser's settings for registration and for limits on clients.
struct Policy {
  /// Above what a bot that takes no time to think sends over loopback; see docs/performance.md.
  static constexpr int kDefaultRateLimit = 10'000;

  std::optional<int> rate_limit{};  ///< Requests a second, or 0 for any number. By default, see `rate_limit_on`.
  int most_waiting = 4096;
  bool is_behind_proxy = false;
  std::optional<std::string> registration_code{};

  int rate_limit_on(bool is_loopback) const {
    return rate_limit.value_or(is_loopback && !is_behind_proxy ? 0 : kDefaultRateLimit);
  }
};

}  // namespace hnefatafl::http
