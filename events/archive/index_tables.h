// The tables of a folder's index, which docs/journal.md describes. The index is a cache of what follows from the
// journal.

#pragma once

#include "events/archive/index_rows.h"
#include "events/journal/read_connection.h"
#include "events/log/snapshot.h"
#include "events/projections/game_filter.h"

namespace hnefatafl::events {

/// Raise this when a snapshot's layout changes, or what a fold makes of the same events. Indexes are then rebuilt.
inline constexpr int kIndexVersion = 6;

/// The index cannot be used, and is to be rebuilt. The text is a clause, such as "it is missing".
class IndexFault : public std::runtime_error {
 public:
  static IndexFault missing() { return {"it is missing", false}; }
  static IndexFault behind() { return {"it is far behind", false}; }
  static IndexFault of_another(const std::string& what) { return {"it is from another " + what, false}; }
  static IndexFault unreadable(const std::string& cause) { return {"it cannot be read: " + cause, false}; }
  static IndexFault damaged(const std::string& cause) { return {"it is damaged: " + cause, true}; }

  bool is_damage() const { return is_damage_; }

 private:
  IndexFault(const std::string& clause, bool is_damage) : runtime_error(clause), is_damage_(is_damage) {}

  bool is_damage_;
};

struct IndexHead {
  std::string log_id;
  Seq seq = 0;  ///< It has the snapshot and the rows of the events up to this one.
};

/// Runs `steps` on an index of this version, as `ReadConnection::query` does. Throws `IndexFault`, or an `SqliteError`
/// that is no damage.
void query_index(ReadConnection& index, const std::function<void(Database&, const IndexHead&)>& steps);

enum class Fingerprints { read, leave_out };

// For those steps.
Snapshot read_snapshot(Database& index, Fingerprints fingerprints = Fingerprints::read);
SettledGame read_settled_game(Database& index, GameId game);
std::vector<Seq> read_late_events(Database& index, GameId game);
std::vector<GameSummary> select_settled_games(Database& index, const GameFilter& filter);
std::vector<RatingPoint> read_ratings(Database& index, RatedGames games);
std::optional<RatingPoint> read_last_rating_by(Database& index, RatedGames games, Moment moment);
std::vector<std::string> read_player_names(Database& index);

/// Has SQLite check the file, and the lists against the games. Gives the number of rows, as `IndexRows` counts them.
std::size_t check_index_integrity(Database& index);

// For the writer, in a transaction.
void create_index_tables(Database& index);
void write_index_rows(Database& index, const IndexRows& rows);

/// Gives its size in bytes.
std::size_t write_snapshot(Database& index, const std::string& log_id, Snapshot snapshot);

}  // namespace hnefatafl::events
