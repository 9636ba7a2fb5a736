#include "events/formats/tournament_excerpt.h"

#include <fmt/core.h>

#include <algorithm>

namespace hnefatafl::events {

TournamentExcerpt::TournamentExcerpt(LogReader& whole, TournamentId tournament)
    : LogReader(fmt::format("tournament {}", number_of(tournament))) {
  if (whole.header().is_selection)
    whole.fail("it holds games without their tournaments; add another filter, such as --variant, to pick among them");
  LogHeader header{.log_id = whole.header().log_id, .tournament = tournament};
  std::vector<GameId> games;
  whole.read([&](const Recorded& recorded) {
    if (!may_be_in_log_of(tournament, recorded.event)) return;
    const auto game = game_of(recorded.event);
    if (std::holds_alternative<GameStarted>(recorded.event)) games.push_back(*game);
    if (game && !std::ranges::binary_search(games, *game)) return;
    events_.add(recorded);
    ++header.events;
  });
  if (whole.state().tournaments.find(tournament) == nullptr)
    whole.fail(fmt::format("there is no tournament {}", number_of(tournament)));
  begin(std::move(header));
}

}  // namespace hnefatafl::events
