// The Position route: the rules as a service.

#include <fmt/core.h>

#include "engine/rules/legality.h"
#include "engine/rules/line.h"
#include "engine/rules/rules.h"
#include "engine/util/ascii.h"
#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/table.h"
#include "http/routes/variant_inputs.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

using engine::Position;

Position chosen_start(const Call& call) {
  try {
    const engine::Variant variant = chosen_variant(call.inputs());
    const auto fen = call.inputs().text("fen");
    return fen ? engine::parse_fen(*fen, variant) : engine::start_position(variant);
  } catch (const engine::FenError& error) {
    throw ApiError(ErrorCode::bad_request, error.what());
  }
}

/// Splits at commas, and at spaces too unless they are inside one move.
std::vector<std::string_view> split_moves(std::string_view list) {
  std::vector<std::string_view> moves;
  while (!list.empty()) {
    std::string_view part = engine::take_until(list, ",");
    if (engine::parse_move(part)) {
      moves.push_back(part);
    } else {
      while (!engine::trim(part).empty()) moves.push_back(engine::take_word(part));
    }
  }
  return moves;
}

engine::Line play_all(const Position& start, std::string_view list) {
  engine::Line line(start);
  int number = 0;
  for (const std::string_view text : split_moves(list)) {
    ++number;
    const auto outcome = line.outcome();
    const auto fault =
        outcome ? fmt::format("The game is over: {}.", outcome->describe()) : fault_in_move(line.position(), text);
    if (fault)
      throw ApiError(ErrorCode::illegal_move, fmt::format("Move {}, {}: {}", number, engine::quote(text), *fault));
    line.play(engine::parse_move(text).value());
  }
  return line;
}

void show_position(Call& call) {
  const engine::Line line = play_all(chosen_start(call), call.inputs().text("moves").value_or(""));
  const Position& position = line.position();
  const auto outcome = line.outcome();
  call.reply(json_object([&](JsonWriter& json) {
    json.field("fen", to_fen(position));
    json.list_of_values("board", board_rows(position));
    json.field("legalMoves", outcome ? engine::MoveList{} : legal_moves(position));
    json.field("status", name_of(outcome ? outcome->status : engine::Status::active));
    json.field("endReason", outcome ? std::optional(name_of(outcome->reason)) : std::nullopt);
    json.field("variant", name_of(position.variant));
  }));
}

}  // namespace

Route position_route() {
  return {.method = Method::get,
          .name = "Position",
          .access = Access::open,
          .about = "Plays moves from any position and shows the result. It stores nothing.",
          .inputs = {text("fen", "The position to begin from. By default the start.", engine::kStartFen).optional(),
                     text("moves", "The moves, with commas between them.", "e2d2,e3h3").optional(),
                     variant_input("The rules. Only the positions that these moves reach count for a repetition.")},
          .replies = {response({fen_field(), board_field(),
                                moves_field("legalMoves", "Those of the side to move. Empty once the game is over."),
                                status_field(), end_reason_field().with_example("null"), variant_field()})},
          .refusals = {ErrorCode::illegal_move},
          .handle = show_position};
}

}  // namespace hnefatafl::http
