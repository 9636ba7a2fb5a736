#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "events/event.h"

namespace hnefatafl::test {

/// How often each kind of thing has happened.
using Counts = std::map<std::string_view, std::uint64_t>;

/// Runs a server, its disk and its clients through the faults of one seed, then lets them come to rest, and gives the
/// journal's events. It throws on a broken invariant. With `is_traced`, it prints each fault and event.
std::vector<events::Recorded> run_world(std::uint64_t seed, Counts& counts, bool is_traced);

}  // namespace hnefatafl::test
