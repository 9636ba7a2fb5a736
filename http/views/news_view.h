#pragma once

// What Turns and Moves tell a player of besides turns.

#include "http/api/backend.h"
#include "http/api/field.h"
#include "http/json.h"

namespace hnefatafl::http {

struct News {
  /// Of the events with `after < seq <= up_to`. It points into the backend's projections, so use it at once.
  /// The challenges and invitations are those of `offers_of`, or without it of every variant.
  News(const Backend& backend, events::PlayerId player, std::optional<engine::Variant> offers_of, events::Seq after,
       events::Seq up_to, std::size_t most);

  bool is_empty() const { return challenges.empty() && invitations.empty() && ended.endings.empty(); }

  void write(JsonWriter& json, const events::Accounts& accounts) const;

  std::vector<const events::Challenge*> challenges;
  std::vector<const events::Invitations::Invitation*> invitations;
  events::Endings::Page ended;
};

std::vector<Field> news_fields();

}  // namespace hnefatafl::http
