#pragma once

// The export: JSON Lines, with a header and then one event a line.

#include <string>

#include "events/formats/line_reader.h"
#include "events/formats/log_reader.h"

namespace hnefatafl::events {

// Each ends with a newline.
std::string export_line(const LogHeader& header);

/// The arguments are those of `write_event`.
std::string export_line(const Recorded& recorded, const Accounts& accounts, const Game* game);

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
