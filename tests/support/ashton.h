#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tests/support/client.h"
#include "tests/support/json.h"

namespace hnefatafl::test {

/// From the start. The sixth move leads to where the second did.
inline constexpr std::string_view kAshtonRepetition = "e3f3 d1c1 f3g3 c1b1 g3f3 b1c1";

inline void queue_for_ashton(Client& attackers, Client& defenders) {
  ok(attackers.post("Queue?variant=ashton&wantSide=attackers"));
  ok(defenders.post("Queue?variant=ashton&wantSide=defenders"));
}

/// The defenders make the first of the moves. Gives the reply to the last.
inline Json play_ashton(Client& attackers, Client& defenders, const std::string& moves) {
  std::optional<Json> last;
  for (std::size_t ply = 0; const std::string& move : words_of(moves))
    last = ok((ply++ % 2 == 0 ? defenders : attackers).move(move));
  return last.value();
}

}  // namespace hnefatafl::test
