#include "cli/source/game_selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "cli/source/server.h"
#include "cli/source/stored_games.h"
#include "events/formats/timestamp.h"

namespace hnefatafl::cli {
namespace {

events::Instant read_typed_time(const FlagValue& given, events::DayPart bare_date) {
  if (const auto time = parse_typed_time(given.text, bare_date)) return *time;
  given.refuse_as_not(events::kTypedTimeForms);
}

}  // namespace

void GameSelection::check() const {
  if (!player && (opponent || filter.result || filter.side))
    throw UsageError("--opponent, --result and --side are a player's, so they need --player");
  if (filter.earliest_start() > filter.latest_start()) throw UsageError("--since is later than --until");
}

events::GameFilter GameSelection::filter_for(const events::LogReader& reader) const {
  const auto find = [&reader](const std::string& name) {
    if (const auto found = reader.state().accounts.find(name)) return *found;
    reader.fail(fmt::format("there is no player named {}", engine::quote(name)));
  };
  events::GameFilter whole = filter;
  if (player) whole.player = find(*player);
  if (opponent) whole.opponent = find(*opponent);
  return whole;
}

http::Pairs GameSelection::query() const {
  http::Pairs query;
  query.emplace_back("variant", filter.variant ? name_of(*filter.variant) : "any");
  if (player) query.emplace_back("player", *player);
  if (opponent) query.emplace_back("opponent", *opponent);
  if (filter.result)
    query.emplace_back("result", events::kGameResultNames.at(static_cast<std::size_t>(*filter.result)));
  if (filter.side) query.emplace_back("side", name_of(*filter.side));
  if (filter.tournament) query.emplace_back("tournamentId", std::to_string(number_of(*filter.tournament)));
  if (filter.status) query.emplace_back("status", name_of(*filter.status));
  if (filter.reason) query.emplace_back("endReason", name_of(*filter.reason));
  if (filter.opening) query.emplace_back("opening", events::name_in_filter(*filter.opening));
  if (filter.since) query.emplace_back("since", events::iso_8601(*filter.since));
  if (filter.until) query.emplace_back("until", events::iso_8601(*filter.until));
  if (filter.before) query.emplace_back("before", std::to_string(number_of(*filter.before)));
  return query;
}

void add_game_filters(const Command& command, GameSelection& selection, const std::string& usual_limit,
                      events::OutcomeFilters by_outcome) {
  const auto add = [&](const std::string& name, const std::string& value, const std::string& about,
                       const std::function<void(const FlagValue&)>& read) {
    const auto filter_by = [&selection, read](const FlagValue& given) {
      ++selection.flags_given;
      read(given);
    };
    command.flag(name, value, about, filter_by).under("Filters");
  };
  const auto listed = [](std::span<const std::string_view> names) { return fmt::format("{}", fmt::join(names, ", ")); };
  events::GameFilter& filter = selection.filter;
  add("--player", "NAME", "A player of either side",
      [&](const FlagValue& given) { selection.player = given.filled(); });
  add("--opponent", "NAME", "With --player: the other one",
      [&](const FlagValue& given) { selection.opponent = given.filled(); });
  add("--side", "attackers|defenders", "With --player: the side that they had",
      [&](const FlagValue& given) { filter.side = given.choice<engine::Side>(engine::kSideNames); });
  add("--tournament", "ID", "A tournament's games",
      [&](const FlagValue& given) { filter.tournament = events::TournamentId{given.count()}; });
  if (by_outcome == events::OutcomeFilters::offered) {
    add("--result", "R", "With --player: " + listed(events::kGameResultNames),
        [&](const FlagValue& given) { filter.result = given.choice<events::GameResult>(events::kGameResultNames); });
    add("--status", "S", listed(engine::kStatusNames),
        [&](const FlagValue& given) { filter.status = given.choice<engine::Status>(engine::kStatusNames); });
    add("--end-reason", "R", listed(engine::kEndReasonNames),
        [&](const FlagValue& given) { filter.reason = given.choice<engine::EndReason>(engine::kEndReasonNames); });
  }
  add("--variant", "V", listed(engine::kVariantNames),
      [&](const FlagValue& given) { filter.variant = given.choice<engine::Variant>(engine::kVariantNames); });
  add("--opening", "ID", "Begun from this opening, or none for the usual start", [&](const FlagValue& given) {
    filter.opening = events::parse_opening_filter(given.text);
    if (!filter.opening) given.refuse_as_not(events::kOpeningFilterForms);
  });
  add("--since", "TIME", "Begun at this date or time or later; in UTC unless it has an offset",
      [&](const FlagValue& given) { filter.since = read_typed_time(given, events::DayPart::first); });
  add("--until", "TIME", "Begun at this time or earlier; a date takes in that whole day",
      [&](const FlagValue& given) { filter.until = read_typed_time(given, events::DayPart::last); });
  add("--before", "N", "Only games with a lower id",
      [&](const FlagValue& given) { filter.before = events::GameId{given.count()}; });
  add("--limit", "N", fmt::format("Only the newest N (default {})", usual_limit), [&](const FlagValue& given) {
    selection.limit = given.number<std::size_t>(1, std::numeric_limits<std::uint32_t>::max());
  });
}

void SelectedGames::keep_newest(const GameSelection& selection) {
  std::ranges::sort(ids);
  has_older = selection.is_past_limit(ids.size());
  if (has_older) ids.erase(ids.begin(), ids.end() - static_cast<std::ptrdiff_t>(*selection.limit));
}

std::unique_ptr<SelectedGames> select_games(const std::string& source, const GameSelection& selection) {
  selection.check();
  return is_url(source) ? select_games_of_server(source, selection) : select_stored_games(source, selection);
}

}  // namespace hnefatafl::cli
