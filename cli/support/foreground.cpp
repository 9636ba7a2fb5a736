#include "cli/support/foreground.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/resource.h>

#include <cassert>
#include <csignal>
#include <cstdio>

#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

constexpr std::chrono::seconds kProgressPeriodInAFile{10};
constexpr std::array kStopSignals{SIGINT, SIGTERM, SIGHUP};

std::atomic<actors::Latch*> raised_by_signal = nullptr;

void on_stop_signal(int /*number*/) {
  if (actors::Latch* latch = raised_by_signal) latch->raise();
}

std::atomic<bool> is_interrupted = false;

void handle_once(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  sigaction(number, &action, nullptr);
}

void on_first_interrupt(int number) {
  handle_once(number, on_stop_signal);
  is_interrupted = true;
  constexpr std::string_view kNotice = "Finishing any games under way. Ctrl-C again stops at once.\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kNotice.data(), kNotice.size());
}

void write_error(const std::string& text) { std::fputs(text.c_str(), stderr); }

/// A carriage return cannot overwrite a line that has wrapped.
std::string cut_to_terminal(const std::string& line) {
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return line;
  return std::string(events::first_columns(line, size.ws_col - 1U));
}

}  // namespace

void raise_descriptor_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  // Linux doubles the table of descriptors on demand, and in a process with threads waits some 10 ms each time.
  const auto high = static_cast<int>(std::min<rlim_t>(limit.rlim_max, 65'536) - 1);
  const events::Descriptor grows_table(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, high));
}

Foreground::Foreground() : is_terminal_(isatty(STDERR_FILENO) != 0) {
  assert(raised_by_signal.load() == nullptr);
  raised_by_signal = &ending_;
  for (const int number : kStopSignals) {
    // Under nohup, a hang-up is meant to be ignored.
    if (number != SIGHUP || std::signal(number, SIG_IGN) != SIG_IGN) handle_once(number, on_stop_signal);
  }
}

Foreground::~Foreground() {
  raised_by_signal = nullptr;
  clear_progress();
}

void Foreground::tell(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  clear_progress();
  write_error(line + "\n");
}

void Foreground::show_progress(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (is_terminal_) {
    write_error("\r" + cut_to_terminal(line) + "\x1B[K");
    shows_progress_ = true;
  } else if (now - last_progress_ >= kProgressPeriodInAFile) {
    write_error(line + "\n");
    last_progress_ = now;
  }
}

void Foreground::end(const std::string& fault) {
  const std::scoped_lock lock(mutex_);
  if (!ending_.is_raised()) fault_ = fault;
  ending_.raise();
}

void Foreground::wind_down_on_first_interrupt() const {
  if (!is_winding_down()) handle_once(SIGINT, on_first_interrupt);
}

bool Foreground::is_winding_down() const { return is_interrupted || ending_.is_raised(); }

void Foreground::throw_fault() const {
  const std::scoped_lock lock(mutex_);
  if (!fault_.empty()) throw std::runtime_error(fault_);
}

actors::RunCallbacks Foreground::callbacks() {
  return {[this](const std::string& line) { tell(line); }, [this](const std::string& fault) { end(fault); }};
}

void Foreground::clear_progress() {
  if (std::exchange(shows_progress_, false)) write_error("\r\x1B[K");
}

}  // namespace hnefatafl::cli
