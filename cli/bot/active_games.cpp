#include "cli/bot/active_games.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/bot/tournament.h"
#include "events/support/unicode.h"
#include "http/limits.h"

namespace hnefatafl::cli {
namespace {

using events::JsonFields;
using Origin = ActiveGames::Origin;

Origin origin_of(const JsonFields& game) {
  if (game.has("tournamentId")) return Origin::tournament;
  return game.has("challengeId") ? Origin::challenge : Origin::queue;
}

/// From an item of `ended`, or a Game reply.
ActiveGames::Ended ended_from(const JsonFields& game, Origin origin) {
  return {game.count("gameId"), origin,
          game.has("tournamentId") ? std::optional(game.count("tournamentId")) : std::nullopt,
          events::printable(fmt::format("game {}: {} against {}, {} by {}", game.count("gameId"), game.text("yourSide"),
                                        game.text("opponentName"), game.text("status"), game.text("endReason"))),
          static_cast<engine::Status>(game.choice("status", engine::kStatusNames))};
}

}  // namespace

std::size_t ActiveGames::count(Origin origin) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(games_, [origin](const auto& game) { return game.second == origin; }));
}

void ActiveGames::add(const JsonFields& turn) { add(turn.count("gameId"), origin_of(turn)); }

std::optional<ActiveGames::Ended> ActiveGames::end(const JsonFields& ending) {
  games_.erase(ending.count("gameId"));
  if (checked_off_.contains(ending.count("gameId"))) return std::nullopt;
  return ended_from(ending, origin_of(ending));
}

std::vector<ActiveGames::Ended> ActiveGames::check() {
  const std::set<std::uint32_t> active = fetch();
  std::vector<Ended> ended;
  checked_off_.clear();
  for (const auto& [game, origin] : std::map(games_)) {
    if (active.contains(game)) continue;
    games_.erase(game);
    if (origin == Origin::tournament) {
      ended.push_back({game, origin});
      continue;
    }
    checked_off_.insert(game);
    ended.push_back(ended_from(server_.get("Game", {{"gameId", std::to_string(game)}}).fields(), origin));
  }
  return ended;
}

std::set<std::uint32_t> ActiveGames::fetch() const {
  const std::string name = current_name(server_);
  std::set<std::uint32_t> games;
  for (std::size_t asked = 0; games.size() == asked; asked += http::kLargestPage) {
    const JsonText page = server_.get("Games", {{"player", name},
                                                {"status", "active"},
                                                {"variant", "any"},
                                                {"limit", std::to_string(http::kLargestPage)},
                                                {"before", games.empty() ? "" : std::to_string(*games.begin())}});
    for (const JsonFields& game : page.fields().objects("games")) games.insert(game.count("gameId"));
  }
  return games;
}

}  // namespace hnefatafl::cli
