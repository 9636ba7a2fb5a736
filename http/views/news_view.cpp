#include "http/views/news_view.h"

#include "http/views/challenge_view.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

void write_invitation(JsonWriter& json, const events::Invitations::Invitation& invitation,
                      const events::Accounts& accounts) {
  json.field("tournamentId", number_of(invitation.tournament));
  json.field("name", invitation.name);
  json.field("format", name_of(invitation.format));
  json.field("creator", invitation.creator ? std::optional(accounts.at(*invitation.creator).name) : std::nullopt);
  json.field("variant", name_of(invitation.variant));
}

void write_ending(JsonWriter& json, const events::Ending& ending, const events::Accounts& accounts) {
  json.field("gameId", number_of(ending.game));
  json.field("yourSide", name_of(ending.side));
  json.field("opponentName", accounts.at(ending.opponent).name);
  json.field("status", name_of(ending.outcome.status));
  json.field("endReason", name_of(ending.outcome.reason));
  json.field("tournamentId", number_of(ending.tournament));
  json.field("challengeId", number_of(ending.challenge));
  json.field("variant", name_of(ending.variant));
}

}  // namespace

News::News(const Backend& backend, events::PlayerId player, std::optional<engine::Variant> offers_of, events::Seq after,
           events::Seq up_to, std::size_t most)
    : challenges(backend.challenges().incoming(player, offers_of)),
      invitations(backend.invitations().of(player, offers_of, after, up_to, most)),
      ended(backend.endings().of(player, after, up_to, most)) {
  std::erase_if(challenges, [=](const auto* each) { return each->issued <= after || each->issued > up_to; });
  challenges.erase(challenges.begin(),
                   challenges.end() - std::min(std::ssize(challenges), static_cast<std::ptrdiff_t>(most)));
}

void News::write(JsonWriter& json, const events::Accounts& accounts) const {
  json.list("challenges", challenges,
            [&](const auto* each) { json.object([&] { write_challenge(json, *each, accounts); }); });
  json.list("invitations", invitations,
            [&](const auto* each) { json.object([&] { write_invitation(json, *each, accounts); }); });
  json.list("ended", ended.endings,
            [&](const auto* each) { json.object([&] { write_ending(json, *each, accounts); }); });
  json.field("endedComplete", ended.is_complete);
}

std::vector<Field> news_fields() {
  const Field invitation =
      object("", "",
             {integer("tournamentId", "The tournament.", 1), text("name", "Its name.", "Yule Open"),
              choice("format", "Who meets whom.", events::kTournamentFormatNames, "round_robin").open_ended(),
              text("creator", "Who invites you. Null for the organiser.", "Astrid").or_null(), variant_field()})
          .named("Invitation");
  const Field ending =
      object("", "",
             {game_id_field(), choice("yourSide", "Your side.", engine::kSideNames, "attackers"), opponent_name_field(),
              choice("status", "How it ended.", std::span(engine::kStatusNames).subspan(1), "defenders_win"),
              choice("endReason", "Why it ended.", engine::kEndReasonNames, "king_escaped").open_ended(),
              game_tournament_field(), null_in_example(integer("challengeId", "The challenge that it came of.", 1)),
              variant_field()})
          .named("EndedGame");
  return {
      challenge_list("challenges", "Open challenges to you, made since after.").with_example("[]"),
      list("invitations", "Tournaments made since after that invite you by name, and that you can join.", invitation)
          .with_example("[]"),
      list("ended", "Your games that have ended since after, the oldest first.", ending),
      boolean("endedComplete", "False if ended may lack some. Games then says which are still active.", true)};
}

}  // namespace hnefatafl::http
