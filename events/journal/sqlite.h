#pragma once

// The little of SQLite that the journal uses.

#include <cstdint>
#include <filesystem>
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

/// One connection, for one thread at a time.
class Database {
 public:
  enum class Mode {
    create,
    write,
    read,
    read_at_rest,  ///< Takes no locks and makes no side files, so it needs a file that nobody is writing.
  };

  Database(const std::filesystem::path& file, Mode mode);

  void execute(const std::string& sql);

  /// Undoes the open transaction, if SQLite has not already.
  void roll_back() noexcept;

 private:
  friend class Statement;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

struct Blob {
  std::string_view bytes;
};

class Statement {
 public:
  Statement(Database& database, const char* sql);

  /// Sets the parameters. Text and blobs must outlive the steps.
  template <class... Values>
  Statement& with(const Values&... values) {
    int index = 0;
    (bind(++index, values), ...);
    return *this;
  }

  /// Runs to the next row. At the end it gives false, and can be run again.
  bool step();

  std::int64_t integer(int column) const;

  /// Lasts until the next step.
  std::string_view bytes(int column) const;

 private:
  void bind(int index, std::int64_t number);
  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);
  void check(int code) const;

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

}  // namespace hnefatafl::events
