// Queue, QueueStatus and LeaveQueue.

#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/table.h"
#include "http/routes/variant_inputs.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

using actors::Answer;

// Clients may match on these three.
constexpr std::string_view kQueued = "You are in the queue. Poll /api/Hnefatafl/QueueStatus to check for a match.";
constexpr std::string_view kStillWaiting = "Still waiting for an opponent.";
constexpr std::string_view kLeft = "You have left the queue.";

constexpr std::string_view kNotQueued = "You are not in the queue. POST /api/Hnefatafl/Queue to join it.";

void confirm_joined(Call& call, const Answer<>& /*answer*/) {
  call.reply(json_object([](JsonWriter& json) {
    json.field("queued", true);
    json.field("message", kQueued);
  }));
}

void join(Call& call) {
  const Inputs& inputs = call.inputs();
  events::JoinQueue command{{call.caller(), inputs.choice<events::WantOpponent>("wantOpponent"),
                             inputs.choice<events::WantSide>("wantSide"), chosen_variant(inputs)}};
  command.house_level = inputs.as<int>("level");
  call.ask<actors::JoinRequest>(command, confirm_joined);
}

void report_match(Call& call, const events::Game& game) {
  const engine::Side side = game.side_of(call.caller()).value();
  const events::Seat& opponent = game.setup.seats[opponent_of(side)];
  call.reply(json_object([&](JsonWriter& json) {
    json.field("matched", true);
    json.field("gameId", number_of(game.id()));
    json.field("side", name_of(side));
    json.field("opponentName", call.backend().accounts().at(opponent.player).name);
    json.field("opponentElo", opponent.elo);
    json.field("yourElo", game.setup.seats[side].elo);
    json.field("variant", name_of(game.setup.variant()));
  }));
}

void poll(Call& call);

void report_status(Call& call, const Answer<>& /*answer*/) {
  const events::Queue& queue = call.backend().queue();
  const events::Queue::Player& player = queue.at(call.caller());
  if (player.matched) return call.with_game(player.latest_game.value(), report_match);
  const bool queued = player.ticket.has_value();
  if (queued && call.may_wait()) {
    if (call.backend().is_suspended()) return call.wait_for(call.caller(), poll);
    return call.wait_for(call.caller(), poll, house_due(queue, call.caller(), call.backend().environment().settings));
  }
  call.reply(json_object([queued](JsonWriter& json) {
    json.field("matched", false);
    json.field("queued", queued);
    json.field("message", queued ? kStillWaiting : kNotQueued);
  }));
}

/// A held request polls again each time it wakes, which keeps its entry alive and lets the house step in.
void poll(Call& call) { call.ask<actors::PollRequest>({call.caller()}, report_status); }

void confirm_left(Call& call, const Answer<>& /*answer*/) {
  call.reply(json_object([&](JsonWriter& json) {
    json.field("message", kLeft);
    if (const auto game = call.backend().queue().active_game_of(call.caller()))
      json.field("activeGameId", number_of(*game));
  }));
}

void leave(Call& call) { call.ask<actors::LeaveRequest>({call.caller()}, confirm_left); }

}  // namespace

std::vector<Route> queue_routes() {
  return {
      {.method = Method::post,
       .name = "Queue",
       .access = Access::keyed,
       .about = "Asks for a game, in place of any earlier request. The entry lapses after 60 s without a QueueStatus.",
       .inputs =
           {choice("wantOpponent", "The kind of player to meet.", events::kWantOpponentNames, "ai").by_default("any"),
            choice("wantSide", "The side to play.", events::kWantSideNames, "attackers").by_default("any"),
            integer("level", "Plays this house bot at once.", events::kDefaultHouseLevel)
                .at_least(1)
                .at_most(events::kHouseLevels)
                .optional(),
            variant_input("The rules to play by. You meet only those who ask for the same.")},
       .replies = {response({boolean("queued", "You are in the queue.", true).constant(), message_field(kQueued)})},
       .refusals = {ErrorCode::already_playing},
       .handle = join},
      {.method = Method::get,
       .name = "QueueStatus",
       .access = Access::keyed,
       .about = "Gives your match, until you queue again. If you accept an ai and nobody comes, the house plays you.",
       .inputs = {wait_input("you are matched")},
       .replies = {object("responseWaiting", "No match yet.",
                          {boolean("matched", "Whether you have a game.", false).constant(),
                           boolean("queued", "Whether you are in the queue.", true), message_field(kStillWaiting)})
                       .named("QueueWaiting"),
                   object("responseMatched", "Your latest match.",
                          {boolean("matched", "Whether you have a game.", true).constant(), game_id_field(),
                           choice("side", "Your side.", engine::kSideNames, "attackers"), opponent_name_field(),
                           opponent_elo_field(), your_elo_field(), variant_field()})
                       .named("QueueMatched")},
       .handle = poll},
      {.method = Method::post,
       .name = "LeaveQueue",
       .access = Access::keyed,
       .about = "Withdraws your request for a game, if you have one.",
       .replies = {response(
           {message_field(kLeft),
            integer("activeGameId", "Present if a match came first: you have this game to play.", 1).optional()})},
       .handle = leave},
  };
}

}  // namespace hnefatafl::http
