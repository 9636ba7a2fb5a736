#include "events/archive/index_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "events/formats/bytes.h"
#include "events/journal/batch.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

constexpr std::string_view kIndexTables = R"(
CREATE TABLE head(version TEXT, log_id TEXT, seq INTEGER, snapshot_checksum INTEGER, fingerprints_checksum INTEGER);
CREATE TABLE snapshot(part INTEGER PRIMARY KEY, bytes BLOB);
CREATE TABLE fingerprints(part INTEGER PRIMARY KEY, bytes BLOB);
CREATE TABLE players(id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE settled(id INTEGER PRIMARY KEY, tournament INTEGER, attackers INTEGER, defenders INTEGER, status INTEGER,
  reason INTEGER, plies INTEGER, rated INTEGER, first_side INTEGER, started INTEGER, lasted INTEGER, opening TEXT,
  seqs BLOB, checksum INTEGER, voided INTEGER, variant INTEGER, opening_id TEXT);
CREATE INDEX any_voided ON settled(id) WHERE voided;
CREATE TABLE late_events(game INTEGER, seq INTEGER, PRIMARY KEY (game, seq)) WITHOUT ROWID;
CREATE TABLE ratings(player INTEGER, variant INTEGER, number INTEGER, game INTEGER, elo INTEGER, change INTEGER,
  time INTEGER, checksum INTEGER, is_return INTEGER, wins INTEGER, losses INTEGER, draws INTEGER, seq INTEGER,
  lateness INTEGER, PRIMARY KEY (player, variant, number)) WITHOUT ROWID;
)";

constexpr std::string_view kGamesView = R"(
CREATE VIEW games AS SELECT s.id AS id, a.name AS attackers, d.name AS defenders,
  {} AS result,
  {} AS ending,
  plies, rated AND NOT voided AS rated,
  strftime('%Y-%m-%dT%H:%M:%fZ', started / 1000.0, 'unixepoch') AS started,
  strftime('%Y-%m-%dT%H:%M:%fZ', (started + lasted) / 1000.0, 'unixepoch') AS ended,
  opening, nullif(tournament, 0) AS tournament, voided,
  {} AS variant,
  nullif(opening_id, '') AS opening_id
FROM settled s JOIN players a ON a.id = s.attackers JOIN players d ON d.id = s.defenders;
)";

/// A snapshot is stored in parts, since SQLite refuses a value of a gigabyte.
constexpr std::size_t kSnapshotPartBytes = std::size_t{1} << 18;

/// The index of openings is partitioned by id, or a checkpoint would write a page for each opening of the book.
constexpr std::uint64_t kGamesInAPartition = 16'384;

/// So many of a player's ratings are quicker to scan than to bisect.
constexpr std::uint32_t kMostRatingsScanned = 32;

/// Each shape of `GameList` has an SQL index, whose number has a bit for each of these that is not 0.
constexpr std::array<std::string_view, 3> kListColumns{"tournament", "attackers", "defenders"};
constexpr unsigned kListShapes = 1U << kListColumns.size();

/// Makes a text for each column of a shape, from its name and its place counted from 1.
std::string for_columns_of(unsigned shape, std::string_view pattern) {
  std::string text;
  for (std::size_t place = 0; place < kListColumns.size(); ++place) {
    if ((shape >> place & 1U) != 0) text += fmt::format(fmt::runtime(pattern), kListColumns.at(place), place + 1);
  }
  return text;
}

/// A game outside a tournament is left out of the indexes that begin with one.
std::string_view rows_of(unsigned shape) { return (shape & 1U) != 0 ? "tournament > 0" : "1"; }

std::string sql_for_name(std::string_view column, Names names) {
  std::string sql = fmt::format("CASE {}", column);
  for (std::size_t value = 0; value < names.size(); ++value)
    sql += fmt::format(" WHEN {} THEN '{}'", value, names[value]);
  return sql + " END";
}

std::string index_schema() {
  std::string sql(kIndexTables);
  sql += fmt::format("CREATE INDEX by_opening ON settled(id / {}, opening_id);\n", kGamesInAPartition);
  for (unsigned shape = 0; shape < kListShapes; ++shape) {
    sql += fmt::format("CREATE INDEX list_{} ON settled({}status, reason, voided, variant) WHERE {};\n", shape,
                       for_columns_of(shape, "{0}, "), rows_of(shape));
  }
  return sql + fmt::format(kGamesView, sql_for_name("status", engine::kStatusNames),
                           sql_for_name("reason", engine::kEndReasonNames),
                           sql_for_name("variant", engine::kVariantNames));
}

/// Names are compared by their Unicode tables, and some folds keep the result.
const std::string& index_version() {
  static const std::string version = fmt::format("{}, format {}, schema {:x}, Unicode {}", kIndexVersion,
                                                 kFormatVersion, checksum(0, index_schema()), unicode_version());
  return version;
}

