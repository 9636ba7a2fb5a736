#pragma once

// The filters of Games as flags, and the games of any source that pass them.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "cli/support/flags.h"
#include "events/formats/log_reader.h"
#include "events/projections/game_filter.h"
#include "http/message.h"

namespace hnefatafl::cli {

struct GameSelection {
  std::optional<std::string> player;
  std::optional<std::string> opponent;
  std::optional<std::size_t> limit;  ///< Only the newest so many.
  events::GameFilter filter;         ///< The rest. Its players and its limit are not used.
  int flags_given = 0;

  bool is_given() const { return flags_given > 0; }

  /// Whether so many games fill the limit, with one to spare that shows there are older ones.
  bool is_past_limit(std::size_t games) const { return limit && games > *limit; }

  /// Throws `UsageError` if the flags do not go together.
  void check() const;

  /// With its players, for a reader that has been read to its end. That fails if it has no such player.
  events::GameFilter filter_for(const events::LogReader& reader) const;

  /// The inputs of a server's Games, but for `limit`.
  http::Pairs query() const;
};

/// `usual_limit` is for the help alone.
void add_game_filters(const Command& command, GameSelection& selection, const std::string& usual_limit = "all",
                      events::OutcomeFilters by_outcome = events::OutcomeFilters::offered);

/// The games that a selection has picked from a source.
class SelectedGames {
 public:
  /// It is given all the events of one game, with any that came after its end.
  using Visitor = std::function<void(std::span<const events::Recorded>)>;

  virtual ~SelectedGames() = default;

  virtual const std::string& log_id() const = 0;

  /// They have the latest names. Of a server or a filtered export, only the names of these games' players are known.
  virtual const events::Accounts& accounts() const = 0;

  /// Their entrants and meetings, but not their conduct. A server or a filtered export gives none.
  virtual const events::Tournaments& tournaments() const = 0;

  /// Visits the games, the oldest first. It can be called once.
  virtual void each(const Visitor& visit) = 0;

  std::size_t size() const { return ids.size(); }

  std::vector<events::GameId> ids;         ///< In order.
  bool has_older = false;                  ///< The limit has left games out.
  std::optional<events::PlayerId> player;  ///< The selection's.

 protected:
  /// Puts the ids in order, and cuts them to the limit.
  void keep_newest(const GameSelection& selection);
};

/// A data folder is read through its index, and a server does the filtering itself. Any other source is read once, into
/// a temporary file. Memory grows by 4 bytes a game. It checks the selection first.
std::unique_ptr<SelectedGames> select_games(const std::string& source, const GameSelection& selection);

}  // namespace hnefatafl::cli
