#include "http/views/challenge_view.h"

#include "http/views/common_fields.h"

namespace hnefatafl::http {

void write_challenge(JsonWriter& json, const events::Challenge& challenge, const events::Accounts& accounts) {
  using std::nullopt;
  using std::optional;
  const events::ChallengeIssued& offer = challenge.offer;
  json.field("challengeId", number_of(offer.challenge));
  json.field("status", name_of(challenge.status));
  json.field("gameId", number_of(challenge.game));
  json.field("challenger", accounts.at(offer.challenger).name);
  json.field("opponent", offer.opponent ? optional(accounts.at(*offer.opponent).name) : nullopt);
  json.field("wantSide", name_of(offer.side));
  json.field("timeControl", offer.clock.increment ? optional(offer.clock.fischer_text()) : nullopt);
  json.field("moveTimeMs", offer.clock.increment ? nullopt : optional(offer.clock.time.count()));
  json.field("rated", offer.rated);
  json.field("startFen", to_fen(offer.start));
  json.field("expiresAt", offer.expires_at);
  json.field("rematchOf", number_of(offer.rematch_of));
  json.field("variant", name_of(offer.start.variant));
}

Field challenge_shape(std::string_view name) {
  return object(name, "",
                {integer("challengeId", "The challenge.", 1),
                 choice("status", "How it stands.", events::kChallengeStatusNames, "open").open_ended(),
                 null_in_example(integer("gameId", "Its game, once it is accepted.", 1)),
                 text("challenger", "Who offers the game.", "Astrid"),
                 text("opponent", "To whom, or who has taken it. Null while it is for anyone.", "Ragnar").or_null(),
                 choice("wantSide", "The challenger's side; any is drawn by lot.", events::kWantSideNames, "any"),
                 time_control_field(), move_time_field(),
                 boolean("rated", "Whether the game counts for the leaderboard, once both sides have moved.", false),
                 start_fen_field(), text("expiresAt", "When it lapses, in UTC.", "2026-12-25T09:40:00.000Z"),
                 null_in_example(integer("rematchOf", "The game that it is a rematch of.", 1)), variant_field()})
      .named("Challenge");
}

Field challenge_list(std::string_view name, std::string about) {
  return list(name, std::move(about), challenge_shape(""));
}

}  // namespace hnefatafl::http