std::int64_t millis_of(Instant time) { return time.time_since_epoch().count(); }

std::string text_of(Opening opening) { return opening ? name_of(*opening) : ""; }

std::int64_t checksum_of_values(std::string bytes, auto... numbers) {
  ByteWriter writer(bytes);
  (writer.put(static_cast<std::uint64_t>(numbers)), ...);
  return checksum(0, bytes);
}

std::int64_t checksum_of(const SettledGame& game) {
  const GameSummary& row = game.summary;
  return checksum_of_values(game.start_fen + text_of(row.opening) + game.seqs, row.game, row.tournament,
                            row.players.attackers, row.players.defenders, row.outcome->status, row.outcome->reason,
                            row.moves, row.rated, game.first, millis_of(row.started), millis_of(row.ended), row.voided,
                            row.variant);
}

std::int64_t checksum_of(const RatingRow& row) {
  return checksum_of_values({}, row.player, row.variant, row.number, row.point.game, row.point.elo, row.point.change,
                            millis_of(row.point.time), row.point.is_return, row.point.wins, row.point.losses,
                            row.point.draws, row.point.moment.seq, millis_of(row.point.moment.time));
}

/// Unsigned, since damaged numbers may overflow.
Instant time_in(const Statement& row, int column, int column_of_span) {
  return Instant{Millis{
      static_cast<Millis::rep>(row.integer<std::uint64_t>(column) + row.integer<std::uint64_t>(column_of_span))}};
}

/// Of a whole row of `settled`.
GameSummary summary_in(const Statement& row) {
  return {.game = row.integer<GameId>(0),
          .players = {row.integer<PlayerId>(2), row.integer<PlayerId>(3)},
          .tournament = row.integer<TournamentId>(1),
          .moves = row.integer<std::uint32_t>(6),
          .outcome = engine::Outcome{row.integer<engine::Status>(4), row.integer<engine::EndReason>(5)},
          .rated = row.integer<bool>(7),
          .voided = row.integer<bool>(14),
          .variant = row.integer<engine::Variant>(15),
          .opening = engine::parse_opening_id(row.bytes(16)),
          .started = Instant{Millis{row.integer(9)}},
          .ended = time_in(row, 9, 10)};
}

IndexFault bad_rating_of(PlayerId player) {
  return IndexFault::damaged(fmt::format("a rating of player {} is missing or fails its checksum", number_of(player)));
}

/// Of a whole row of `ratings`, which should be that one of the games.
RatingPoint point_in(const Statement& row, RatedGames games, std::uint32_t number) {
  const RatingPoint point{.game = row.integer<GameId>(3),
                          .elo = row.integer<int>(4),
                          .change = row.integer<int>(5),
                          .time = Instant{Millis{row.integer(6)}},
                          .is_return = row.integer<bool>(8),
                          .wins = row.integer<int>(9),
                          .losses = row.integer<int>(10),
                          .draws = row.integer<int>(11),
                          .moment = {row.integer<Seq>(12), time_in(row, 6, 13)}};
  if (checksum_of({games.player, games.variant, number, point}) != row.integer(7)) throw bad_rating_of(games.player);
  return point;
}

class SettledGames final : public FinishedGames {
 public:
  explicit SettledGames(Database& index) : index_(index) {}

  void read_list(const GameList& list, IdRange range, const GameFilter& filter,
                 const std::function<bool(GameId)>& take) const override {
    static const auto queries = [] {
      std::array<std::string, kListShapes> sql;
      // The test of ?10 spares a filter that does not ask about the start from reading the table.
      for (unsigned shape = 0; shape < kListShapes; ++shape) {
        sql.at(shape) = fmt::format(
            "SELECT id FROM settled INDEXED BY list_{} WHERE {}status = ?4 AND reason = ?5 AND voided = ?6 "
            "AND variant = ?7 AND id >= ?8 AND id < ?9 AND {} "
            "AND (NOT ?10 OR started BETWEEN ?11 AND ?12 AND (NOT ?13 OR opening_id = ?14)) ORDER BY id DESC",
            shape, for_columns_of(shape, "{} = ?{} AND "), rows_of(shape));
      }
      return sql;
    }();
    const auto bit = [](auto id, unsigned place) { return number_of(id) != 0 ? 1U << place : 0; };
    const std::string& sql = queries.at(bit(list.tournament, 0) | bit(list.attackers, 1) | bit(list.defenders, 2));
    const std::string opening = text_of(filter.opening.value_or(Opening()));
    Statement& row = index_.query(sql, list.tournament, list.attackers, list.defenders, list.status, list.reason,
                                  list.voided, list.variant, range.from, range.before, filter.asks_about_start(),
                                  millis_of(filter.earliest_start()), millis_of(filter.latest_start()),
                                  filter.opening.has_value(), opening);
    while (row.step() && take(row.integer<GameId>(0))) continue;
  }

