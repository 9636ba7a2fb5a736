#include "engine/book/book.h"

#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "cli/support/variant_flag.h"
#include "engine/book/book_maker.h"
#include "engine/rules/epd.h"
#include "engine/rules/fen.h"
#include "events/projections/game_filter.h"

namespace hnefatafl::cli {
namespace {

struct BookOptions {
  engine::BookPlan plan;
  bool shows_ids = false;
};

/// Prints a line for each opening: those of a new book, or of the built-in one if the plan asks for none.
void book(const BookOptions& options) {
  const engine::BookPlan& plan = options.plan;
  const auto print = [&options](const engine::Position& opening) {
    write_out(options.shows_ids
                  ? fmt::format("{} id \"{}\";\n", to_epd(opening), events::name_in_filter(opening_of(opening)))
                  : to_fen(opening) + "\n");
    flush_out();
  };
  if (plan.openings > 0) return make_book(plan, print);
  for (const engine::Position& opening : engine::built_in_book(plan.variant)) print(opening);
}

void declare(const Command& command, BookOptions& options) {
  engine::BookPlan& plan = options.plan;
  command.toggle("--ids", "Print each as EPD, with its id", options.shows_ids);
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
