#include "http/routes/move_inputs.h"

#include <fmt/core.h>

#include "http/views/assessment_view.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {

Field game_id_input() {
  return count_input("gameId", "The game. By default your latest from the queue, active or over.", 1)
      .optional()
      .not_in_example();
}

std::vector<Field> move_inputs() {
  return {game_id_input(), text("move", "The square to leave, then the square to reach.", kExampleMove),
          count_input("ply", "The totalMoves that you saw. With it, sending a move twice does no harm.", 0).optional(),
          text("note", "Such as an evaluation. Replay shows it once the game is over.", "depth 6, +0.4")
              .at_most(events::kLongestNote)
              .optional(),
          assessment_field("The figures of your search, shown like the note.", &Field::optional).not_in_example()};
}

events::GameId chosen_game(const Call& call, const Inputs& inputs) {
  if (const auto id = inputs.as<events::GameId>("gameId")) return *id;
  if (const auto latest = call.backend().queue().at(call.caller()).latest_game) return *latest;
  throw ApiError(ErrorCode::not_found,
                 "You have had no game from the queue. POST /api/Hnefatafl/Queue to get one, or give a gameId.");
}

events::PlayMove chosen_move(const Call& call, const Inputs& inputs) {
  events::PlayMove move{chosen_game(call, inputs), call.caller(), inputs.text("move").value(),
                        inputs.as<std::size_t>("ply"), inputs.text("note").value_or("")};
  for (const Inputs& given : inputs.items("assessment"))
    move.assessment = {given.as<std::uint32_t>("depth"), given.as<int>("score"), given.as<int>("mate"),
                       given.as<std::uint64_t>("nodes")};
  return move;
}

std::optional<events::PlayMove> bad_move(const Call& call, const Inputs& inputs) {
  events::PlayMove move{.player = call.caller(), .move = "", .fault = inputs.fault().value()};
  std::optional<events::GameId> game;
  if (inputs.declares("move")) {
    game = inputs.as<events::GameId>("gameId");
    move.move = inputs.text("move").value_or("");
    move.ply = inputs.as<std::size_t>("ply");
  }
  if (!game) game = call.backend().queue().active_game_of(call.caller());
  if (const auto& due = call.backend().turns().of(call.caller()); !game && !due.empty())
    game = due.begin()->second.game;
  if (!game) return std::nullopt;
  move.game = *game;
  return move;
}

void refuse_bad_move(Call& call) {
  const auto refuse = [](Call& self) { throw ApiError(ErrorCode::bad_request, self.inputs().fault().value()); };
  const auto move = bad_move(call, call.inputs());
  if (!move) return refuse(call);
  // As a batch, since the reply is the same whatever the game answers.
  call.ask<actors::MovesRequest>(
      {*move}, [refuse](Call& self, const auto& answer) { self.when_settled(answer.value.at(0).as_of, refuse); });
}

std::optional<std::size_t> chosen_ply(const Inputs& inputs, const events::Game& game) {
  const auto ply = inputs.as<std::size_t>("ply");
  if (ply <= game.moves.size()) return ply;
  throw ApiError(ErrorCode::bad_request, fmt::format("ply must be from 0 to {} for game {}, not {}.", game.moves.size(),
                                                     number_of(game.id()), *ply));
}

}  // namespace hnefatafl::http
