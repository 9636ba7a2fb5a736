#include "events/formats/export_file.h"

#include "engine/util/ascii.h"
#include "events/formats/event_json.h"
#include "events/support/bad_record.h"

namespace hnefatafl::events {
namespace {

constexpr std::string_view kFormatName = "hnefatafl-log";

/// What a pipe holds.
constexpr std::size_t kExportPieceBytes = 65536;

rapidjson::Document parse_line(std::string_view line) {
  try {
    return parse_json(line);
  } catch (const JsonError& error) {
    if (line == "{") throw BadRecord("an export has each object on one line, as jq -c writes it");
    throw BadRecord("the line is cut off or damaged: it {}", error.what());
  }
}

}  // namespace

ExportWriter::ExportWriter(const LogHeader& header, Sink sink) : sink_(std::move(sink)), json_(2 * kExportPieceBytes) {
  json_.object([&] {
    json_.field("format", kFormatName);
    json_.field("version", kFormatVersion);
    json_.field("logId", header.log_id);
    if (header.game) json_.field("gameId", number_of(*header.game));
    json_.field("events", header.events);
  });
  json_.end_line();
}

void ExportWriter::add(const Recorded& recorded, const Accounts& accounts, const std::optional<MoveOrder>& order) {
  write_event(json_, recorded, accounts, order);
  json_.end_line();
  if (json_.size() >= kExportPieceBytes) flush();
}

void ExportWriter::flush() {
  sink_(json_.lines());
  json_.clear();
}

void export_log(LogReader& reader, ExportWriter::Sink sink) {
  ExportWriter writer(reader.header(), std::move(sink));
  const LogState& log = reader.state();
  try {
    reader.read([&](const Recorded& recorded) { writer.add(recorded, log.accounts, log.move_order(recorded.event)); });
  } catch (const SourceError&) {
    writer.flush();
    throw;
  }
  writer.flush();
}

ExportReader::ExportReader(std::string name, LineReader lines) : LogReader(std::move(name)), lines_(std::move(lines)) {
  locate_faults([this] { read_header(); });
}

void ExportReader::read_header() {
  const rapidjson::Document line = parse_line(lines_.next().value_or(""));
  const JsonFields fields(line);
  if (!fields.has("format") || !engine::equal_ignoring_case(engine::trim(fields.text("format")), kFormatName)) {
    throw BadRecord(R"(an export begins with a line that has "format":"{}")", kFormatName);
  }
  if (const auto version = fields.count("version", 1); version > kFormatVersion) {
    throw BadRecord("the export has format version {}, and this program reads up to {}; use a newer hnefatafl", version,
                    kFormatVersion);
  }
  LogHeader header{std::string(engine::trim(fields.text("logId"))), fields.seq("events")};
  if (fields.has("gameId")) header.game = GameId{fields.count("gameId", 1)};
  begin(std::move(header));
}

void ExportReader::produce(const EventVisitor& admit) {
  while (const auto text = lines_.next()) {
    const rapidjson::Document line = parse_line(*text);
    admit(read_event(JsonFields(line), validator()));
  }
}

std::string ExportReader::place() const { return fmt::format("line {}", lines_.number()); }

}  // namespace hnefatafl::events
