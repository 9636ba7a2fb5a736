#include "events/formats/export_file.h"

#include "engine/util/ascii.h"
#include "events/formats/event_json.h"
#include "events/support/bad_record.h"

namespace hnefatafl::events {
namespace {

rapidjson::Document parse_line(std::string_view line) {
  try {
    return parse_json(line);
  } catch (const JsonError& error) {
    if (line == "{") throw BadRecord("an export has each object on one line, as jq -c writes it");
    throw BadRecord("the line is cut off or damaged: it {}", error.what());
  }
}

BadRecord saved_reply() {
  return BadRecord(
      "it is a saved Replay or Game reply, which lacks the game's events; save Replay?gameId=N&format=jsonl instead, "
      "or give the server's URL with --game N");
}

}  // namespace

ExportReader::ExportReader(std::string name, LineReader lines) : LogReader(std::move(name)), lines_(std::move(lines)) {
  locate_faults([this] { read_header(); });
}

void ExportReader::read_header() {
  const std::string first(lines_.next().value_or(""));
  if (first == "{") {
    is_indented_ = true;
    if (lines_.next().value_or("").starts_with(R"("gameId")")) throw saved_reply();
  }
  const rapidjson::Document line = parse_line(first);
  const JsonFields fields(line);
  if (fields.has("moveHistory")) throw saved_reply();
  if (!fields.has("format") || !engine::equal_ignoring_case(engine::trim(fields.text("format")), kExportFormatName)) {
    throw BadRecord(R"(an export begins with a line that has "format":"{}")", kExportFormatName);
  }
  if (const auto version = fields.count("version", 1); version > kFormatVersion) {
    throw BadRecord("the export has format version {}, and this program reads up to {}; use a newer hnefatafl", version,
                    kFormatVersion);
  }
  LogHeader header{std::string(engine::trim(fields.text("logId"))), fields.seq("events")};
  if (fields.has("gameId")) header.game = GameId{fields.count("gameId", 1)};
  if (fields.has("tournamentId")) header.tournament = TournamentId{fields.count("tournamentId", 1)};
  header.is_selection = fields.has("selection") && fields.boolean("selection");
  begin(std::move(header));
}

void ExportReader::produce(const EventVisitor& admit) {
  while (const auto text = lines_.next()) {
    const rapidjson::Document line = parse_line(*text);
    admit(read_event(JsonFields(line), validator()));
  }
}

std::string ExportReader::place() const { return fmt::format("line {}", is_indented_ ? 1 : lines_.number()); }

}  // namespace hnefatafl::events
