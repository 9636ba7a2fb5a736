#include "engine/book/book.h"

#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "cli/support/variant_flag.h"
#include "engine/book/book_maker.h"
#include "engine/rules/fen.h"

namespace hnefatafl::cli {
namespace {

/// Prints a FEN a line: those of a new book, or of the built-in one if the plan asks for no openings.
void book(const engine::BookPlan& plan) {
  const auto print = [](const engine::Position& opening) {
    write_out(to_fen(opening) + "\n");
    flush_out();
  };
  if (plan.openings > 0) return make_book(plan, print);
  for (const engine::Position& opening : engine::built_in_book(plan.variant)) print(opening);
}

void declare(const Command& command, engine::BookPlan& plan) {
  command.flag("--make", "N", "Find this many by self-play instead",
               [&](const FlagValue& given) { plan.openings = given.number<std::size_t>(1, 100'000); });
  add_variant_flag(command, plan.variant);
  for (const Flag& flag : add_self_play(command, plan.seed, plan.threads)) flag.needs("--make");
}

}  // namespace

void add_book(const Command& program) {
  program.add("book", "Print the built-in openings, a FEN a line", declare, book);
}

}  // namespace hnefatafl::cli
