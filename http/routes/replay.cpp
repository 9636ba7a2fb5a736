// Games and Replay.

#include <algorithm>
#include <array>

#include "events/formats/export_writer.h"
#include "events/formats/opentafl/record_writer.h"
#include "http/api/call.h"
#include "http/routes/game_filter_inputs.h"
#include "http/routes/move_inputs.h"
#include "http/routes/table.h"
#include "http/views/common_fields.h"
#include "http/views/replay_view.h"

namespace hnefatafl::http {
namespace {

using events::GameId;

enum class Format { json, otg, jsonl };
constexpr std::array<std::string_view, 3> kFormatNames{"json", "otg", "jsonl"};

void list_games(Call& call) {
  with_games(call, chosen_game_filter(call), [](Call& self, const std::vector<events::GameSummary>& games) {
    self.reply(games_view(games, self.backend().accounts()));
  });
}

void show_export(Call& call, std::vector<events::Recorded>& events) {
  events::Game game;
  for (const events::Recorded& recorded : events) evolve(game, recorded);
  if (!game.is_over()) {
    for (events::Recorded& recorded : events) withhold_private_text(recorded.event);
  }
  const std::size_t ply = chosen_ply(call.inputs(), game).value_or(game.moves.size());
  std::size_t moves = 0;
  const auto is_later_move = [&](const events::Recorded& recorded) {
    return std::holds_alternative<events::MovePlayed>(recorded.event) && ++moves > ply;
  };
  events.erase(std::ranges::find_if(events, is_later_move), events.end());
  std::string lines = export_of_game(call.backend().environment().log.id(), events, call.backend().accounts());
  lines.pop_back();  // Every reply is given its last line feed.
  call.reply_with_text(std::move(lines));
}

void export_game(Call& call, GameId id) {
  const Backend& backend = call.backend();
  const auto read = [&log = backend.environment().log, game = backend.started_game(id),
                     up_to = backend.cursor()](events::Reach reach) {
    std::vector<events::Recorded> events;
    const auto keep = [&events](const events::Recorded& recorded) { events.push_back(recorded); };
    return log.replay(game, 0, up_to, keep, reach) ? std::optional(std::move(events)) : std::nullopt;
  };
  call.read_log(read, show_export);
}

void show_history(Call& call, events::History& history) {
  const Backend& backend = call.backend();
  const std::size_t ply = chosen_ply(call.inputs(), history.game).value_or(history.plies.size());
  history.withhold_private_text();
  if (call.inputs().choice<Format>("format") == Format::otg) {
    if (const auto why = why_no_opentafl_record(history.game)) throw ApiError(ErrorCode::bad_request, *why);
    return call.reply_with_text(opentafl_record(history, backend.accounts(), ply));
  }
  const events::TurnSoFar turn{.thinking = backend.thinking_time(history.game),
                               .is_paused = backend.is_paused(history.game)};
  call.reply(replay_view(history, backend.accounts(), ply, turn));
}

void replay(Call& call) {
  const GameId id = call.inputs().as<GameId>("gameId").value();
  if (call.inputs().choice<Format>("format") == Format::jsonl) return export_game(call, id);
  call.with_history(id, show_history);
}

}  // namespace

std::vector<Route> replay_routes() {
  return {
      {.method = Method::get,
       .name = "Games",
       .access = Access::open,
       .about = "Lists games, the newest first. Each value given narrows the list.",
       .inputs = joined({text("player", "A player of either side, in any letter case.", "House-2").optional()},
                        joined(game_filter_inputs(), {limit_input(events::GameFilter::kDefaultLimit)})),
       .replies = {games_view_shape()},
       .refusals = {ErrorCode::not_found},
       .handle = list_games},
      {.method = Method::get,
       .name = "Replay",
       .access = Access::open,
       .about = "Shows any game at any ply, with each move's time and note, and the moves that were refused.",
       .inputs = {count_input("gameId", "The game.", 1),
                  count_input("ply", "How many moves to play. By default all.", 1).optional(),
                  choice("format",
                         "otg is OpenTafl's notation, for the variant hnefatafl. jsonl is the game's export, which the "
                         "replay command reads.",
                         kFormatNames, "json")
                      .by_default("json")},
       .replies = {replay_view_shape()},
       .refusals = {ErrorCode::not_found},
       .text_reply = {kTextType, "With format=otg: the game in OpenTafl's notation. With format=jsonl: its export."},
       .handle = replay},
  };
}

}  // namespace hnefatafl::http
