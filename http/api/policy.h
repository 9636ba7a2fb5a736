#pragma once

#include <optional>
#include <string>

namespace hnefatafl::http {

/// The organiser's settings for registration and for limits on clients.
struct Policy {
  int rate_limit = 0;  ///< Tokens a second, or 0 for any number.
  int most_waiting = 4096;
  bool is_behind_proxy = false;
  std::optional<std::string> registration_code{};
  std::optional<std::string> organiser_key{};
  bool gives_back_stalls = false;  ///< Only for a real clock: each jump of a test clock would pass for a stall.
};

}  // namespace hnefatafl::http
