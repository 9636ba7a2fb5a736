#include "cli/support/epd_file.h"

#include <fmt/core.h>

#include <stdexcept>

#include "events/formats/line_reader.h"

namespace hnefatafl::cli {

void read_epd_lines(const std::string& path, const std::function<void(std::string_view, std::size_t)>& visit) {
  std::optional<events::LineReader> lines;
  try {
    for (lines.emplace(path); auto line = lines->next();) {
      if (!line->starts_with('#')) visit(*line, lines->number());
    }
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("{}: {}{}", path, lines ? fmt::format("line {}: ", lines->number()) : "", error.what()));
  }
}

}  // namespace hnefatafl::cli
