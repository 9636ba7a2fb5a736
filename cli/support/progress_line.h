#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace hnefatafl::cli {

/// Says on standard error how far long work has come, and is gone when that is done. Thread-safe.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  /// A line that the next replaces on a terminal. Elsewhere, only one every few seconds is written.
  void show(const std::string& line);

  /// Prints a permanent line, which must be safe on a terminal.
  void tell(const std::string& line);

 private:
  void clear();

  bool is_terminal_;
  std::mutex mutex_;
  bool is_shown_ = false;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace hnefatafl::cli
