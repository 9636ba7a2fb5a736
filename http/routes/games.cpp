// Game, Move and Resign.

#include "http/api/call.h"
#include "http/json.h"
#include "http/limits.h"
#include "http/routes/common_fields.h"
#include "http/routes/game_view.h"
#include "http/routes/table.h"

namespace hnefatafl::http {
namespace {

using actors::Answer;
using events::Game;
using events::GameId;

constexpr std::string_view kResigned = "You have resigned.";
constexpr std::string_view kExampleMove = "e2d2";

GameId chosen_game(const Call& call) {
  if (const auto id = call.inputs().as<GameId>("gameId")) return *id;
  if (const auto latest = call.backend().queue().at(call.caller()).latest_game) return *latest;
  throw ApiError(ErrorCode::not_found, "You have no game yet. POST /api/Hnefatafl/Queue to get one.");
}

void reply_with_game(Call& call, Game game) {
  const actors::Environment& environment = call.backend().environment();
  const events::Instant now = environment.clock.now();
  game.turn_began = environment.log.turn_start(game.id(), events::Head::committed, now);
  const engine::Side side = game.side_of(call.caller()).value();
  const auto& opponent = call.backend().accounts().at(game.setup.seats[opponent_of(side)].player);
  call.reply(game_view(game, side, opponent.name, now));
}

void show_when_due(Call& call, GameId id) {
  call.with_game(id, [id](Call& self, const Game& game) {
    if (const auto refusal = check_seat(game, id, self.caller())) throw ApiError(*refusal);
    const bool is_due = game.is_over() || game.is_turn_of(game.side_of(self.caller()).value());
    if (is_due || !self.may_wait()) return reply_with_game(self, game);
    self.wait_for(id, [id](Call& resumed) { show_when_due(resumed, id); });
  });
}

void show(Call& call) { show_when_due(call, chosen_game(call)); }

void move(Call& call) {
  const Inputs& inputs = call.inputs();
  const GameId id = chosen_game(call);
  events::PlayMove command{id, call.caller(), inputs.text("move").value()};
  command.ply = inputs.as<std::size_t>("ply");
  command.note = inputs.text("note").value_or("");
  call.ask<actors::MoveRequest>(std::move(command), [id](Call& self, const Answer<>& answer) {
    if (self.may_wait()) return show_when_due(self, id);
    // The game as this move left it, however quickly the opponent has answered.
    const Game game = replay_game(self.backend().environment().log, id, answer.as_of.seq);
    if (game.is_over()) return self.with_game(id, reply_with_game);
    reply_with_game(self, game);
  });
}

void confirm_resigned(Call& call, const Game& game) {
  call.reply(json_object([&](JsonWriter& json) {
    json.field("message", kResigned);
    json.field("result", name_of(game.status()));
    json.field("gameId", number_of(game.id()));
  }));
}

void resign(Call& call) {
  const GameId id = chosen_game(call);
  call.ask<actors::ResignRequest>(
      {id, call.caller()}, [id](Call& self, const Answer<>& /*answer*/) { self.with_game(id, confirm_resigned); });
}

Field game_id_input() {
  return count_input("gameId", "The game. By default your latest, active or over.", 1).optional();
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
       .handle = show},
      {.method = Method::post,
       .name = "Move",
       .access = Access::keyed,
       .about = "Plays a move and answers as Game does.",
       .inputs = {game_id_input(), text("move", "The square to leave, then the square to reach.", kExampleMove),
                  count_input("ply", "The totalMoves that you saw. With it, sending a move twice does no harm.", 0)
                      .optional(),
                  text("note", "Such as an evaluation. Replay shows it once the game is over.", "depth 6, +0.4")
                      .at_most(kLongestNote)
                      .optional(),
                  wait_input("your opponent has moved or the game is over")},
       .replies = {game_view_shape(kExampleMove)},
       .refusals = {ErrorCode::not_found, ErrorCode::forbidden, ErrorCode::game_over, ErrorCode::stale_ply,
                    ErrorCode::not_your_turn, ErrorCode::illegal_move},
       .handle = move},
      {.method = Method::post,
       .name = "Resign",
       .access = Access::keyed,
       .about = "Gives up a game, on either side's turn.",
       .inputs = {game_id_input()},
       .replies = {response(
           {message_field(kResigned),
            choice("result", "The final status.", std::span(engine::kStatusNames).subspan(1, 2), "defenders_win"),
            game_id_field()})},
       .refusals = {ErrorCode::not_found, ErrorCode::forbidden, ErrorCode::game_over},
       .handle = resign},
  };
}

}  // namespace hnefatafl::http
