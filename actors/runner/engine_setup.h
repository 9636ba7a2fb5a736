// How an engine is run, and how it fails, whatever its protocol.

#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "actors/runner/assignment.h"

namespace hnefatafl::actors {

/// An engine has ended, has flooded its output or has not answered in time. The message is safe on a terminal, and has
/// its last output.
class EngineFailure : public std::runtime_error {
 public:
  EngineFailure(std::string cause, std::vector<std::string> output, bool is_silence = false);

  /// Such as "exited with status 3 before it sent bestmove".
  const std::string& cause() const { return cause_; }
  const std::vector<std::string>& output() const { return output_; }

  /// Whether it was alive and well, as far as is known, and only ran out of time.
  bool is_silence() const { return is_silence_; }

 private:
  std::string cause_;
  std::vector<std::string> output_;
  bool is_silence_;
};

/// Of the same option given twice, the later one counts.
std::vector<EngineOption> without_overridden(const std::vector<EngineOption>& options);

/// Why an engine cannot play a variant. It goes on from the engine's name.
std::string lack_of(engine::Variant variant, Protocol protocol);

struct EngineSetup {
  std::string command;
  std::vector<EngineOption> options{};
  engine::Millis patience{30'000};  ///< For each answer, beyond any time that it is given to think.
  std::string folder{};             ///< Where it runs, if not here.
  Protocol protocol = Protocol::uci;
  bool dials_localhost = false;  ///< A Bologna bot that ignores the address that it is given.
};

}  // namespace hnefatafl::actors
