#include "http/views/game_view.h"

#include "engine/rules/fen.h"
#include "engine/rules/rules.h"
#include "events/queue/queue.h"
#include "http/json.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

std::string example_view(std::string_view first_move) {
  const events::GameStarted started{
      events::GameId{1},
      {{events::PlayerId{1}, engine::kStartingElo}, {events::PlayerId{2}, engine::kStartingElo}},
      events::QueueOrigin{},
      {engine::start_position(), {events::QueueSettings{}.move_timeout}}};
  events::Game game;
  evolve(game, {1, {}, started});
  if (const auto move = engine::parse_move(first_move)) {
    evolve(game, {2, {}, events::MovePlayed{started.game, *move, captures_of(game.position(), *move), {}}});
  }
  return game_view(game, engine::Side::attackers, "House-2", {});
}

}  // namespace

void write_time_left(JsonWriter& json, engine::BySide<events::Millis> time_left) {
  json.object("timeLeftMs", [&] {
    json.field("attackers", time_left.attackers.count());
    json.field("defenders", time_left.defenders.count());
  });
}

void write_terms(JsonWriter& json, engine::BySide<events::Millis> time_left, const events::TimeControl& clock,
                 std::optional<events::TournamentId> tournament) {
  write_time_left(json, time_left);
  json.field("incrementMs", clock.increment ? std::optional(clock.increment->count()) : std::nullopt);
  json.field("tournamentId", number_of(tournament));
}

Field time_left_field() {
  const auto clock = [](engine::Side side) { return integer(name_of(side), "Milliseconds.", 600'000); };
  return object("timeLeftMs",
                "The time that each side has for its move, or on a Fischer clock for the rest of the game.",
                {clock(engine::Side::attackers), clock(engine::Side::defenders)})
      .named("TimeLeft");
}

Field increment_field() {
  return integer("incrementMs", "What a move adds to a Fischer clock. Null if each move has its own time.", 1000)
      .or_null();
}

Field paused_field() {
  return boolean("paused", "Whether its tournament is paused: no clock runs, but moves are taken.", false);
}

Field voided_field() { return boolean("voided", "Whether the game has been voided, and counts nowhere.", false); }

std::string game_view(const events::Game& game, engine::Side side, std::string_view opponent_name,
                      events::Millis thinking, bool is_paused) {
  using std::nullopt;
  using std::optional;
  return json_object([&](JsonWriter& json) {
    json.field("gameId", number_of(game.id()));
    json.field("yourSide", name_of(side));
    json.field("opponentName", opponent_name);
    json.field("yourElo", game.setup.seats[side].elo);
    json.field("opponentElo", game.setup.seats[opponent_of(side)].elo);
    json.field("fen", to_fen(game.position()));
    json.field("attackersToMove", game.position().side_to_move == engine::Side::attackers);
    json.field("isYourTurn", game.is_turn_of(side));
    json.field("status", name_of(game.status()));
    json.field("moveHistory", game.moves);
    json.field("legalMoves", game.is_turn_of(side) ? legal_moves(game.position()) : engine::MoveList{});
    json.field("totalMoves", game.moves.size());
    json.field("startFen", to_fen(game.setup.terms.start));
    json.list_of_values("board", board_rows(game.position()));
    json.field("gameResult", game.outcome ? optional(name_of(game.outcome->status)) : nullopt);
    json.field("endReason", game.outcome ? optional(name_of(game.outcome->reason)) : nullopt);
    json.field("eloChange", game.elo_changes ? optional((*game.elo_changes)[side]) : nullopt);
    write_terms(json, game.time_left(thinking), game.setup.terms.clock, tournament_of(game.setup.origin));
    json.field("paused", is_paused);
    json.field("voided", game.is_voided);
    json.field("variant", name_of(game.setup.variant()));
  });
}

Field game_view_shape(std::string_view first_move) {
  return response({
                      game_id_field(),
                      choice("yourSide", "Your side.", engine::kSideNames, "attackers"),
                      opponent_name_field(),
                      your_elo_field(),
                      opponent_elo_field(),
                      fen_field(),
                      boolean("attackersToMove", "Whether the attackers are to move.", true),
                      boolean("isYourTurn", "Whether the game is active and you are to move.", true),
                      status_field(),
                      moves_field("moveHistory", "Every move so far, in order."),
                      moves_field("legalMoves", "Your moves. Empty unless it is your turn."),
                      integer("totalMoves", "The length of moveHistory.", 0),
                      start_fen_field(),
                      board_field(),
                      choice("gameResult", "The final status; null while active.",
                             std::span(engine::kStatusNames).subspan(1), "draw")
                          .or_null(),
                      end_reason_field(),
                      integer("eloChange", "What the game did to your rating; null while active.", 16).or_null(),
                      time_left_field(),
                      increment_field(),
                      game_tournament_field(),
                      paused_field(),
                      voided_field(),
                      variant_field(),
                  })
      .named("Game")
      .with_example(example_view(first_move));
}

}  // namespace hnefatafl::http
