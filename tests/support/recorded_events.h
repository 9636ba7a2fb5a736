#pragma once

#include <vector>

#include "events/log/follower.h"

namespace hnefatafl::test {

inline constexpr events::Instant kMorning{std::chrono::sys_days{std::chrono::year{2026} / 12 / 25} +
                                          std::chrono::hours(9)};

inline std::vector<events::Recorded> all_events(events::Log& log,
                                                events::EventTypes types = events::EventTypes::all()) {
  std::vector<events::Recorded> all;
  events::Follower(log, events::Head::appended, [] {}).catch_up(types, [&](const auto& one) { all.push_back(one); });
  return all;
}

template <class Type>
std::vector<Type> events_of(events::Log& log) {
  std::vector<Type> found;
  for (const auto& recorded : all_events(log, events::EventTypes::of<Type>()))
    found.push_back(std::get<Type>(recorded.event));
  return found;
}

/// A fresh fold of the whole log.
template <class State>
State fold(events::Log& log) {
  State state;
  for (const auto& recorded : all_events(log)) evolve(state, recorded);
  return state;
}

}  // namespace hnefatafl::test
