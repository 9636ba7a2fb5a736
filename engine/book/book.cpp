#include "engine/book/book.h"

#include "engine/rules/fen.h"
#include "engine/rules/rules.h"
#include "engine/util/ascii.h"
#include "engine/util/embedded.h"

namespace hnefatafl::engine {

const std::vector<Position>& built_in_book(Variant variant) {
  static const auto books = for_each_variant([](Variant each) {
    std::vector<Position> openings;
    for (std::string_view rest = trim(file_for(each, embedded_books())); !rest.empty();)
      openings.push_back(parse_fen(take_until(rest, "\n"), each));
    return openings;
  });
  return books[variant];
}

Position after_random_plies(Position position, std::size_t plies, Rng rng) {
  for (; plies > 0; --plies) {
    MoveList moves = legal_moves(position);
    std::optional<Position> next;
    // Lazy Fisher-Yates shuffle: each move is drawn at most once.
    for (std::span untried(moves); !next && !untried.empty(); untried = untried.subspan(1)) {
      std::swap(untried.front(), untried[rng.below(untried.size())]);
      if (const Position after = play(position, untried.front()); !outcome_of(after)) next = after;
    }
    if (!next) break;
    position = *next;
  }
  return position;
}

}  // namespace hnefatafl::engine