  void read_opening(Opening opening, IdRange range,
                    const std::function<bool(const GameSummary&)>& take) const override {
    static const std::string sql = fmt::format(
        "SELECT * FROM settled INDEXED BY by_opening WHERE id / {} = ? AND opening_id = ? AND id >= ? AND id < ? "
        "ORDER BY id DESC",
        kGamesInAPartition);
    const std::string text = text_of(opening);
    const auto last =
        std::min(range.before - 1, static_cast<std::uint64_t>(index_.integer("SELECT max(id) FROM settled")));
    for (std::uint64_t partition = last / kGamesInAPartition + 1; partition-- > range.from / kGamesInAPartition;) {
      for (Statement& row = index_.query(sql, partition, text, range.from, range.before); row.step();) {
        if (!take(summary_in(row))) return;
      }
    }
  }

  bool has_voided() const override {
    return index_.integer("SELECT EXISTS (SELECT id FROM settled INDEXED BY any_voided WHERE voided)") != 0;
  }

 private:
  Database& index_;
};

std::string read_parts(Database& index, std::string_view table) {
  std::string bytes;
  for (Statement& part = index.query(fmt::format("SELECT bytes FROM {} ORDER BY part", table)); part.step();)
    bytes += part.bytes(0);
  Statement& head = index.query(fmt::format("SELECT seq, {}_checksum FROM head", table));
  if (!head.step() || checksum(head.integer<Seq>(0), bytes) != head.integer(1))
    throw IndexFault::damaged("its snapshot fails its checksum");
  return bytes;
}

/// Gives their checksum.
std::int64_t write_parts(Database& index, std::string_view table, Seq seq, std::string_view bytes) {
  index.execute(fmt::format("DELETE FROM {}", table));
  const std::string sql = fmt::format("INSERT INTO {}(bytes) VALUES (?)", table);
  for (std::size_t done = 0; done < bytes.size(); done += kSnapshotPartBytes)
    index.query(sql, Blob{bytes.substr(done, kSnapshotPartBytes)}).step();
  return checksum(seq, bytes);
}

}  // namespace

void query_index(ReadConnection& index, const std::function<void(Database&, const IndexHead&)>& steps) {
  try {
    index.query([&steps](Database& database) {
      if (database.integer("SELECT count(*) FROM sqlite_master") == 0) throw IndexFault::missing();
      Statement& row = database.query("SELECT version, log_id, seq FROM head");
      if (!row.step() || row.bytes(0) != index_version()) throw IndexFault::of_another("version");
      steps(database, {std::string(row.bytes(1)), row.integer<Seq>(2)});
    });
  } catch (const SqliteError& error) {
    if (error.is_damage()) throw IndexFault::damaged(error.what());
    if (std::error_code unreachable; !exists(index.file(), unreachable)) throw IndexFault::missing();
    throw;
  }
}

Snapshot read_snapshot(Database& index, Fingerprints fingerprints) {
  const std::string bytes = read_parts(index, "snapshot");
  if (bytes.empty()) throw IndexFault::damaged("its snapshot is missing");
  Snapshot snapshot = unpack_snapshot(bytes);
  if (fingerprints == Fingerprints::read) snapshot.fingerprints = read_parts(index, "fingerprints");
  return snapshot;
}

SettledGame read_settled_game(Database& index, GameId game) {
  Statement& row = index.query("SELECT * FROM settled WHERE id = ?", game);
  if (!row.step()) throw IndexFault::damaged(fmt::format("it lacks game {}", number_of(game)));
  SettledGame found{.summary = summary_in(row),
                    .first = row.integer<engine::Side>(8),
                    .start_fen = std::string(row.bytes(11)),
                    .seqs = std::string(row.bytes(12))};
  if (checksum_of(found) != row.integer(13))
    throw IndexFault::damaged(fmt::format("game {} fails its checksum", number_of(game)));
  return found;
}

std::vector<Seq> read_late_events(Database& index, GameId game) {
  std::vector<Seq> seqs;
  for (Statement& row = index.query("SELECT seq FROM late_events WHERE game = ? ORDER BY seq", game); row.step();)
    seqs.push_back(row.integer<Seq>(0));
  return seqs;
}

std::vector<GameSummary> select_settled_games(Database& index, const GameFilter& filter) {
  std::vector<GameSummary> games;
  for (const GameId id : newest_finished(filter, SettledGames(index))) {
    GameSummary& game = games.emplace_back(read_settled_game(index, id).summary);
    if (!filter.passes(game)) throw IndexFault::damaged(fmt::format("game {} is in a wrong list", number_of(id)));
    if (std::ranges::binary_search(filter.voided, id)) game.voided = true;
  }
  return games;
}

