// Turns and Moves: many games over one connection.

#include <algorithm>
#include <cassert>
#include <tuple>

#include "engine/rules/rules.h"
#include "http/routes/move_inputs.h"
#include "http/routes/table.h"
#include "http/routes/variant_inputs.h"
#include "http/views/common_fields.h"
#include "http/views/game_view.h"
#include "http/views/news_view.h"

namespace hnefatafl::http {
namespace {

using events::GameId;
using events::Seq;
using Answers = actors::MovesRequest::Value;

struct MoveResult {
  std::optional<GameId> game;
  engine::Status status = engine::Status::active;
  std::optional<ApiError> error{};
  bool was_sent = false;
};

/// Null for Turns.
using MoveResults = std::shared_ptr<std::vector<MoveResult>>;

void write_result(JsonWriter& json, const MoveResult& result) {
  json.object([&] {
    json.field("gameId", number_of(result.game));
    json.field("ok", !result.error);
    if (!result.error) return json.field("status", name_of(result.status));
    json.field("code", kind_of(result.error->code()).name);
    json.field("error", result.error->what());
  });
}

/// The game is replayed for this, so that no turn need keep its moves.
void write_game_so_far(JsonWriter& json, const Backend& backend, GameId id) {
  const auto game = backend.recent_games().replay(backend.environment().log, id, backend.cursor());
  assert(game != nullptr);  // It is active as of the cursor, which no snapshot passes.
  json.field("startFen", to_fen(game->setup.terms.start));
  json.field("moves", game->moves);
}

void write_turn(JsonWriter& json, const Backend& backend, const events::Turn& turn, events::Millis thinking,
                bool with_moves) {
  const events::TimedPosition& current = turn.current;
  json.object([&] {
    json.field("gameId", number_of(turn.game));
    json.field("ply", current.ply);
    json.field("fen", to_fen(current.position));
    json.field("yourSide", name_of(current.side_to_move()));
    json.field("lastMove", turn.last_move);
    write_terms(json, current.time_left_after(thinking), current.clock, turn.tournament);
    if (turn.challenge) json.field("challengeId", number_of(*turn.challenge));
    if (with_moves) json.field("legalMoves", legal_moves(current.position));
    json.field("variant", name_of(current.position.variant));
    if (rules_of(current.position.variant).history_matters()) write_game_so_far(json, backend, turn.game);
  });
}

/// A client that keeps no cursor is given this much of each kind of news, however often it asks.
constexpr std::size_t kMostNewsFromTheStart = 10;

/// Only news that is later than `told` ends the wait.
void show_turns_or_wait(Call& call, const MoveResults& results, Seq told) {
  const Backend& backend = call.backend();
  const events::Turns::Due& due = backend.turns().of(call.caller());
  // A cursor past the head is from another log, so its owner has seen none of these.
  const bool is_from_another_log = call.inputs().as<Seq>("after") > backend.cursor();
  const Seq after = is_from_another_log ? 0 : call.inputs().as<Seq>("after").value();
  const auto offers_of = chosen_variant_filter(call.inputs());
  auto turn = due.upper_bound(after);
  if (turn == due.end() && !is_from_another_log && call.may_wait() &&
      News(backend, call.caller(), offers_of, told, events::kEndOfLog, 1).is_empty()) {
    return call.wait_for(WaitingRoom::TurnsOf{number_of(call.caller())},
                         [results, told](Call& self) { show_turns_or_wait(self, results, told); });
  }

  const std::size_t limit = call.inputs().as<std::size_t>("limit").value();
  std::vector<events::Turns::Due::const_iterator> page;
  for (; turn != due.end() && page.size() < limit; ++turn) page.push_back(turn);
  const Seq next = turn == due.end() ? backend.cursor() : std::prev(turn)->first;
  const News news(backend, call.caller(), offers_of, after, next,
                  after == 0 ? std::min(limit, kMostNewsFromTheStart) : kLargestPage);
  const bool with_moves = call.inputs().as<bool>("legalMoves").value();
  const actors::Environment& environment = backend.environment();
  const events::Instant now = environment.turn_clocks.time().now();
  const auto write = [&](JsonWriter& json) {
    if (results) json.list("results", *results, [&](const MoveResult& result) { write_result(json, result); });
    json.field("logId", environment.log.id());
    json.field("next", next);
    json.list("turns", page, [&](auto entry) {
      const auto& [seq, each] = *entry;
      write_turn(json, backend, each, environment.turn_clocks.fetch(each.game, seq, now), with_moves);
    });
    news.write(json, backend.accounts());
  };
  call.reply(json_object(write, (page.size() + 1) * events::kUsualJsonSize));
}

/// A client that keeps no cursor has had its old news, and would never be held if that ended the wait.
void show_turns(Call& call, const MoveResults& results) {
  const Seq after = call.inputs().as<Seq>("after").value();
  show_turns_or_wait(call, results, after > 0 ? after : call.backend().cursor());
}

void list_turns(Call& call) {
  call.attend(chosen_variant_filter(call.inputs()));
  show_turns(call, nullptr);
}

/// The answers are those of the moves that were sent.
void fill_in(std::vector<MoveResult>& results, const Answers& answers, const events::Log& log) {
  auto next = answers.begin();
  for (MoveResult& result : results) {
    if (!result.was_sent) continue;
    const auto& answer = *next++;
    if (result.error) continue;
    result.status = answer.value;
    if (answer.refusal) result.error.emplace(*answer.refusal);
    if (log.was_dropped(answer.as_of))
      result.error.emplace(ErrorCode::unavailable, "The move could not be stored. Send it again.");
  }
}

// A failed journal write may keep some of a batch's moves and drop the rest, so each answer is settled by itself.
void take_answers(Call& call, const MoveResults& results, const Answers& answers) {
  events::Mark last;
  for (const auto& [as_of, refusal, status] : answers) {
    if (std::tie(as_of.epoch, as_of.seq) > std::tie(last.epoch, last.seq)) last = as_of;
  }
  call.when_settled(last, [results, answers](Call& self) {
    fill_in(*results, answers, self.backend().environment().log);
    show_turns(self, results);
  });
}

/// Gives the command for one item of the batch, if there is any to send.
std::optional<events::PlayMove> read_move(const Call& call, const Inputs& item, MoveResult& result) {
  if (item.fault()) {
    result.error.emplace(ErrorCode::bad_request, *item.fault());
    return bad_move(call, item);
  }
  try {
    events::PlayMove move = chosen_move(call, item);
    result.game = move.game;
    return move;
  } catch (const ApiError& error) {
    result.error = error;
    return std::nullopt;
  }
}

void play_moves(Call& call) {
  if (call.inputs().fault()) return refuse_bad_move(call);
  call.attend(chosen_variant_filter(call.inputs()));
  const std::span<const Inputs> items = call.inputs().items("moves");
  const auto results = std::make_shared<std::vector<MoveResult>>();
  std::vector<events::PlayMove> commands;
  results->reserve(items.size());
  commands.reserve(items.size());
  for (const Inputs& item : items) {
    MoveResult& result = results->emplace_back(MoveResult{item.as<GameId>("gameId")});
    auto command = read_move(call, item, result);
    result.was_sent = command.has_value();
    if (command) commands.push_back(*std::move(command));
  }
  call.play(std::move(commands), [results](Call& self, const actors::Answer<Answers>& answer) {
    take_answers(self, results, answer.value);
  });
}

std::vector<Field> turns_inputs() {
  return {seq_input("after", "Only turns and news since: the next of the reply before.", 0).by_default("0"),
          boolean("legalMoves", "Whether each turn lists your moves.", true).by_default("true"),
          limit_input(kLargestPage), wait_input("there is a turn or news to give").with_example("0"),
          variant_filter_input(
              "The variant of the challenges and invitations to tell of, and of the ladders to be paired on.")};
}

std::vector<Field> turns_fields() {
  const Field turn =
      object(
          "", "",
          {game_id_field(), integer("ply", "How many moves have been played. Send it with yours.", 0), fen_field(),
           choice("yourSide", "Your side.", engine::kSideNames, "attackers"),
           text("lastMove", "Your opponent's move. Null at the start.", "e2d2").or_null().with_example("null"),
           time_left_field(), increment_field(), game_tournament_field().with_example("1"),
           integer("challengeId", "Only for a game from a challenge.", 1).optional(),
           moves_field("legalMoves", "Your moves, unless you have turned them off.").optional(), variant_field(),
           text("startFen", "Only in a variant with repetition: where the game began.", engine::kStartFen).optional(),
           moves_field("moves", "With startFen: every move so far, in order.").optional()})
          .named("Turn");
  return joined({log_id_field(), integer("next", "What to give as after, to get each turn once.", 10),
                 list("turns", "The active games in which you are to move, the oldest turn first.", turn)},
                news_fields());
}

Field results_field() {
  const auto ok = [](bool value) { return boolean("ok", "Whether the move stands.", value).constant(); };
  const Field accepted = object("", "The move stands.",
                                {game_id_field(), ok(true),
                                 choice("status", "How the game stands after it.", engine::kStatusNames, "active")})
                             .named("AcceptedMove");
  const Field failed = object("", "The move is refused, as Move would refuse it.",
                              {integer("gameId", "The game. Null if the move names none.", 1).or_null(), ok(false),
                               error_code_field(), error_field()})
                           .named("FailedMove");
  return list("results", "One for each move, in the same order.",
              one_of("", "", {accepted, failed}).named("MoveResult"));
}

}  // namespace

std::vector<Route> turn_routes() {
  const Field moves = list("moves", "Each as the body of Move. One that is refused stops no other.",
                           object("", "", move_inputs()).named("BatchMove").with_example(R"({"move":"e2d2","ply":0})"))
                          .at_most(kLargestPage)
                          .as_batch()
                          .optional();
  return {
      {.method = Method::get,
       .name = "Turns",
       .access = Access::keyed,
       .about = "Lists the games that wait for your move, whatever their origin, and your news: challenges, "
                "invitations and games that have ended.",
       .inputs = turns_inputs(),
       .replies = {response(turns_fields())},
       .handle = list_turns},
      {.method = Method::post,
       .name = "Moves",
       .access = Access::keyed,
       .about = "Plays moves in many games, then answers as Turns does.",
       .inputs = joined({moves}, turns_inputs()),
       .replies = {response(joined({results_field()}, turns_fields()))},
       .handles_faults = true,
       .handle = play_moves},
  };
}

}  // namespace hnefatafl::http
