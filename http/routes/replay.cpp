// Games and Replay.

#include <array>

#include "events/archive/archive.h"
#include "events/formats/opentafl/record_writer.h"
#include "http/api/call.h"
#include "http/routes/move_inputs.h"
#include "http/routes/table.h"
#include "http/routes/variant_inputs.h"
#include "http/views/common_fields.h"
#include "http/views/replay_view.h"

namespace hnefatafl::http {
namespace {

using events::GameId;

enum class Format { json, otg };
constexpr std::array<std::string_view, 2> kFormatNames{"json", "otg"};

void list_games(Call& call) {
  const Inputs& inputs = call.inputs();
  const Backend& backend = call.backend();
  events::GameFilter filter{.result = inputs.as<events::GameResult>("result"),
                            .tournament = inputs.as<events::TournamentId>("tournamentId"),
                            .status = inputs.as<engine::Status>("status"),
                            .reason = inputs.as<engine::EndReason>("endReason"),
                            .before = inputs.as<GameId>("before"),
                            .limit = inputs.as<std::size_t>("limit").value()};
  filter.variant = filter.tournament ? chosen_variant_filter(inputs, std::nullopt) : chosen_variant_filter(inputs);
  if (const auto name = inputs.text("player")) filter.player = backend.player_named(*name);
  if (const auto name = inputs.text("opponent")) filter.opponent = backend.player_named(*name);
  if (!filter.player && (filter.opponent || filter.result))
    throw ApiError(ErrorCode::bad_request, "opponent and result are a player's, so they need player.");
  const auto recent = backend.catalog().select(filter);
  const auto for_archive = backend.catalog().for_archive(filter);
  if (!for_archive) return call.reply(games_view(recent, backend.accounts()));
  call.fetch([&archive = backend.environment().log.archive(), for_archive] { return archive.select(*for_archive); },
             [recent, limit = filter.limit](Call& self, const std::vector<events::GameSummary>& archived) {
               self.reply(games_view(merged(recent, archived, limit), self.backend().accounts()));
             });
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

void replay(Call& call) { call.with_history(call.inputs().as<GameId>("gameId").value(), show_history); }

}  // namespace

std::vector<Route> replay_routes() {
  return {
      {.method = Method::get,
       .name = "Games",
       .access = Access::open,
       .about = "Lists games, the newest first. Each value given narrows the list.",
       .inputs = {text("player", "A player of either side, in any letter case.", "House-2").optional(),
                  text("opponent", "With player: the other one.", "Ragnar").optional(),
                  choice("result", "With player: how it ended for them, if it counts.", events::kGameResultNames, "win")
                      .optional(),
                  count_input("tournamentId", "The games of this tournament.", 1).optional(),
                  choice("status", "How the game stands.", engine::kStatusNames, "defenders_win").optional(),
                  choice("endReason", "Why it ended.", engine::kEndReasonNames, "timeout").optional(),
                  count_input("before", "Only lower ids. For the next page, give the last gameId of this one.", 500)
                      .optional(),
                  limit_input(events::GameFilter::kDefaultLimit),
                  variant_filter_input("Only games of this variant. With tournamentId, there is no need for it.")},
       .replies = {games_view_shape()},
       .refusals = {ErrorCode::not_found},
       .handle = list_games},
      {.method = Method::get,
       .name = "Replay",
       .access = Access::open,
       .about = "Shows any game at any ply, with each move's time and note, and the moves that were refused.",
       .inputs = {count_input("gameId", "The game.", 1),
                  count_input("ply", "How many moves to play. By default all.", 1).optional(),
                  choice("format", "otg is OpenTafl's notation, for the variant hnefatafl.", kFormatNames, "json")
                      .by_default("json")},
       .replies = {replay_view_shape()},
       .refusals = {ErrorCode::not_found},
       .text_reply = {kTextType, "With format=otg: the game in OpenTafl's notation."},
       .handle = replay},
  };
}

}  // namespace hnefatafl::http