std::vector<RatingPoint> read_ratings(Database& index, RatedGames games) {
  Statement& row =
      index.query("SELECT * FROM ratings WHERE player = ? AND variant = ? AND number <= ? ORDER BY number DESC",
                  games.player, games.variant, games.up_to);
  std::vector<RatingPoint> points;
  for (; !games.empty(); --games.up_to) {
    if (!row.step()) throw bad_rating_of(games.player);
    points.push_back(point_in(row, games, games.up_to));
  }
  return points;
}

std::optional<RatingPoint> read_last_rating_by(Database& index, RatedGames games, Moment moment) {
  while (games.up_to - games.after > kMostRatingsScanned) {
    const std::uint32_t middle = std::midpoint(games.after, games.up_to);
    const RatingPoint point = read_ratings(index, {games.player, games.variant, middle - 1, middle}).at(0);
    (point.moment.is_by(moment) ? games.after : games.up_to) = middle - 1;
  }
  Statement& row = index.query(
      "SELECT * FROM ratings WHERE player = ? AND variant = ? AND number > ? AND number <= ? AND seq <= ? "
      "AND time + lateness <= ? ORDER BY number DESC",
      games.player, games.variant, games.after, games.up_to, moment.seq, millis_of(moment.time));
  return row.step() ? std::optional(point_in(row, games, row.integer<std::uint32_t>(2))) : std::nullopt;
}

std::vector<std::string> read_player_names(Database& index) {
  std::vector<std::string> names;
  for (Statement& row = index.query("SELECT id, name FROM players ORDER BY id"); row.step();) {
    names.emplace_back(row.bytes(1));
    if (row.integer<std::size_t>(0) != names.size())
      throw IndexFault::damaged(fmt::format("it lacks player {}", names.size()));
  }
  return names;
}

std::size_t check_index_integrity(Database& index) {
  if (Statement& row = index.query("PRAGMA integrity_check(1)"); row.step() && row.bytes(0) != "ok")
    throw IndexFault::damaged(printable(row.bytes(0)));
  std::int64_t rows = 0;
  for (const char* table : {"players", "settled", "late_events", "ratings", "settled WHERE voided"})
    rows += index.integer(fmt::format("SELECT count(*) FROM {}", table));
  return static_cast<std::size_t>(rows);
}

void create_index_tables(Database& index) { index.execute(index_schema()); }

void write_index_rows(Database& index, const IndexRows& rows) {
  for (const NameRow& row : rows.names)
    index.query("INSERT OR REPLACE INTO players VALUES (?, ?)", row.player, row.name).step();
  for (const SettledGame& game : rows.games) {
    const GameSummary& row = game.summary;
    index
        .query("INSERT INTO settled VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row.game,
               row.tournament, row.players.attackers, row.players.defenders, row.outcome->status, row.outcome->reason,
               row.moves, row.rated, game.first, millis_of(row.started), (row.ended - row.started).count(),
               game.start_fen, Blob{game.seqs}, checksum_of(game), row.voided, row.variant, text_of(row.opening))
        .step();
  }
  for (const GameId id : rows.voided) {
    SettledGame game = read_settled_game(index, id);
    game.summary.voided = true;
    index.query("UPDATE settled SET voided = 1, checksum = ? WHERE id = ?", checksum_of(game), id).step();
  }
  for (const LateEvent& late : rows.late_events)
    index.query("INSERT INTO late_events VALUES (?, ?)", late.game, late.seq).step();
  for (const RatingRow& row : rows.ratings) {
    index
        .query("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row.player, row.variant,
               row.number, row.point.game, row.point.elo, row.point.change, millis_of(row.point.time), checksum_of(row),
               row.point.is_return, row.point.wins, row.point.losses, row.point.draws, row.point.moment.seq,
               (row.point.moment.time - row.point.time).count())
        .step();
  }
}

std::size_t write_snapshot(Database& index, const std::string& log_id, Snapshot snapshot) {
  const std::string fingerprints = std::exchange(snapshot.fingerprints, {});
  const std::string bytes = packed(snapshot);
  const Seq seq = snapshot.seq();
  const std::int64_t of_snapshot = write_parts(index, "snapshot", seq, bytes);
  const std::int64_t of_fingerprints = write_parts(index, "fingerprints", seq, fingerprints);
  index.execute("DELETE FROM head");
  index.query("INSERT INTO head VALUES (?, ?, ?, ?, ?)", index_version(), log_id, seq, of_snapshot, of_fingerprints)
      .step();
  return bytes.size() + fingerprints.size();
}

}  // namespace hnefatafl::events
