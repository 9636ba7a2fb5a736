#include "cli/support/progress_line.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

constexpr std::chrono::seconds kProgressPeriodInAFile{10};

void write_error(const std::string& text) { std::fputs(text.c_str(), stderr); }

/// A carriage return cannot overwrite a line that has wrapped.
std::string cut_to_terminal(const std::string& line) {
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return line;
  return std::string(events::first_columns(line, size.ws_col - 1U));
}

}  // namespace

ProgressLine::ProgressLine() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() { clear(); }

void ProgressLine::show(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (is_terminal_) {
    write_error("\r" + cut_to_terminal(line) + "\x1B[K");
    is_shown_ = true;
  } else if (now - last_ >= kProgressPeriodInAFile) {
    write_error(line + "\n");
    last_ = now;
  }
}

void ProgressLine::tell(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  clear();
  write_error(line + "\n");
}

void ProgressLine::clear() {
  if (std::exchange(is_shown_, false)) write_error("\r\x1B[K");
}

}  // namespace hnefatafl::cli
