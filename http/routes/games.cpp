// Game, Move and Resign.

#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/move_inputs.h"
#include "http/routes/table.h"
#include "http/views/common_fields.h"
#include "http/views/game_view.h"

namespace hnefatafl::http {
namespace {

using actors::Answer;
using events::Game;
using events::GameId;

constexpr std::string_view kResigned = "You have resigned.";

void reply_with_game(Call& call, const Game& game) {
  const engine::Side side = game.side_of(call.caller()).value();
  const auto& opponent = call.backend().accounts().at(game.setup.seats[opponent_of(side)].player);
  actors::TurnClocks& clocks = call.backend().environment().turn_clocks;
  const events::Millis thinking = game.is_turn_of(side) ? clocks.fetch(game.id(), game.turn_seq, clocks.time().now())
                                                        : call.backend().thinking_time(game);
  call.reply(game_view(game, side, opponent.name, thinking, call.backend().is_paused(game)));
}

void show_when_due(Call& call, GameId id) {
  call.with_game(id, [id](Call& self, const Game& game) {
    if (const auto refusal = check_seat(game, id, self.caller())) throw ApiError(*refusal);
    const bool is_due = game.is_over() || game.is_turn_of(game.side_of(self.caller()).value());
    if (is_due || !self.may_wait()) return reply_with_game(self, game);
    self.wait_for(id, [id](Call& resumed) { show_when_due(resumed, id); });
  });
}

void show_game(Call& call) { show_when_due(call, chosen_game(call, call.inputs())); }

void move(Call& call) {
  if (call.inputs().fault()) return refuse_bad_move(call);
  events::PlayMove command = chosen_move(call, call.inputs());
  const GameId id = command.game;
  call.ask<actors::MoveRequest>(std::move(command), [id](Call& self, const Answer<engine::Status>& answer) {
    if (self.may_wait()) return show_when_due(self, id);
    // The game as this move left it, however quickly the opponent has answered.
    self.with_game_at(id, answer.as_of.seq, [id](Call& resumed, const Game& game) {
      game.is_over() ? resumed.with_game(id, reply_with_game) : reply_with_game(resumed, game);
    });
  });
}

void confirm_resigned(Call& call, const Game& game) {
  call.reply(json_object([&](JsonWriter& json) {
    json.field("message", kResigned);
    json.field("result", name_of(game.status()));
    json.field("gameId", number_of(game.id()));
    json.field("variant", name_of(game.setup.variant()));
  }));
}

void resign(Call& call) {
  const GameId id = chosen_game(call, call.inputs());
  call.ask<actors::ResignRequest>(
      {id, call.caller()}, [id](Call& self, const Answer<>& /*answer*/) { self.with_game(id, confirm_resigned); });
}

}  // namespace

std::vector<Route> game_routes() {
  return {
      {.method = Method::get,
       .name = "Game",
       .access = Access::keyed,
       .about = "Shows one of your games, with your legal moves.",
       .inputs = {game_id_input(), wait_input("it is your turn or the game is over")},
       .replies = {game_view_shape()},
       .refusals = {ErrorCode::not_found, ErrorCode::forbidden},
       .handle = show_game},
      {.method = Method::post,
       .name = "Move",
       .access = Access::keyed,
       .about = "Plays a move and answers as Game does.",
       .inputs = joined(move_inputs(), {wait_input("your opponent has moved or the game is over")}),
       .replies = {game_view_shape(kExampleMove)},
       .refusals = {ErrorCode::not_found, ErrorCode::forbidden, ErrorCode::game_over, ErrorCode::stale_ply,
                    ErrorCode::not_your_turn, ErrorCode::illegal_move},
       .handles_faults = true,
       .handle = move},
      {.method = Method::post,
       .name = "Resign",
       .access = Access::keyed,
       .about = "Gives up a game, on either side's turn.",
       .inputs = {game_id_input()},
       .replies = {response(
           {message_field(kResigned),
            choice("result", "The final status.", std::span(engine::kStatusNames).subspan(1, 2), "defenders_win"),
            game_id_field(), variant_field()})},
       .refusals = {ErrorCode::not_found, ErrorCode::forbidden, ErrorCode::game_over},
       .handle = resign},
  };
}

}  // namespace hnefatafl::http
