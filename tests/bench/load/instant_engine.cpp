// A UCI engine that reads each position in full and answers at once, with a random move that depends on it alone.

#include <iostream>

#include "engine/rules/fen.h"
#include "engine/uci/command.h"
#include "engine/util/rng.h"

namespace {

using namespace hnefatafl::engine;

void converse() {
  Position position = start_position();
  for (std::string text; std::getline(std::cin, text);) {
    const uci::Command command = uci::parse_command(text);
    if (const auto* line = std::get_if<Line>(&command)) position = line->position();
    if (std::holds_alternative<uci::Go>(command)) {
      Rng rng(position.key() + static_cast<std::uint64_t>(position.move_number));
      const std::string move = rng.pick(generate_moves(position)).name();
      std::cout << "info depth 1 score cp 0 pv " << move << '\n' << std::flush;
      std::cout << "bestmove " << move << '\n' << std::flush;
    }
    if (const auto* word = std::get_if<uci::Word>(&command)) {
      if (*word == uci::Word::uci) std::cout << "uciok\n" << std::flush;
      if (*word == uci::Word::isready) std::cout << "readyok\n" << std::flush;
      if (*word == uci::Word::quit) return;
    }
  }
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  try {
    converse();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
