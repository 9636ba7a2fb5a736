#include "http/views/replay_view.h"

#include <algorithm>
#include <cassert>

#include "engine/rules/rules.h"
#include "http/json.h"
#include "http/views/assessment_view.h"
#include "http/views/common_fields.h"
#include "http/views/game_view.h"

namespace hnefatafl::http {
namespace {

using events::History;
using events::MoveRefused;

void write_row(JsonWriter& json, const events::GameSummary& game, const events::Accounts& accounts) {
  json.field("gameId", number_of(game.game));
  for (const engine::Side side : engine::kSides) json.field(name_of(side), accounts.at(game.players[side]).name);
  json.field("status", name_of(game.status()));
  json.field("endReason", game.outcome ? std::optional(name_of(game.outcome->reason)) : std::nullopt);
  json.field("totalMoves", game.moves);
  json.field("rated", game.rated && !game.voided);
  json.field("tournamentId",
             game.tournament == events::TournamentId{} ? std::nullopt : std::optional(number_of(game.tournament)));
  json.field("voided", game.voided);
  json.field("variant", name_of(game.variant));
  json.field("startedAt", game.started);
  const events::Millis duration = std::max(game.ended - game.started, events::Millis{0});
  json.field("durationMs", game.outcome ? std::optional(duration.count()) : std::nullopt);
  json.field("opening", game.opening ? std::optional(name_of(*game.opening)) : std::nullopt);
}

void write_ply(JsonWriter& json, const History::Ply& ply) {
  json.object([&] {
    json.field("move", ply.played.move.name());
    json.list_of_values("captured", ply.played.captures.names(ply.played.move));
    json.field("elapsedMs", ply.played.elapsed.count());
    json.field("note", ply.note);
    json.object_or_null("assessment", ply.assessment.is_empty() ? std::nullopt : std::optional(ply.assessment),
                        [&](const auto& figures) { write_assessment(json, figures); });
  });
}

void write_refusal(JsonWriter& json, const History& history, const MoveRefused& refused) {
  json.object([&] {
    json.field("ply", refused.ply);
    json.field("side", name_of(refused.side));
    json.field("move", refused.move);
    json.field("code", name_of(refused.code));
    json.field("error", history.explain(refused));
  });
}

void write_interruption(JsonWriter& json, const History::Interrupted& interrupted) {
  json.object([&] {
    json.field("ply", interrupted.ply);
    json.field("cause", name_of(interrupted.event.cause));
    json.field("lengthMs", interrupted.event.length.count());
  });
}

void write_failure(JsonWriter& json, const events::EngineFailed& failed) {
  json.field("side", name_of(failed.side));
  json.field("cause", failed.cause);
  json.list_of_values("output", failed.output);
}

Field failure_shape() {
  return object("engineFailure", "Why an engine of the tournament command lost, if it failed.",
                {choice("side", "The engine's side.", engine::kSideNames, "attackers"),
                 text("cause", "What it did.", "exited with status 3 before it sent bestmove"),
                 list("output", "Its last lines of output and errors.", text("", "A line.", "info depth 3"))})
      .or_null()
      .with_example("null");
}

Field interruptions_shape() {
  return list("interruptions",
              "When the server could not take moves, in order: the first 64. That time is on no clock.",
              object("", "",
                     {integer("ply", "How many moves had been played.", 0),
                      choice("cause", "What happened.", events::kInterruptionCauseNames, "stall").open_ended(),
                      integer("lengthMs", "How long it lasted. A restart counts from the log's last event.", 1500)})
                  .named("Interruption"))
      .with_example("[]");
}

std::vector<Field> row_fields() {
  return {game_id_field(),
          text("attackers", "The player of the attackers.", "Ragnar"),
          text("defenders", "The player of the defenders.", "House-2"),
          status_field(),
          end_reason_field().with_example("null"),
          integer("totalMoves", "How many moves the whole game has.", 1),
          boolean("rated", "Whether the game counts for the ratings.", true),
          game_tournament_field(),
          voided_field(),
          variant_field(),
          text("startedAt", "When it began, in UTC.", "2026-12-25T09:30:00.000Z"),
          null_in_example(integer("durationMs", "From its start to its end. Null while it is active.", 61500)),
          null_in_example(
              text("opening", "The id of the position that it began from. Null for the usual start.", "bcdfghjk"))};
}

Field ply_shape() {
  return object(
             "", "",
             {text("move", "The move.", "e2d2"),
              list("captured", "The squares of the pieces that it took.", text("", "A square.", "f3"))
                  .with_example("[]"),
              integer("elapsedMs", "The thinking time.", 120),
              text("note", "The player's note. Null if there is none, and while the game is active.", "depth 6, +0.4")
                  .or_null(),
              assessment_field("The figures of the player's search. Null like the note.", &Field::or_null)})
      .named("ReplayMove");
}

Field refusal_shape() {
  return object(
             "", "",
             {integer("ply", "How many moves had been played.", 0),
              choice("side", "Whose move it was.", engine::kSideNames, "attackers"),
              text("move", "The first 32 characters that were sent. Null while the game is active.", "e1e3").or_null(),
              choice("code", "The code of the refusal.", events::kRefusedMoveCodeNames, "illegal_move").open_ended(),
              text("error", "The cause, for people. Null while it would give the move away.",
                   "e2 blocks the way from e1 to e3.")
                  .or_null()})
      .named("RefusedMove");
}

}  // namespace

std::string games_view(std::span<const events::GameSummary> games, const events::Accounts& accounts) {
  return json_object([&](JsonWriter& json) {
    json.list("games", games, [&](const auto& game) { json.object([&] { write_row(json, game, accounts); }); });
  });
}

std::string replay_view(const History& history, const events::Accounts& accounts, std::size_t ply,
                        const events::TurnSoFar& turn, const std::function<void(JsonWriter&)>& write_more_fields) {
  assert(ply <= history.plies.size());
  const events::Game& game = history.game;
  const engine::Position position = history.position_at(ply);
  const bool is_the_end = game.is_over() && ply == history.plies.size();
  const std::span refused(history.refused.begin(),
                          std::ranges::upper_bound(history.refused, ply, {}, &MoveRefused::ply));
  const std::span interruptions(history.interruptions.begin(),
                                std::ranges::upper_bound(history.interruptions, ply, {}, &History::Interrupted::ply));
  return json_object([&](JsonWriter& json) {
    write_row(json, summary_of(history), accounts);
    write_time_left(json, game.time_left(turn.thinking));
    json.field("ply", ply);
    json.field("startFen", to_fen(game.setup.terms.start));
    json.field("fen", to_fen(position));
    json.list_of_values("board", board_rows(position));
    json.field("legalMoves", is_the_end ? engine::MoveList{} : legal_moves(position));
    json.field("moveHistory", std::span(game.moves).first(ply));
    json.list("moves", std::span(history.plies).first(ply), [&](const auto& each) { write_ply(json, each); });
    json.list("rejected", refused, [&](const auto& each) { write_refusal(json, history, each); });
    json.list("interruptions", interruptions, [&](const auto& each) { write_interruption(json, each); });
    json.field("turnFetched", history.turn_fetched);
    json.object_or_null("engineFailure", history.failure, [&](const auto& failed) { write_failure(json, failed); });
    json.field("worker", history.worker);
    json.field("paused", turn.is_paused);
    json.field("voidReason", history.voided ? history.voided->reason : std::nullopt);
    const auto voided = replay_of(game.setup.origin);
    json.field("replayOf", number_of(voided));
    if (write_more_fields) write_more_fields(json);
  });
}

Field games_view_shape() {
  return response({list("games", "The newest first.", object("", "", row_fields()).named("GameRow"))});
}

Field replay_view_shape() {
  return response(joined(
      row_fields(),
      {time_left_field(), integer("ply", "How many moves the fields below reach.", 1), start_fen_field(), fen_field(),
       board_field(), moves_field("legalMoves", "Those of the side to move. Empty at the end of a finished game."),
       moves_field("moveHistory", "The moves, in order."), list("moves", "The same moves in full.", ply_shape()),
       list("rejected", "Refused moves, in order: the first 16 of each player.", refusal_shape()),
       interruptions_shape(),
       boolean("turnFetched", "After a timeout: whether the loser was ever given that turn. Null if not known.", false)
           .or_null()
           .with_example("null"),
       failure_shape(),
       integer("worker", "Which worker of the tournament command played it.", 1).or_null().with_example("null"),
       paused_field(),
       text("voidReason", "Why it was voided, if that was said.", "The network failed").or_null().with_example("null"),
       integer("replayOf", "The voided game whose place it takes.", 1).or_null().with_example("null")}));
}

}  // namespace hnefatafl::http
