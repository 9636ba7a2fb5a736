#include "events/journal/sqlite.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <system_error>

namespace hnefatafl::events {
namespace {

/// How long to wait for another program's lock.
constexpr int kBusyMillis = 2000;

int primary_code(sqlite3* connection) { return sqlite3_errcode(connection) & 0xFF; }

std::string describe(sqlite3* connection) {
  const int code = primary_code(connection);
  const int system_error = sqlite3_system_errno(connection);
  if ((code != SQLITE_IOERR && code != SQLITE_CANTOPEN) || system_error == 0) return sqlite3_errmsg(connection);
  return fmt::format("{} ({})", sqlite3_errmsg(connection), std::generic_category().message(system_error));
}

std::string uri_of(const std::filesystem::path& file) {
  std::string uri = "file://";
  for (const char c : absolute(file).string()) {
    uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return uri;
}

int flags_for(Database::Mode mode) {
  if (mode == Database::Mode::create) return SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  return mode == Database::Mode::write ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
}

const char* parameters_for(Database::Mode mode) {
  if (mode == Database::Mode::read_at_rest) return "?immutable=1";
  return mode == Database::Mode::read_after_crash ? "?vfs=unix-none" : "";
}

}  // namespace

// A missing table or column is a plain SQLITE_ERROR.
SqliteError::SqliteError(sqlite3* connection)
    : std::runtime_error(describe(connection)),
      is_damage_(primary_code(connection) == SQLITE_CORRUPT || primary_code(connection) == SQLITE_NOTADB ||
                 primary_code(connection) == SQLITE_ERROR || primary_code(connection) == SQLITE_CONSTRAINT) {}

Database::Database(const std::filesystem::path& file, Mode mode)
    : connection_(nullptr, sqlite3_close_v2), is_writer_(flags_for(mode) != SQLITE_OPEN_READONLY) {
  const std::string uri = file.empty() ? "" : uri_of(file) + parameters_for(mode);
  sqlite3* opened = nullptr;
  const int code =
      sqlite3_open_v2(uri.c_str(), &opened, flags_for(mode) | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(opened);
  if (code != SQLITE_OK) throw SqliteError(opened);
  sqlite3_busy_timeout(opened, kBusyMillis);
  // The file may come from a stranger's bug report, and a view or trigger in it could run for ever.
  sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
  if (!is_writer_) sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  if (mode == Mode::read_after_crash) execute("PRAGMA locking_mode = EXCLUSIVE");
}

void Database::execute(const std::string& sql) {
  if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw SqliteError(connection_.get());
  }
}

std::int64_t Database::integer(std::string_view sql) {
  Statement& row = query(sql);
  const std::int64_t number = row.step() ? row.integer(0) : 0;
  row.reset();
  return number;
}

// A statement that was left on a row would keep the transaction open.
void Database::transact(const std::function<void()>& steps) {
  try {
    query(is_writer_ ? "BEGIN IMMEDIATE" : "BEGIN").step();
    steps();
    reset_statements();
    query("COMMIT").step();
  } catch (...) {
    reset_statements();
    // SQLite may have rolled back by itself.
    if (sqlite3_get_autocommit(connection_.get()) == 0)
      sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

Statement& Database::prepared(std::string_view sql) {
  const auto found = statements_.find(sql);
  if (found != statements_.end()) return found->second;
  return statements_.emplace(sql, Statement(connection_.get(), sql)).first->second;
}

void Database::reset_statements() {
  for (auto& [sql, statement] : statements_) statement.reset();
}

Statement::Statement(sqlite3* connection, std::string_view sql) : statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(connection, sql.data(), static_cast<int>(sql.size()), &prepared, nullptr) != SQLITE_OK)
    throw SqliteError(connection);
  statement_.reset(prepared);
}

bool Statement::step() {
  if (sqlite3_step(statement_.get()) == SQLITE_ROW) return true;
  check(sqlite3_reset(statement_.get()));
  return false;
}

void Statement::reset() { sqlite3_reset(statement_.get()); }

std::int64_t Statement::column_integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string_view Statement::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Statement::bind_integer(int index, std::int64_t number) {
  check(sqlite3_bind_int64(statement_.get(), index, number));
}

void Statement::bind(int index, std::string_view text) {
  check(sqlite3_bind_text64(statement_.get(), index, text.data(), text.size(), nullptr, SQLITE_UTF8));
}

void Statement::bind(int index, Blob blob) {
  check(sqlite3_bind_blob64(statement_.get(), index, blob.bytes.data(), blob.bytes.size(), nullptr));
}

void Statement::check(int code) const {
  if (code != SQLITE_OK) throw SqliteError(sqlite3_db_handle(statement_.get()));
}

void remove_database(const std::filesystem::path& file) {
  for (const std::filesystem::path& part : {wal_of(file), shm_of(file), file}) std::filesystem::remove(part);
}

}  // namespace hnefatafl::events
