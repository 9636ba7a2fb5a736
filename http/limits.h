#pragma once

#include <chrono>
#include <cstddef>

namespace hnefatafl::http {

inline constexpr std::size_t kLargestBody = std::size_t{1} << 20;
inline constexpr std::size_t kLargestHead = std::size_t{32} << 10;
inline constexpr std::size_t kLargestBacklog = 2 * kLargestBody;      ///< Pipelined bytes that await their turn.
inline constexpr std::size_t kMostBuffered = std::size_t{256} << 20;  ///< In all requests and unsent replies.
inline constexpr int kLargestPage = 1000;             ///< Of rows in a reply, and of items in a request.
inline constexpr std::size_t kMostIgnoredNames = 20;  ///< That a reply lists, and the most characters of each.
inline constexpr std::size_t kLongestIgnoredName = 40;
inline constexpr std::chrono::seconds kLongestWait{30};
inline constexpr int kMostAnalyses = 8;  ///< Analysis requests under way at once.

/// A connection's timeouts. Neither runs while the server is handling or holding a request.
struct Timeouts {
  /// Both are divided by this while the server is out of descriptors, to shed slow and idle clients.
  static constexpr int kOverloadDivisor = 15;

  std::chrono::milliseconds transfer = std::chrono::seconds(30);  ///< To send one request, or to take one reply.
  std::chrono::milliseconds idle = std::chrono::seconds(120);     ///< Between requests.
};

}  // namespace hnefatafl::http
