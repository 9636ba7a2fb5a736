// Who meets whom. Players are numbered from 0.

#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace hnefatafl::engine {

using Pairing = std::pair<std::uint32_t, std::uint32_t>;

/// Round robin: every two players once, the lower number first, in rounds that have nobody twice.
std::vector<Pairing> round_robin(std::uint32_t players);

/// Swiss pairing (Monrad): reorders an even number of players, given best first, so that each two in turn are
/// opponents, as near in rank as can be without a rematch. If no such round is found, some meet again.
std::vector<std::uint32_t> swiss_round(std::vector<std::uint32_t> ranked,
                                       const std::function<bool(std::uint32_t, std::uint32_t)>& have_met);

}  // namespace hnefatafl::engine
