#include "http/routes/act_inputs.h"

#include "engine/util/ascii.h"
#include "events/support/unicode.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

bool holds_key(const std::string& reason, const Backend& backend) {
  const std::string lower = engine::to_lower(reason);
  for (std::size_t start = 0; start < lower.size(); ++start) {
    if (events::Keyring::has_form_of_key(std::string_view(lower).substr(start, events::Keyring::kKeyLength)))
      return true;
  }
  // A short one may be a plain word.
  constexpr std::size_t kShortestTellingKey = 12;
  const auto& key = backend.policy().organiser_key;
  return key && key->size() >= kShortestTellingKey && lower.find(*key) != std::string::npos;
}

}  // namespace

Field tournament_input() { return count_input("tournamentId", "The tournament.", 1); }

events::TournamentId chosen_tournament(const Call& call) {
  return call.inputs().as<events::TournamentId>("tournamentId").value();
}

Field player_input() {
  return text("player", "The player's name, in any letter case.", "Ragnar").at_most(kLongestTypedName);
}

Field reason_input() {
  return text("reason", "Why. It goes into the public log.", "The hall's network failed")
      .at_most(events::kLongestReason);
}

events::Act chosen_act(const Call& call) {
  std::string reason = events::tidy_name(call.inputs().text("reason").value_or(""));
  if (events::find_control_character(reason))
    throw ApiError(ErrorCode::bad_request, "reason must be one line, with no control character.");
  if (holds_key(reason, call.backend()))
    throw ApiError(ErrorCode::bad_request, "reason seems to hold a key, and it goes into the public log.");
  events::Act act = call.is_by_organiser() ? events::Act{} : events::Act::of(call.caller());
  if (!reason.empty()) act.reason = std::move(reason);
  return act;
}

}  // namespace hnefatafl::http
