#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "events/event.h"

namespace hnefatafl::events {

/// A fault in stored events. The reader that catches it adds the file and the line.
class BadRecord : public std::runtime_error {
 public:
  template <class... Args>
  explicit BadRecord(fmt::format_string<Args...> cause, Args&&... args)
      : std::runtime_error(fmt::format(cause, std::forward<Args>(args)...)) {}
};

/// Such as "event 12 (MovePlayed in game 3)".
inline std::string label_of(const Recorded& recorded) {
  const auto game = game_of(recorded.event);
  return fmt::format("event {} ({}{})", recorded.seq, kEventNames.at(recorded.event.index()),
                     game ? fmt::format(" in game {}", number_of(*game)) : "");
}

inline BadRecord does_not_follow(const Recorded& recorded, std::string_view cause) {
  return BadRecord("{} does not follow: {}", label_of(recorded), cause);
}

}  // namespace hnefatafl::events
