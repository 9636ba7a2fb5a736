#pragma once

#include <string>

namespace hnefatafl::events {

/// RapidJSON's output stream concept, which fixes these names.
struct StringSink {
  using Ch = char;

  std::string& output;

  void Put(char c) { output.push_back(c); }  // NOLINT(readability-identifier-naming)
  void Flush() {}                            // NOLINT(readability-identifier-naming)
};

}  // namespace hnefatafl::events
