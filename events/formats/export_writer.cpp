#include "events/formats/export_writer.h"

#include <algorithm>

#include "events/formats/event_json.h"
#include "events/formats/export_file.h"

namespace hnefatafl::events {
namespace {

/// An event of a game weighs 1. Others can be far longer, such as a tournament with its openings.
constexpr std::size_t kWeightOfPiece = 8192;
constexpr std::size_t kWeightOfOtherEvent = 128;

void write_header(JsonWriter& json, const LogHeader& header) {
  json.object([&] {
    json.field("format", kExportFormatName);
    json.field("version", kFormatVersion);
    json.field("logId", header.log_id);
    if (header.game) json.field("gameId", number_of(*header.game));
    if (header.tournament) json.field("tournamentId", number_of(*header.tournament));
    if (header.is_selection) json.field("selection", true);
    json.field("events", header.events);
  });
  json.end_line();
}

}  // namespace

ExportWriter::ExportWriter(const LogHeader& header, Sink sink, Accounts latest)
    : sink_(std::move(sink)), latest_(std::move(latest)) {
  write_header(formatted_->json, header);
}

void ExportWriter::add(const Recorded& recorded, const Accounts& accounts, const std::optional<MoveOrder>& order) {
  Piece& piece = *collected_;
  while (players_seen_ < accounts.players.size()) piece.new_players.push_back(accounts.players[players_seen_++]);
  piece.events.emplace_back(recorded, order);
  piece.weight += game_of(recorded.event) ? 1 : kWeightOfOtherEvent;
  if (piece.weight >= kWeightOfPiece) swap_pieces();
}

void ExportWriter::flush() {
  swap_pieces();
  swap_pieces();
}

void ExportWriter::swap_pieces() {
  if (formatting_.valid()) formatting_.get();
  std::swap(collected_, formatted_);
  if (!formatted_->events.empty()) formatting_ = std::async(std::launch::async, [this] { format(*formatted_); });
  sink_(collected_->json.lines());
  collected_->json.clear();
}

void ExportWriter::format(Piece& piece) {
  // Only names are looked up, so the rest of the fold is left out.
  std::ranges::move(std::exchange(piece.new_players, {}), std::back_inserter(accounts_.players));
  const Accounts& names = latest_.by_former_key.empty() ? accounts_ : latest_;
  for (auto& [recorded, order] : piece.events) {
    use_latest_names(recorded, latest_);
    write_event(piece.json, recorded, names, order);
    piece.json.end_line();
    if (const auto* renamed = std::get_if<PlayerRenamed>(&recorded.event))
      accounts_.players.at(number_of(renamed->player) - 1).name = renamed->name;
  }
  piece.events.clear();
  piece.weight = 0;
}

std::string export_of_game(const std::string& log_id, std::span<const Recorded> events, const Accounts& accounts) {
  JsonWriter json(kUsualJsonSize);
  write_header(json, {log_id, events.size(), game_of(events.front().event)});
  Game game;
  for (const Recorded& recorded : events) {
    write_event(json, recorded, accounts, game.move_order());
    json.end_line();
    evolve(game, recorded);
  }
  return std::string(json.lines());
}

void export_log(LogReader& reader, ExportWriter::Sink sink, Accounts latest) {
  ExportWriter writer(reader.header(), std::move(sink), std::move(latest));
  const LogState& log = reader.state();
  try {
    reader.read([&](const Recorded& recorded) { writer.add(recorded, log.accounts, log.move_order(recorded.event)); });
  } catch (const SourceError&) {
    writer.flush();
    throw;
  }
  writer.flush();
}

}  // namespace hnefatafl::events
