#pragma once

#include <optional>
#include <string>

#include "events/support/decision.h"
#include "tests/support/recorded_events.h"

namespace hnefatafl::test {

/// An aggregate and the events that have happened to it, with no log and no actors.
template <class State>
struct Story {
  void happen(events::Event event) {
    if (auto* started = std::get_if<events::GameStarted>(&event)) started->game = events::GameId{++games};
    evolve(state, {++seq, now, event});
  }

  events::Decision apply(events::Decision decision) {
    for (const events::Event& event : decision.events) happen(event);
    return decision;
  }

  State state;
  events::Instant now = kMorning;
  events::Seq seq = 0;
  std::uint32_t games = 0;
};

inline std::optional<events::Refusal::Code> code_of(const events::Decision& decision) {
  if (!decision.refusal) return std::nullopt;
  return decision.refusal->code;
}

}  // namespace hnefatafl::test
