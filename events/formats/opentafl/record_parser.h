#pragma once

// The syntax of an OpenTafl record. What its moves mean is for the reader.

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "events/formats/line_reader.h"

namespace hnefatafl::events {

struct ParsedRecord {
  static constexpr std::size_t kLargestSize = std::size_t{1} << 20;

  struct Tag {
    std::string value;
    std::size_t line = 0;
  };

  struct Ply {
    std::string text;
    std::size_t line = 0;
    std::string comment{};
  };

  std::map<std::string, Tag, std::less<>> tags;  ///< By name in lower case.
  std::vector<Ply> plies;                        ///< The main line, without variations.
};

/// Throws a `BadRecord` about the line that `lines` has reached.
ParsedRecord parse_record(LineReader& lines);

}  // namespace hnefatafl::events
