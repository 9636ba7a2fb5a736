#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "events/event.h"

namespace hnefatafl::events {

struct Refusal {
  enum class Code {
    bad_request,
    illegal_move,
    unauthorized,
    forbidden,
    not_found,
    name_taken,
    already_playing,
    not_your_turn,
    game_over,
    stale_ply,
    wrong_state,
    limit_reached,
    unavailable,
  };

  Code code;
  std::string message;
  std::optional<GameId> game{};  ///< The game that is still going on, or already over.
};

/// What a command leads to. An idempotent repeat gives neither events nor a refusal, and a late move gives both.
struct Decision {
  std::vector<Event> events{};
  std::optional<Refusal> refusal{};
};

inline Decision record(Event event) {
  Decision decision;
  decision.events.push_back(std::move(event));
  return decision;
}

inline Decision refuse(Refusal::Code code, std::string message) {
  return {.refusal = Refusal{code, std::move(message)}};
}

/// Whoever takes up an offer must name its variant, so that no client is given rules that it does not know.
inline Decision refuse_other_variant(const std::string& offer, engine::Variant variant) {
  const std::string name(engine::name_of(variant));
  return refuse(Refusal::Code::bad_request,
                offer + " is for the variant " + name + ". To play that, send variant: " + name + ".");
}

}  // namespace hnefatafl::events
