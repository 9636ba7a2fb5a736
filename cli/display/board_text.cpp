#include "cli/display/board_text.h"

#include <fmt/core.h>

#include "engine/rules/fen.h"

namespace hnefatafl::cli {
namespace {

char mark_of_empty(engine::Square square, const engine::Rules& rules) {
  if (rules.kings_squares.contains(square)) return '+';
  return rules.camps.contains(square) ? '#' : '.';
}

/// Three characters.
std::string draw_square(engine::Square square, char piece, const engine::Rules& rules, const events::MovePlayed* last) {
  if (last != nullptr && square == last->move.to) return {'[', piece, ']'};
  if (last != nullptr && square == last->move.from) return "( )";
  if (last != nullptr && last->captures.squares(last->move).contains(square)) return " x ";
  return {' ', piece == '.' ? mark_of_empty(square, rules) : piece, ' '};
}

/// An SGR code, which leaves the terminal's own background alone.
std::string_view colour_of(char mark) {
  switch (mark) {
    case 'A': return "1;31";
    case 'D': return "1;36";
    case 'K': return "1;33";
    case 'x': return "1;35";
    default: return "0";
  }
}

}  // namespace

std::vector<std::string> draw_board(const engine::Position& position, const events::MovePlayed* last, bool in_colour) {
  std::vector<std::string> lines;
  int rank = engine::kBoardSize;
  for (const std::string& row : board_rows(position)) {
    std::string& line = lines.emplace_back(fmt::format(" {} ", rank--));
    int file = 0;
    for (const char piece : row) {
      const std::string cell = draw_square({file++, rank}, piece, position.rules(), last);
      line += in_colour ? fmt::format("\x1B[{}m{}\x1B[0m", colour_of(cell[1]), cell) : cell;
    }
  }
  lines.emplace_back("    a  b  c  d  e  f  g  h  i ");
  return lines;
}

}  // namespace hnefatafl::cli
