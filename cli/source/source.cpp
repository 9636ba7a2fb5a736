#include "cli/source/source.h"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "cli/source/server.h"
#include "cli/support/output.h"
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

Reader open_text(const std::string& name, events::LineReader lines, std::optional<GameId> game) {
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
  if (first->front() == '[')
    return std::make_unique<events::RecordReader>(name, std::move(lines), std::max(game.value_or(GameId{}), GameId{1}));
  throw BadRecord("line {}: an export begins with {{ and an OpenTafl record with [, and this is neither",
                  lines.number());
}

Reader open_file(const std::string& path, const std::string& name, std::optional<GameId> game) {
  std::optional<events::LineReader> lines(path);
  if (lines->starts_with("\x1F\x8B")) throw BadRecord("it is compressed; pipe it through zcat, with - as the source");
  if (!lines->starts_with("SQLite format 3")) return open_text(name, *std::move(lines), game);
  if (path == "-" || !std::filesystem::is_regular_file(path))
    throw BadRecord("a journal cannot be piped; give its path");
  lines.reset();  // Closing the file any later would release SQLite's locks on it.
  return std::make_unique<events::JournalReader>(path);
}

}  // namespace

Reader open_source(const std::string& source, std::optional<GameId> game) {
  if (is_url(source)) return open_server(source, game);
  std::error_code ignored;
  if (source != "-" && std::filesystem::is_directory(source, ignored)) {
    return std::make_unique<events::JournalReader>(events::find_journal(source));
  }
  const std::string name = source == "-" ? "standard input" : source;
  try {
    return open_file(source, name, game);
  } catch (const BadRecord& fault) {
    const bool lacks_scheme = source.find(':') != std::string::npos && !std::filesystem::exists(source, ignored);
    throw std::runtime_error(
        fmt::format("{}: {}{}", name, fault.what(), lacks_scheme ? " (a URL begins with http://)" : ""));
  }
}

std::vector<events::Recorded> read_game(events::LogReader& reader, GameId game) {
  std::vector<events::Recorded> found;
  reader.read([&](const events::Recorded& recorded) {
    if (game_of(recorded.event) == game) found.push_back(recorded);
  });
  if (!found.empty()) return found;
  const auto only = reader.header().game;
  reader.fail(fmt::format("there is no game {}; {}", number_of(game),
                          only ? fmt::format("it holds game {} alone", number_of(*only))
                               : fmt::format("the number of games is {}", reader.state().catalog.games.size())));
}

std::string contents_of(const events::LogReader& reader) {
  const auto& games = reader.state().catalog.games;
  std::size_t moves = 0;
  for (const events::GameSummary& game : games) moves += game.moves;
  return fmt::format("{}, {}, {}", counted(reader.header().events, "event"), counted(games.size(), "game"),
                     counted(moves, "move"));
}

}  // namespace hnefatafl::cli
