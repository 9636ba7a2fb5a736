#include "engine/book/book.h"

#include "engine/ascii.h"
#include "engine/embedded.h"
#include "engine/rules/fen.h"
#include "engine/rules/rules.h"

namespace hnefatafl::engine {

const std::vector<Position>& built_in_book() {
  static const std::vector<Position> book = [] {
    std::vector<Position> openings;
    for (std::string_view rest = trim(embedded_book()); !rest.empty();)
      openings.push_back(parse_fen(take_until(rest, "\n")));
    return openings;
  }();
  return book;
}

Position after_random_plies(Position position, std::size_t plies, Chance chance) {
  for (; plies > 0; --plies) {
    MoveList quiet;
    for (const Move move : legal_moves(position)) {
      if (!outcome_of(play(position, move))) quiet.push_back(move);
    }
    if (quiet.empty()) break;
    position = play(position, chance.pick(quiet));
  }
  return position;
}

}  // namespace hnefatafl::engine
