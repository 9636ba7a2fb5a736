#include "cli/bot/offers.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/bot/tournament.h"
#include "events/support/unicode.h"
#include "http/limits.h"

namespace hnefatafl::cli {
namespace {

/// The organiser has no name.
bool accepts(const BotOptions& options, std::optional<std::string_view> name) {
  return std::ranges::any_of(options.accepted, [name](const std::string& each) {
    const std::string key = events::name_key(each);
    return key == kAnyone || (name && key == events::name_key(*name));
  });
}

/// An offer may have gone meanwhile, which is no fault of the bot's.
std::optional<JsonText> try_to(RetryingClient& server, std::string_view route, const std::string& body) {
  try {
    return server.post(route, body);
  } catch (const Refused& refusal) {
    if (refusal.code == "unauthorized") throw;
    server.foreground().tell(refusal.what());
    return std::nullopt;
  }
}

}  // namespace

TakenChallenges answer_challenges(const BotOptions& options, RetryingClient& server, std::size_t room) {
  TakenChallenges taken;
  const JsonText reply = server.get("Challenges", {{"limit", std::to_string(http::kLargestPage)},
                                                   {"variant", std::string(name_of(options.variant))}});
  for (const events::JsonFields& challenge : reply.fields().objects("incoming")) {
    const std::string body = events::json_object([&](events::JsonWriter& json) {
      json.field("challengeId", challenge.count("challengeId"));
      options.write_variant(json);
    });
    if (!accepts(options, challenge.text("challenger"))) {
      try_to(server, "DeclineChallenge", body);
    } else if (taken.games.size() == room) {
      taken.has_more = true;
    } else if (const auto accepted = try_to(server, "AcceptChallenge", body)) {
      taken.games.push_back(accepted->fields().count("gameId"));
    }
  }
  return taken;
}

void answer_invitation(const BotOptions& options, RetryingClient& server, const events::JsonFields& invitation) {
  const std::uint32_t id = invitation.count("tournamentId");
  if (!accepts(options, invitation.has("creator") ? std::optional(invitation.text("creator")) : std::nullopt)) return;
  if (try_to(server, "JoinTournament", entry_request(id, options)))
    server.foreground().tell(fmt::format("{} is in tournament {}.", options.name, id));
}

}  // namespace hnefatafl::cli
