#pragma once

// The little of SQLite that the journal and the index use.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace hnefatafl::events {

class SqliteError : public std::runtime_error {
 public:
  explicit SqliteError(sqlite3* connection);

  /// Whether the fault is in what the file holds, and not in reaching it.
  bool is_damage() const { return is_damage_; }

 private:
  bool is_damage_;
};

struct Blob {
  std::string_view bytes;
};

class Statement {
 public:
  Statement(sqlite3* connection, std::string_view sql);

  /// Starts it afresh with these parameters. Text and blobs must outlive the steps.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return *this;
  }

  /// Runs to the next row. At the end it gives false.
  bool step();
  void reset();

  /// For a number, an id or an enum.
  template <class Type = std::int64_t>
  Type integer(int column) const {
    return static_cast<Type>(column_integer(column));
  }

  /// Lasts until the next step.
  std::string_view bytes(int column) const;

 private:
  template <class Type>
  requires std::is_integral_v<Type> || std::is_enum_v<Type>
  void bind(int index, Type number) { bind_integer(index, static_cast<std::int64_t>(number)); }

  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);
  void bind_integer(int index, std::int64_t number);
  std::int64_t column_integer(int column) const;
  void check(int code) const;

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

/// One connection, for one thread at a time.
class Database {
 public:
  /// The last two take no locks and make no side files, so they need a file that nobody is writing.
  enum class Mode {
    create,
    write,
    read,
    read_at_rest,      ///< It ignores any write-ahead log.
    read_after_crash,  ///< It indexes the write-ahead log in its own memory.
  };

  Database(const std::filesystem::path& file, Mode mode);

  /// A private one. What outgrows its cache goes to a temporary file that has no name, and so is never left behind.
  static Database temporary() { return {"", Mode::create}; }

  void execute(const std::string& sql);

  /// Starts a statement. Each text is prepared once, so an earlier run of the same one ends.
  template <class... Values>
  Statement& query(std::string_view sql, const Values&... values) {
    return prepared(sql).with(values...);
  }

  /// The first column of the first row, or 0.
  std::int64_t integer(std::string_view sql);

  /// Commits what `steps` does, or none of it if that throws.
  void transact(const std::function<void()>& steps);

 private:
  Statement& prepared(std::string_view sql);
  void reset_statements();

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<std::string, Statement, std::less<>> statements_;
  bool is_writer_;
};

/// SQLite's write-ahead log, which is there while a database is being written and after a crash, and the index of that.
inline std::filesystem::path wal_of(std::filesystem::path database) { return database += "-wal"; }
inline std::filesystem::path shm_of(std::filesystem::path database) { return database += "-shm"; }

/// With those two, which would otherwise be applied to the next file of that name.
void remove_database(const std::filesystem::path& file);

}  // namespace hnefatafl::events
