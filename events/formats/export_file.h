#pragma once

// The export: JSON Lines, with a header and then one event a line.

#include <string>

#include "events/formats/line_reader.h"
#include "events/formats/log_reader.h"

namespace hnefatafl::events {

inline constexpr std::string_view kExportFormatName = "hnefatafl-log";

class ExportReader final : public LogReader {
 public:
  ExportReader(std::string name, LineReader lines);

 private:
  void read_header();
  void produce(const EventVisitor& admit) override;
  std::string place() const override;

  LineReader lines_;
  bool is_indented_ = false;  ///< Its first line is at fault, though the second has been read to say how.
};

}  // namespace hnefatafl::events
