#include "cli/support/foreground.h"

#include <fcntl.h>
#include <sys/resource.h>

#include <cassert>
#include <csignal>

namespace hnefatafl::cli {
namespace {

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

Foreground::Foreground() {
  assert(raised_by_signal.load() == nullptr);
  raised_by_signal = &ending_;
  for (const int number : kStopSignals) {
    // Under nohup, a hang-up is meant to be ignored.
    if (number != SIGHUP || std::signal(number, SIG_IGN) != SIG_IGN) handle_once(number, on_stop_signal);
  }
}

Foreground::~Foreground() { raised_by_signal = nullptr; }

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

}  // namespace hnefatafl::cli
