#include "events/formats/bologna/messages.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/rules/fen.h"
#include "engine/util/ascii.h"
#include "events/formats/json_parser.h"

namespace hnefatafl::events::bologna {
namespace {

using engine::Side;
using engine::Square;
using engine::bologna::kRoles;

/// In the order of `engine::Status`.
constexpr std::array<std::string_view, 4> kResultTurns{"", "BLACKWIN", "WHITEWIN", "DRAW"};

/// Reads one message, and quotes it in any fault.
class MessageReader {
 public:
  /// The referee's JSON library also takes single quotes, which a printed Python dictionary has.
  MessageReader(std::string_view kind, std::string_view message) : kind_(kind), message_(message) {
    std::string text(message);
    if (text.find('"') == std::string::npos) std::ranges::replace(text, '\'', '"');
    try {
      document_ = parse_json(text);
    } catch (const JsonError&) {
      refuse("that is not JSON");
    }
    if (!document_.IsObject()) refuse("that is not a JSON object");
  }

  const rapidjson::Value& member(const char* key) const {
    const auto found = document_.FindMember(key);
    if (found == document_.MemberEnd()) refuse(fmt::format("without '{}'", key));
    return found->value;
  }

  std::string_view text(const char* key) const {
    if (!member(key).IsString()) refuse(fmt::format("whose '{}' is not a string", key));
    return view_of(member(key));
  }

  [[noreturn]] void refuse(std::string_view fault) const {
    throw BadMessage(fmt::format("a {} {}: {}", kind_, fault, engine::quote(message_)));
  }

 private:
  std::string_view kind_;
  std::string_view message_;
  rapidjson::Document document_;
};

std::string_view cell_at(const engine::Position& position, Square square) {
  if (position.king.contains(square)) return "KING";
  for (const Side side : engine::kSides) {
    if (position.pieces[side].contains(square)) return kRoles[side];
  }
  return square == engine::kThrone ? "THRONE" : "EMPTY";
}

bool is_board_long(const rapidjson::Value& list) { return list.IsArray() && list.Size() == engine::kBoardSize; }

engine::Position read_board(const MessageReader& reader) {
  engine::Position position = engine::start_position(engine::bologna::kVariant);
  position.pieces = {};
  position.king = {};
  const rapidjson::Value& board = reader.member("board");
  if (!is_board_long(board) || !std::all_of(board.Begin(), board.End(), is_board_long))
    reader.refuse("whose board is not 9 by 9");
  for (int index = 0; index < engine::kSquareCount; ++index) {
    const Square square(index);
    const auto& value = board[static_cast<unsigned>(square.rank())][static_cast<unsigned>(square.file())];
    const std::string_view cell = value.IsString() ? view_of(value) : "";
    if (cell == "KING") position.king |= engine::Bitboard(square);
    if (const auto side = cell == "KING" ? Side::defenders : engine::bologna::parse_role(cell)) {
      position.pieces[*side] |= engine::Bitboard(square);
    } else if (cell != "EMPTY" && cell != "THRONE") {
      reader.refuse("with an unknown piece on " + square.name());
    }
  }
  return position;
}

}  // namespace

State state_at(const engine::Line& game, std::size_t ply) {
  State state{game.positions()[ply]};
  if (const auto outcome = outcome_of(game.at(ply))) state.status = outcome->status;
  if (state.position.king.empty() && ply > 0) state.position.king = game.positions()[ply - 1].king;
  return state;
}

std::string name_message(std::string_view name) { return fmt::format(R"("{}")", name); }

// Byte for byte as the referee writes it, since some bots parse it by hand.
std::string state_message(const State& state) {
  std::string text = R"({"board":[)";
  for (int rank = 0; rank < engine::kBoardSize; ++rank) {
    text += rank == 0 ? "[" : ",[";
    for (int file = 0; file < engine::kBoardSize; ++file)
      text.append(file == 0 ? "\"" : ",\"").append(cell_at(state.position, Square(file, rank))).append("\"");
    text += ']';
  }
  const std::string_view result = kResultTurns.at(static_cast<std::size_t>(state.status));
  return text.append(R"(],"turn":")").append(result.empty() ? kRoles[state.position.side_to_move] : result) + "\"}";
}

std::string move_message(engine::Move move, Side side) {
  return fmt::format(R"({{"from":"{}","to":"{}","turn":"{}"}})", move.from.name(), move.to.name(), kRoles[side]);
}

std::string read_name(std::string_view message) {
  try {
    if (const rapidjson::Document name = parse_json(message); name.IsString()) return std::string(view_of(name));
  } catch (const JsonError&) {
    return std::string(engine::trim(message));
  }
  return std::string(engine::trim(message));
}

State read_state(std::string_view message) {
  const MessageReader reader("state", message);
  State state{read_board(reader)};
  const std::string_view turn = reader.text("turn");
  if (const auto result = engine::find_name(kResultTurns, turn).value_or(0); result > 0) {
    state.status = static_cast<engine::Status>(result);
    return state;
  }
  const auto side = engine::bologna::parse_role(turn);
  if (!side) reader.refuse("whose turn is " + engine::quote(turn));
  state.position.side_to_move = *side;
  try {
    state.position = engine::parse_fen(to_fen(state.position), engine::bologna::kVariant);
  } catch (const engine::FenError& error) {
    reader.refuse(fmt::format("that no game can reach ({})", error.what()));
  }
  return state;
}

std::string read_move(std::string_view message) {
  const MessageReader reader("move", message);
  std::string squares(reader.text("from"));
  return squares.append(reader.text("to"));
}

}  // namespace hnefatafl::events::bologna
