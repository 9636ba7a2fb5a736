// The Openings route: from an opening's id to its position.

#include <fmt/core.h>

#include <algorithm>

#include "engine/book/book.h"
#include "http/json.h"
#include "http/routes/game_filter_inputs.h"
#include "http/routes/table.h"
#include "http/routes/variant_inputs.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

void list_openings(Call& call, std::span<const engine::Position> starts, bool are_in_book) {
  call.reply(json_object([&](JsonWriter& json) {
    json.list("openings", starts, [&](const engine::Position& start) {
      json.object([&] {
        json.field("opening", events::name_in_filter(opening_of(start)));
        json.field("fen", to_fen(start));
        json.field("variant", name_of(start.variant));
        json.field("inBook", are_in_book);
      });
    });
  }));
}

const engine::Position* find_in_books(events::Opening opening) {
  static const auto by_id = [] {
    std::map<events::Opening, const engine::Position*> all;
    for (const engine::Variant variant : engine::kVariants) {
      for (const engine::Position& start : engine::built_in_book(variant)) all.emplace(opening_of(start), &start);
    }
    return all;
  }();
  const auto found = by_id.find(opening);
  return found == by_id.end() ? nullptr : found->second;
}

void find_in_games(Call& call, events::Opening opening) {
  const events::GameFilter filter{.opening = std::make_optional(opening), .limit = 1};
  with_games(call, filter, [opening](Call& listed, const std::vector<events::GameSummary>& games) {
    if (games.empty()) {
      throw ApiError(ErrorCode::not_found, fmt::format("Opening {} is in no book, and no game here began from it.",
                                                       events::name_in_filter(opening)));
    }
    listed.with_game(games.front().game, [](Call& self, const events::Game& game) {
      list_openings(self, {&game.setup.terms.start, 1}, false);
    });
  });
}

void show_openings(Call& call) {
  const engine::Variant variant = chosen_variant(call.inputs());
  const auto opening = chosen_opening(call.inputs());
  if (!opening) {
    const auto [offset, limit] = chosen_page(call.inputs());
    const std::span book(engine::built_in_book(variant));
    const auto rest = book.subspan(std::min(offset, book.size()));
    return list_openings(call, rest.first(std::min(limit, rest.size())), true);
  }
  if (!*opening) return list_openings(call, std::array{engine::start_position(variant)}, false);
  if (const engine::Position* start = find_in_books(*opening)) return list_openings(call, {start, 1}, true);
  find_in_games(call, *opening);
}

}  // namespace

Route openings_route() {
  const engine::Position& example = engine::built_in_book().front();
  const std::string id = events::name_in_filter(opening_of(example));
  const Field opening = object("", "",
                               {text("opening", "Its id, which follows from the position alone.", id),
                                text("fen", "The position.", to_fen(example)), variant_field(),
                                boolean("inBook", "Whether the built-in book has it.", true)})
                            .named("Opening");
  return {.method = Method::get,
          .name = "Openings",
          .access = Access::open,
          .about = "Lists the openings of the built-in book with their ids, or finds the position of one id.",
          .inputs = {text("opening", "Only this one, from either book or from any game here.", id).optional(),
                     variant_input("Whose book to list."), limit_input(100), offset_input()},
          .replies = {response({list("openings", "In the order of the book.", opening)})},
          .refusals = {ErrorCode::not_found},
          .handle = show_openings};
}

}  // namespace hnefatafl::http
