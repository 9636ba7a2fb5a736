#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "actors/runner/coordinator.h"
#include "actors/runner/latch.h"
#include "cli/support/progress_line.h"

namespace hnefatafl::cli {

/// Raises RLIMIT_NOFILE to its hard limit. Each client or child holds descriptors, and the usual soft limit is 1,024.
/// Call it before any thread is started.
void raise_descriptor_limit();

/// A long-running command's messages on standard error, and its shutdown. Thread-safe. Only one may exist at a time.
class Foreground {
 public:
  /// SIGINT, SIGTERM and SIGHUP then end the command. The same signal again ends the process at once.
  Foreground();
  ~Foreground();
  Foreground(const Foreground&) = delete;
  Foreground& operator=(const Foreground&) = delete;

  void tell(const std::string& line) { progress_.tell(line); }
  void show_progress(const std::string& line) { progress_.show(line); }

  /// Asks the command to stop, with an empty `fault` if all went well. Only the first call or signal counts.
  void end(const std::string& fault);

  /// Raised by `end` or a signal.
  const actors::Latch& ending() const { return ending_; }

  /// From now on, the first SIGINT only asks the command to finish its games, and says so.
  void wind_down_on_first_interrupt() const;

  /// Whether the command should begin nothing new.
  bool is_winding_down() const;

  /// Throws the fault that it was ended with, if any.
  void throw_fault() const;

  actors::RunCallbacks callbacks();

 private:
  actors::Latch ending_;
  ProgressLine progress_;
  mutable std::mutex mutex_;
  std::string fault_;
};

}  // namespace hnefatafl::cli
