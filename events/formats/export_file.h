#pragma once

// The export: JSON Lines, with a header and then one event a line.

#include <functional>
#include <string>

#include "events/formats/json_writer.h"
#include "events/formats/line_reader.h"
#include "events/formats/log_reader.h"

namespace hnefatafl::events {

/// Writes an export, and hands it on in large pieces.
class ExportWriter {
 public:
  using Sink = std::function<void(std::string_view)>;

  ExportWriter(const LogHeader& header, Sink sink);

  /// The arguments are those of `write_event`.
  void add(const Recorded& recorded, const Accounts& accounts, const std::optional<MoveOrder>& order);
  void flush();

 private:
  Sink sink_;
  JsonWriter json_;
};

/// Exports all that the reader gives. If it meets a fault, the events before that are handed on first.
void export_log(LogReader& reader, ExportWriter::Sink sink);

class ExportReader final : public LogReader {
 public:
  ExportReader(std::string name, LineReader lines);

 private:
  void read_header();
  void produce(const EventVisitor& admit) override;
  std::string place() const override;

  LineReader lines_;
};

}  // namespace hnefatafl::events
