// FEN, moves and UCI.

#include <algorithm>

#include "engine/rules/epd.h"
#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/uci/answer.h"
#include "engine/uci/command.h"
#include "engine/uci/line_buffer.h"
#include "engine/uci/option.h"
#include "events/formats/bologna/messages.h"
#include "events/support/unicode.h"
#include "tests/fuzz/targets.h"

namespace hnefatafl::test {
namespace {

using namespace engine;

void expect_printable(std::string_view message) {
  expect(!message.empty() && std::ranges::all_of(message, [](char c) { return c >= ' ' && c <= '~'; }),
         "a refusal is safe on a terminal");
}

std::vector<std::string> lines_of(std::string_view bytes, std::size_t piece) {
  uci::LineBuffer buffer;
  std::vector<std::string> lines;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    buffer.add(bytes.substr(at, piece));
    while (auto line = buffer.take_line()) lines.push_back(*std::move(line));
  }
  return lines;
}

void try_command(std::string_view line) {
  uci::Command command;
  try {
    command = uci::parse_command(line);
  } catch (const uci::BadLine& refusal) {
    return expect_printable(refusal.what());
  }
  if (const auto* game = std::get_if<Line>(&command)) {
    const uci::Command again = uci::parse_command(uci::position_command(*game));
    expect(std::get<Line>(again).position() == game->position(), "a position command reads back");
  }
  if (const auto* go = std::get_if<uci::Go>(&command)) uci::parse_command(uci::go_command(go->go_limits));
}

}  // namespace

void fuzz_fen(std::string_view bytes) {
  try {
    parse_epd(bytes);
  } catch (const FenError& refusal) {
    expect_printable(refusal.what());
  }
  Position position;
  try {
    position = parse_fen(bytes);
  } catch (const FenError& refusal) {
    return expect_printable(refusal.what());
  }
  expect(parse_fen(to_fen(position)) == position, "a FEN reads back");
  for (const Move move : legal_moves(position)) {
    expect(!check_move(position, move), "a generated move is legal");
    const Position next = play(position, move);
    expect(parse_fen(to_fen(next)) == next, "the FEN after a move reads back");
  }
}

void fuzz_move(std::string_view bytes) {
  const auto move = parse_move(bytes);
  if (move) expect(parse_move(move->name()) == move, "a move reads back");
  const auto fault = fault_in_move(start_position(), bytes);
  if (fault) expect_printable(*fault);
  const MoveList legal = legal_moves(start_position());
  expect(fault.has_value() != (move && std::ranges::count(legal, *move) == 1), "only the legal moves pass");
}

void fuzz_bologna(std::string_view bytes) {
  namespace messages = events::bologna;
  messages::read_name(bytes);
  const auto unless_refused = [](const auto& read) {
    try {
      read();
    } catch (const messages::BadMessage& fault) {
      expect(events::printable(fault.what()) == fault.what(), "a fault is safe on a terminal");
    }
  };
  unless_refused([bytes] { messages::read_move(bytes); });
  unless_refused([bytes] {
    const messages::State state = messages::read_state(bytes);
    if (state.status != Status::active) return;
    expect(messages::read_state(state_message(state)).position == state.position, "a state reads back");
    Line game(start_position(engine::bologna::kVariant));
    engine::bologna::follow(game, state.position);
    expect(game.position().pieces == state.position.pieces, "a game follows its states");
  });
}

void fuzz_uci(std::string_view bytes) {
  const auto lines = lines_of(bytes, bytes.size());
  expect(lines == lines_of(bytes, 7), "lines do not depend on how the bytes arrive");
  uci::Answer answer;
  for (const std::string& line : lines) {
    try_command(line);
    uci::option_offered(line);
    answer.read(line);
  }
}

}  // namespace hnefatafl::test
