#include "events/audit/log_validator.h"

#include <algorithm>

#include "engine/util/ascii.h"
#include "events/log/event_store.h"
#include "events/support/bad_record.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

using engine::Side;

/// Far above what a server accepts, since an OpenTafl record names its players freely.
constexpr std::size_t kLongestStoredName = 1024;

void check_span(Millis span) {
  if (span > EventStore::kLongestElapsed) throw BadRecord("{} ms is longer than a log can hold", span.count());
}

}  // namespace

void LogValidator::admit(const Recorded& recorded, const EventVisitor& visit) {
  try {
    check(recorded);
  } catch (const BadRecord& fault) {
    throw does_not_follow(recorded, fault.what());
  }
  visit(recorded);
  fold(recorded);
}

PlayerId LogValidator::player_named(std::string_view name) {
  if (const auto player = accounts_.find(name)) return *player;
  if (!only_game_) throw BadRecord("no player named {} has registered", engine::quote(name));
  return add_guest(std::string(name));
}

PlayerId LogValidator::add_guest(std::string name) {
  if (name.size() > kLongestStoredName) throw BadRecord("a name is longer than {} bytes", kLongestStoredName);
  const PlayerId player{static_cast<std::uint32_t>(accounts_.players.size() + 1)};
  evolve(accounts_, {0, {}, PlayerRegistered{player, std::move(name)}});
  return player;
}

const Game* LogValidator::game_in_play(const Event& event) const {
  const auto found = unsettled_.find(game_of(event).value_or(GameId{}));
  return found == unsettled_.end() || found->second.is_over() ? nullptr : &found->second;
}

void LogValidator::check(const Recorded& recorded) const {
  if (only_game_ ? recorded.seq <= last_seq_ : recorded.seq != last_seq_ + 1) {
    throw BadRecord("event {}{} should come here", last_seq_ + 1, only_game_ ? " or later" : "");
  }
  if (only_game_ && game_of(recorded.event) != only_game_) {
    throw BadRecord("this log is of game {} alone", number_of(*only_game_));
  }
  if (recorded.time < Instant{} || recorded.time > EventStore::kLatestTime) {
    throw BadRecord("its time is not between the years 1970 and 2527");
  }
  std::visit([this](const auto& typed) { check(typed); }, recorded.event);
}

void LogValidator::check(const PlayerRegistered& registered) const {
  if (number_of(registered.player) != accounts_.players.size() + 1) {
    throw BadRecord("the next playerId is {}", accounts_.players.size() + 1);
  }
  if (registered.name.size() > kLongestStoredName || name_key(registered.name).empty()) {
    throw BadRecord("the name is blank or longer than {} bytes", kLongestStoredName);
  }
  if (accounts_.find(registered.name)) throw BadRecord("the name {} is taken", engine::quote(registered.name));
  std::optional<int> level_of_name;
  for (int level = 1; level <= kHouseLevels; ++level) {
    if (name_key(registered.name) == name_key(house_name(level))) level_of_name = level;
  }
  if (registered.house_level != level_of_name) throw BadRecord("houseLevel N and the name House-N go together");
}

void LogValidator::check(const GameStarted& started) const {
  if (only_game_ && !catalog_.games.empty()) throw BadRecord("the game has started already");
  if (!only_game_ && number_of(started.game) != catalog_.games.size() + 1) {
    throw BadRecord("the next gameId is {}", catalog_.games.size() + 1);
  }
  for (const Side side : engine::kSides) check_known(started.seats[side].player);
  if (!only_game_ && started.seats.attackers.player == started.seats.defenders.player) {
    throw BadRecord("one player has both sides");
  }
  check_span(started.terms.clock.time);
  check_span(started.terms.clock.increment.value_or(Millis{}));
  if (tournament_of(started.origin) && !only_game_) check_pairing(started);
}

void LogValidator::check(const MovePlayed& played) const {
  const engine::Position& position = active_game(played.game).position();
  const auto [from, to] = played.move;
  if (!position.pieces[position.side_to_move].contains(from)) {
    throw BadRecord("the {} have no piece on {}", name_of(position.side_to_move), from.name());
  }
  if (position.occupied().contains(to)) throw BadRecord("{} is occupied", to.name());
  for (const engine::Square victim : played.captures.squares(played.move)) {
    if (!position.pieces[opponent_of(position.side_to_move)].contains(victim)) {
      throw BadRecord("there is no enemy to capture on {}", victim.name());
    }
  }
  check_span(played.elapsed);
}

void LogValidator::check(const MoveNoted& noted) const {
  if (just_moved_ != noted.game) throw BadRecord("a note belongs straight after its move");
}

void LogValidator::check(const GameEnded& ended) const {
  active_game(ended.game);
  if (ended.outcome.status == engine::Status::active) throw BadRecord("a game cannot end as active");
}

void LogValidator::check(const GameRated& rated) const {
  const GameSummary& game = started_game(rated.game);
  const auto unsettled = unsettled_.find(rated.game);
  if (unsettled == unsettled_.end() || !unsettled->second.awaits_rating()) {
    throw BadRecord("the game is still active, is not a rated one, or has been rated");
  }
  for (const Side side : engine::kSides) {
    if (rated.ratings[side].player != game.players[side]) throw BadRecord("another player had the {}", name_of(side));
  }
  if (rated.result != game.status()) throw BadRecord("the game ended as {}", name_of(game.status()));
}

void LogValidator::check(const MoveRefused& refused) const {
  const GameSummary& game = started_game(refused.game);
  if (refused.player != game.players[refused.side]) throw BadRecord("another player had the {}", name_of(refused.side));
  if (refused.ply != game.moves) throw BadRecord("the game is at ply {}", game.moves);
}

void LogValidator::check_known(PlayerId player) const {
  if (player == PlayerId{} || number_of(player) > accounts_.players.size()) {
    throw BadRecord("player {} has not registered", number_of(player));
  }
}

const GameSummary& LogValidator::started_game(GameId id) const {
  const GameSummary* game = catalog_.find(id);
  if (game == nullptr) throw BadRecord("the game has not started");
  return *game;
}

const Game& LogValidator::active_game(GameId id) const {
  if (started_game(id).outcome) throw BadRecord("the game is over");
  return unsettled_.at(id);
}

void LogValidator::fold(const Recorded& recorded) {
  const std::optional<GameId> id = game_of(recorded.event);
  last_seq_ = recorded.seq;
  just_moved_ = std::holds_alternative<MovePlayed>(recorded.event) ? id : std::nullopt;
  evolve(accounts_, recorded);
  evolve(catalog_, recorded);
  if (!only_game_ && !just_moved_) evolve(tournaments_, recorded);
  if (!id || std::holds_alternative<MoveRefused>(recorded.event)) return;
  Game& game = unsettled_[*id];
  evolve(game, recorded);
  if (game.is_over() && !game.awaits_rating()) unsettled_.erase(*id);
}

}  // namespace hnefatafl::events
