#include "cli/book.h"

#include "cli/output.h"
#include "engine/book/book.h"
#include "engine/rules/fen.h"

namespace hnefatafl::cli {

void book(const engine::BookPlan& plan) {
  const auto print = [](const engine::Position& opening) {
    write_out(to_fen(opening) + "\n");
    flush_out();
  };
  if (plan.openings > 0) return make_book(plan, print);
  for (const engine::Position& opening : engine::built_in_book()) print(opening);
}

}  // namespace hnefatafl::cli
