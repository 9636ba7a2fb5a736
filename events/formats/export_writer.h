#pragma once

#include <functional>
#include <future>
#include <memory>
#include <vector>

#include "events/formats/json_writer.h"
#include "events/formats/log_reader.h"

namespace hnefatafl::events {

/// Writes an export. Double buffering: one piece is formatted on another thread while the next is collected.
class ExportWriter {
 public:
  /// It is called on the caller's thread.
  using Sink = std::function<void(std::string_view)>;

  /// Every player has the name that `latest` gives, if that has renamed any. It must then know all of them.
  ExportWriter(const LogHeader& header, Sink sink, Accounts latest = {});

  /// The arguments are those of `write_event`.
  void add(const Recorded& recorded, const Accounts& accounts, const std::optional<MoveOrder>& order);
  void flush();

 private:
  struct Piece {
    std::vector<PlayerRegistered> new_players;
    std::vector<std::pair<Recorded, std::optional<MoveOrder>>> events;
    std::size_t weight = 0;
    JsonWriter json{kUsualJsonSize};
  };

  void swap_pieces();
  void format(Piece& piece);

  Sink sink_;
  const Accounts latest_;
  std::size_t players_seen_ = 0;
  std::unique_ptr<Piece> collected_ = std::make_unique<Piece>();

  // These are the other thread's until `formatting_` is ready.
  Accounts accounts_;
  std::unique_ptr<Piece> formatted_ = std::make_unique<Piece>();
  std::future<void> formatting_;
};

/// The export of one game, whose events these are.
std::string export_of_game(const std::string& log_id, std::span<const Recorded> events, const Accounts& accounts);

/// Exports all that the reader gives. If it meets a fault, the events before that are handed on first.
void export_log(LogReader& reader, ExportWriter::Sink sink, Accounts latest = {});

}  // namespace hnefatafl::events
