#include "engine/book/book.h"

#include "engine/ascii.h"
#include "engine/embedded.h"
#include "engine/rules/fen.h"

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

}  // namespace hnefatafl::engine
