// The messages between a Bologna bot and its referee, without their frames.

#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "engine/bologna/protocol.h"

namespace hnefatafl::events::bologna {

/// Its text says what was sent, as in "a move without 'to': ...", and is safe on a terminal.
class BadMessage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct State {
  engine::Position position;  ///< Once the game is over, it says nothing of the side to move.
  engine::Status status = engine::Status::active;
};

/// The state after that many of a game's moves. A captured king stays on its board.
State state_at(const engine::Line& game, std::size_t ply);

std::string name_message(std::string_view name);
std::string state_message(const State& state);
std::string move_message(engine::Move move, engine::Side side);

/// A JSON string, or bare text. It may be any bytes.
std::string read_name(std::string_view message);

// These throw `BadMessage`.

State read_state(std::string_view message);

/// The two squares as the bot wrote them, joined. They need not be a move.
std::string read_move(std::string_view message);

}  // namespace hnefatafl::events::bologna
