// The routes that change a tournament once it is made, and those that void games.

#include "http/json.h"
#include "http/routes/act_inputs.h"
#include "http/routes/table.h"
#include "http/routes/variant_inputs.h"
#include "http/views/common_fields.h"
#include "http/views/game_view.h"

namespace hnefatafl::http {
namespace {

using actors::Answer;
using Change = events::ChangeTournament::Action;
using Steer = events::SteerTournament::Action;

constexpr std::array<std::string_view, 4> kChanged{
    "You are in the tournament. GET /api/Hnefatafl/Turns for your games.", "You have left the tournament.",
    "The tournament has started.", "The tournament is cancelled."};
constexpr std::array<std::string_view, 6> kSteered{"The tournament is paused.",
                                                   "The tournament is not paused.",
                                                   "The player is out of the tournament.",
                                                   "The player is back in the tournament.",
                                                   "The player is in the tournament.",
                                                   "The tournament is voided."};
constexpr std::string_view kGameVoided = "The game is voided.";
constexpr std::string_view kLadderEnded = "The ladder has ended.";

constexpr std::string_view confirmation_of(Change action) { return kChanged.at(static_cast<std::size_t>(action)); }
constexpr std::string_view confirmation_of(Steer action) { return kSteered.at(static_cast<std::size_t>(action)); }

std::string confirmation_in(const TournamentState& state, Change action) {
  if (action == Change::cancel && state.is_ladder) return std::string(kLadderEnded);
  if (action != Change::join || state.variant == engine::kDefaultVariant) return std::string(confirmation_of(action));
  return fmt::format("You are in the tournament. GET /api/Hnefatafl/Turns?variant={} for your games.",
                     name_of(state.variant));
}

void write_state(JsonWriter& json, const Call& call, std::string_view message) {
  const TournamentState state = call.backend().state_of(chosen_tournament(call));
  json.field("tournamentId", number_of(chosen_tournament(call)));
  json.field("status", name_of(state.status));
  json.field("message", message);
  json.field("paused", state.is_paused);
  json.field("variant", name_of(state.variant));
}

template <Change Wanted>
void change(Call& call) {
  const auto reason = call.inputs().declares("reason") ? chosen_act(call).reason : std::nullopt;
  const auto version = call.inputs().declares("version") ? call.inputs().text("version") : std::nullopt;
  const auto variant = Wanted == Change::join ? chosen_variant(call.inputs()) : engine::kDefaultVariant;
  call.ask<actors::ChangeTournamentRequest>(
      {Wanted, chosen_tournament(call), call.player(), reason, version, variant},
      [](Call& self, const Answer<>& /*answer*/) {
        const std::string message = confirmation_in(self.backend().state_of(chosen_tournament(self)), Wanted);
        self.reply(json_object([&](JsonWriter& json) { write_state(json, self, message); }));
      });
}

/// Continues once the rating board has returned the ratings of the games voided so far.
void with_ratings_returned(Call& call, Call::Step then) {
  call.ask<actors::LeadersRequest>({}, [next = std::move(then)](Call& self, const auto& /*answer*/) { next(self); });
}

events::Act explained_act(const Call& call) {
  events::Act act = chosen_act(call);
  if (!act.reason) throw ApiError(ErrorCode::bad_request, "reason is blank; voiding needs one.");
  return act;
}

template <Steer Wanted>
void steer(Call& call) {
  const Inputs& inputs = call.inputs();
  events::SteerTournament command{Wanted, chosen_tournament(call),
                                  Wanted == Steer::void_all ? explained_act(call) : chosen_act(call)};
  if (inputs.declares("player")) command.player = call.backend().player_named(inputs.text("player").value());
  if (inputs.declares("pause")) command.pauses = inputs.as<bool>("pause").value();
  call.ask<actors::SteerTournamentRequest>(std::move(command), [](Call& steered, const Answer<std::uint64_t>& answer) {
    with_ratings_returned(steered, [games_left = answer.value](Call& self) {
      self.reply(json_object([&](JsonWriter& json) {
        write_state(json, self, confirmation_of(Wanted));
        if (Wanted != Steer::void_all) return;
        json.field("voided", true);
        json.field("gamesLeft", games_left);
      }));
    });
  });
}

void confirm_voided(Call& call, const events::Game& game) {
  if (!game.is_voided)
    throw ApiError(ErrorCode::unavailable, "The game has only now been ended. Send the request again.");
  call.reply(json_object([&](JsonWriter& json) {
    json.field("gameId", number_of(game.id()));
    json.field("voided", true);
    json.field("replay", game.is_replayed);
    json.field("message", kGameVoided);
    json.field("variant", name_of(game.setup.variant()));
  }));
}

void void_game(Call& call) {
  const events::GameId id = call.backend().started_game(call.inputs().as<events::GameId>("gameId").value());
  call.with_game(id, [id](Call& found, const events::Game& game) {
    const events::VoidGames command{.tournament = tournament_of(game.setup.origin),
                                    .game = id,
                                    .replay = found.inputs().as<bool>("replay").value(),
                                    .pauses = found.inputs().as<bool>("pause").value(),
                                    .act = explained_act(found)};
    found.ask<actors::VoidGameRequest>(command, [id](Call& voided, const Answer<>& /*answer*/) {
      with_ratings_returned(voided, [id](Call& self) { self.with_game(id, confirm_voided); });
    });
  });
}

Field pause_input() {
  return boolean("pause", "Whether to leave the tournament paused, so that bots can be started before they play again.",
                 false)
      .by_default("false");
}

Field version_input(Change action) {
  return text("version",
              action == Change::join ? "A label for your program, of up to 64 characters. A ladder has a row for each."
                                     : "On a ladder: leave only if this is still your version.",
              "1.2")
      .or_number()
      .at_most(kLongestTypedName)
      .optional();
}

Route tournament_route(std::string_view name, Access access, std::string_view about,
                       const std::vector<Field>& more_inputs, std::string_view status_after, std::string_view message) {
  return {.method = Method::post,
          .name = name,
          .access = access,
          .about = about,
          .inputs = joined({tournament_input()}, more_inputs),
          .replies = {response({integer("tournamentId", "The tournament.", 1),
                                choice("status", "How it stands now.", events::kTournamentStatusNames, status_after),
                                message_field(message), boolean("paused", "Whether its clocks are stopped.", false),
                                variant_field()})
                          .named("TournamentState")},
          .refusals = {ErrorCode::not_found, ErrorCode::forbidden, ErrorCode::wrong_state},
          .handle = nullptr};
}

template <Change Wanted>
Route change_route(std::string_view name, std::string_view about, std::string_view status_after) {
  Route route =
      Wanted == Change::join || Wanted == Change::leave
          ? tournament_route(name, Access::keyed, about, {version_input(Wanted)}, status_after, confirmation_of(Wanted))
          : tournament_route(name, Access::any_key, about, {reason_input().optional().not_in_example()}, status_after,
                             confirmation_of(Wanted));
  if (Wanted == Change::join || Wanted == Change::start) route.refusals.push_back(ErrorCode::limit_reached);
  if (Wanted == Change::join) route.inputs.push_back(variant_input("It must be the tournament's."));
  route.handle = change<Wanted>;
  return route;
}

template <Steer Wanted>
Route steer_route(std::string_view name, std::string_view about, const std::vector<Field>& inputs) {
  const bool voids = Wanted == Steer::void_all;
  Route route = tournament_route(name, Wanted >= Steer::add ? Access::organiser : Access::any_key, about,
                                 joined(inputs, {voids ? reason_input() : reason_input().optional()}),
                                 voids ? "cancelled" : "running", confirmation_of(Wanted));
  if (Wanted == Steer::reinstate) route.refusals.push_back(ErrorCode::limit_reached);
  if (voids) {
    route.replies[0].schema = "VoidTournamentReply";
    route.replies[0].members.push_back(boolean("voided", "Its games count nowhere.", true).constant());
    route.replies[0].members.push_back(integer("gamesLeft", "Games that the server is still voiding, after 20 s.", 0));
  }
  route.handle = steer<Wanted>;
  return route;
}

}  // namespace

std::vector<Route> steering_routes() {
  return {
      change_route<Change::join>("JoinTournament", "Enters you in an open tournament, or on a ladder.", "open"),
      change_route<Change::leave>(
          "LeaveTournament", "Takes you out. In a running tournament you forfeit the rest, and on a ladder nothing.",
          "open"),
      change_route<Change::start>("StartTournament", "For its creator or the organiser: starts a tournament.",
                                  "running"),
      change_route<Change::cancel>("CancelTournament",
                                   "For its creator or the organiser: ends a tournament, and its active games.",
                                   "cancelled"),
      steer_route<Steer::pause>("PauseTournament",
                                "For its creator or the organiser: stops the clocks, and starts no game.", {}),
      steer_route<Steer::resume>("ResumeTournament", "For its creator or the organiser: ends a pause.", {}),
      steer_route<Steer::remove>(
          "RemoveEntrant",
          "For its creator or the organiser: takes a player out, who forfeits the rest and cannot join again.",
          {player_input()}),
      steer_route<Steer::reinstate>(
          "ReinstateEntrant",
          "For its creator or the organiser: puts an entrant back, to play the games that it forfeited.",
          {player_input(), pause_input()}),
      steer_route<Steer::add>("AddEntrant", "For the organiser: enters a player, also after the start.",
                              {player_input()}),
      {.method = Method::post,
       .name = "VoidGame",
       .access = Access::organiser,
       .about = "For the organiser: makes a game count nowhere, and gives back its rating change. An active one ends.",
       .inputs = {count_input("gameId", "The game.", 1), reason_input(),
                  boolean("replay", "Whether its tournament plays it again.", false).by_default("false"),
                  pause_input()},
       .replies = {response({game_id_field(), voided_field().with_example("true").constant(),
                             boolean("replay", "Whether it is played again.", false), message_field(kGameVoided),
                             variant_field()})},
       .refusals = {ErrorCode::not_found, ErrorCode::wrong_state},
       .handle = void_game},
      steer_route<Steer::void_all>(
          "VoidTournament", "For the organiser: voids every game of a tournament, and cancels it if it is not over.",
          {}),
  };
}

}  // namespace hnefatafl::http
