#pragma once

#include <cstdint>
#include <variant>

#include "events/support/ids.h"

namespace hnefatafl::events {

/// A stream is the events of one writer: those of a topic, or of one game.
enum class Topic : std::uint8_t { accounts, queue, ratings, tournaments, challenges };
using StreamId = std::variant<Topic, GameId>;

}  // namespace hnefatafl::events
