#include "cli/source/source.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "cli/source/server.h"
#include "cli/support/output.h"
#include "events/formats/bologna/game_log_reader.h"
#include "events/formats/export_file.h"
#include "events/formats/opentafl/record_reader.h"
#include "events/journal/journal.h"
#include "events/journal/journal_reader.h"
#include "events/support/bad_record.h"

namespace hnefatafl::cli {
namespace {

using events::BadRecord;
using events::GameId;
using Reader = std::unique_ptr<events::LogReader>;

constexpr std::string_view kSqliteMark = "SQLite format 3";

Reader open_text(const std::string& path, const std::string& name, events::LineReader lines,
                 std::optional<GameId> game) {
  std::optional<std::string_view> first;
  try {
    first = lines.next();
  } catch (const BadRecord& fault) {
    throw BadRecord("line {}: {}", lines.number(), fault.what());
  }
  if (!first) throw BadRecord("it is empty");
  lines.put_back();
  if (first->front() == '{') return std::make_unique<events::ExportReader>(name, std::move(lines));
  if (*first == "[" || first->starts_with("[{")) throw BadRecord("it is a JSON list; jq -c '.[]' makes it JSON Lines");
  const GameId id = std::max(game.value_or(GameId{}), GameId{1});
  if (first->front() == '[') return std::make_unique<events::RecordReader>(name, std::move(lines), id);
  if (events::bologna::GameLogReader::begins_with(*first))
    return std::make_unique<events::bologna::GameLogReader>(name, std::move(lines), id, path);
  throw BadRecord(
      "line {}: an export begins with {{ and an OpenTafl record with [, and this is neither, nor a Bologna referee's "
      "gameLog.txt",
      lines.number());
}

Reader open_file(const std::string& path, const std::string& name, std::optional<GameId> game) {
  events::LineReader lines(path);
  if (lines.starts_with("\x1F\x8B")) throw BadRecord("it is compressed; pipe it through zcat, with - as the source");
  if (lines.starts_with(kSqliteMark)) throw BadRecord("a journal cannot be piped; give its path");
  return open_text(path, name, std::move(lines), game);
}

}  // namespace

Reader open_source(const std::string& source, std::optional<GameId> game) {
  if (is_url(source)) return open_server(source, game);
  if (const auto journal = journal_of(source)) return std::make_unique<events::JournalReader>(*journal);
  std::error_code ignored;
  const std::string name = source == "-" ? "standard input" : source;
  try {
    return open_file(source, name, game);
  } catch (const BadRecord& fault) {
    const bool lacks_scheme = source.find(':') != std::string::npos && !std::filesystem::exists(source, ignored);
    throw std::runtime_error(
        fmt::format("{}: {}{}", name, fault.what(), lacks_scheme ? " (a URL begins with http://)" : ""));
  }
}

std::optional<std::filesystem::path> journal_of(const std::string& source) {
  std::error_code ignored;
  if (is_url(source) || source == "-") return std::nullopt;
  if (std::filesystem::is_directory(source, ignored)) return events::find_journal(source);
  if (!std::filesystem::is_regular_file(source, ignored)) return std::nullopt;
  std::string start(kSqliteMark.size(), ' ');
  std::ifstream(source).read(start.data(), std::ssize(start));
  return start == kSqliteMark ? std::optional(source) : std::nullopt;
}

void Contents::add(const events::Recorded& recorded) {
  ++events;
  if (std::holds_alternative<events::GameStarted>(recorded.event)) ++games;
  if (std::holds_alternative<events::MovePlayed>(recorded.event)) ++moves;
}

std::string Contents::text() const {
  return fmt::format("{}, {}, {}", counted(events, "event"), counted(games, "game"), counted(moves, "move"));
}

}  // namespace hnefatafl::cli
