#include "actors/runner/child_process.h"

#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <thread>

#include "engine/util/ascii.h"
#include "events/game/game_report.h"

namespace hnefatafl::actors {
namespace {

using events::Pipe;

/// A watchdog shell leads the child's process group, and kills the group when the pipe from this process closes.
constexpr std::string_view kGuard = "read -r line; kill -s KILL 0";

/// A child's own children can hold its output open after it has died, so its exit is polled for. That is also the
/// stopwatch's beat.
constexpr std::chrono::milliseconds kExitPoll = kBeatPeriod;

/// A process closes its files a moment before it can be waited for.
constexpr std::chrono::milliseconds kTimeToExit{200};
constexpr std::chrono::microseconds kExitWaitStep{250};

constexpr int kShellCannotRun = 126;
constexpr int kShellCannotFind = 127;

/// A shell reports the death of its program by a signal as this status plus the signal.
constexpr int kShellSignalBase = 128;

/// Has the shell give way to a simple command, so that its signals and the end of its output are seen as they are.
std::string without_shell_in_between(const std::string& command) {
  constexpr std::array<std::string_view, 5> kShellWords{"exec", "eval", "command", ".", "!"};
  if (command.find_first_of(";&|(){}`$~\n") != std::string::npos) return command;
  std::string_view rest = command;
  const bool sets_variable = engine::take_word(rest).find('=') != std::string_view::npos;
  for (rest = command; !rest.empty();) {
    if (engine::find_name(kShellWords, engine::take_word(rest))) return command;
  }
  return (sets_variable ? "exec env " : "exec ") + command;
}

std::string describe_signal(int number) { return fmt::format("signal {} ({})", number, strsignal(number)); }

/// `streams` become stdin, stdout and stderr, and -1 closes one. A `group` of 0 starts a new process group.
pid_t spawn_shell(std::string command, std::array<int, 3> streams, pid_t group, const std::string& folder = "") {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int target = 0; const int source : streams) {
    source < 0 ? posix_spawn_file_actions_addclose(&actions, target)
               : posix_spawn_file_actions_adddup2(&actions, source, target);
    ++target;
  }
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setpgroup(&attributes, group);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);

  std::string shell = "sh";
  std::string flag = "-c";
  const std::array<char*, 4> arguments{shell.data(), flag.data(), command.data(), nullptr};
  pid_t pid = 0;
  const int error = posix_spawn(&pid, "/bin/sh", &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(),
                            "cannot start /bin/sh" + (folder.empty() ? "" : " in " + folder));
  return pid;
}

int reap(pid_t pid) {
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

}  // namespace

ChildProcess::ChildProcess(const std::string& command, const Latch* interrupt, const std::string& folder)
    : interrupt_(interrupt) {
  Pipe lifeline = Pipe::open();
  Pipe output = Pipe::open();
  Pipe errors = Pipe::open();
  for (const auto* ours : {&input_.write_end, &output.read_end, &errors.read_end})
    fcntl(ours->get(), F_SETFL, O_NONBLOCK);
  guard_ = spawn_shell(std::string(kGuard), {lifeline.read_end.get(), -1, -1}, 0);
  child_ = spawn_shell(without_shell_in_between(command),
                       {input_.read_end.get(), output.write_end.get(), errors.write_end.get()}, guard_, folder);
  lifeline_ = std::move(lifeline.write_end);
  output_.source = std::move(output.read_end);
  errors_.source = std::move(errors.read_end);
}

ChildProcess::~ChildProcess() { finish(); }

void ChildProcess::write(std::string_view text) {
  output_.bytes_read = errors_.bytes_read = 0;
  unwritten_ += text;
  write_some();
}

std::optional<std::string> ChildProcess::read_line(Stopwatch& stopwatch, Clock::duration limit) {
  for (;;) {
    if (auto line = output_.lines.take_line()) {
      remember(*line);
      return line;
    }
    const Clock::time_point now = Clock::now();
    const Clock::duration left = limit - stopwatch.elapsed();
    if (output_has_ended() || left <= Clock::duration{} || is_flooding() ||
        (interrupt_ != nullptr && interrupt_->is_raised()))
      return std::nullopt;
    std::array<pollfd, 4> waits{{{output_.source.get(), POLLIN, 0},
                                 {errors_.source.get(), POLLIN, 0},
                                 {unwritten_.empty() ? -1 : input_.write_end.get(), POLLOUT, 0},
                                 {interrupt_ == nullptr ? -1 : interrupt_->fd(), POLLIN, 0}}};
    const bool is_gone = now >= next_exit_poll_ && has_exited();
    if (!is_gone && now >= next_exit_poll_) next_exit_poll_ = now + kExitPoll;
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(std::min(left, next_exit_poll_ - now));
    poll(waits.data(), waits.size(), is_gone ? 0 : static_cast<int>(wait.count()));
    if (waits[0].revents != 0) {
      output_.read_some();
    } else if (is_gone) {
      output_.close();
    }
    if (waits[1].revents != 0) remember_some(errors_);
    if (waits[2].revents != 0) write_some();
  }
}

void ChildProcess::drain_until(const Latch& stop) {
  for (bool is_last = false; !is_last;) {
    is_last = stop.is_raised();
    std::array<pollfd, 3> waits{
        {{output_.source.get(), POLLIN, 0}, {errors_.source.get(), POLLIN, 0}, {stop.fd(), POLLIN, 0}}};
    poll(waits.data(), waits.size(), -1);
    if (waits[0].revents != 0) remember_some(output_);
    if (waits[1].revents != 0) remember_some(errors_);
  }
}

bool ChildProcess::wait_for_exit(Clock::duration limit) const {
  const Clock::time_point give_up = Clock::now() + limit;
  while (!has_exited() && Clock::now() < give_up) std::this_thread::sleep_for(kExitWaitStep);
  return has_exited();
}

bool ChildProcess::was_found() const {
  const int code = status_ && WIFEXITED(*status_) ? WEXITSTATUS(*status_) : 0;
  return code != kShellCannotRun && code != kShellCannotFind;
}

std::string ChildProcess::finish() {
  if (child_ != 0) {
    const bool is_alive = !wait_for_exit(output_has_ended() ? kTimeToExit : Clock::duration{});
    kill(-guard_, SIGKILL);
    kill(child_, SIGKILL);  // It may have left the group.
    const int status = reap(std::exchange(child_, 0));
    if (!is_alive) status_ = status;
    reap(guard_);
    remember_some(errors_);
  }
  if (!status_) return "closed its output";
  if (!WIFEXITED(*status_)) return "died of " + describe_signal(WTERMSIG(*status_));
  const int code = WEXITSTATUS(*status_);
  const bool may_be_signal = code > kShellSignalBase && code < kShellSignalBase + SIGRTMIN;
  return fmt::format("exited with status {}{}", code,
                     may_be_signal ? ", a shell's sign of " + describe_signal(code - kShellSignalBase) + "," : "");
}

bool ChildProcess::has_exited() const {
  siginfo_t exit{};
  waitid(P_PID, static_cast<id_t>(child_), &exit, WEXITED | WNOHANG | WNOWAIT);
  return child_ == 0 || exit.si_pid != 0;
}

void ChildProcess::Stream::read_some() {
  std::array<char, 1 << 16> bytes;  // As much as a pipe holds.
  const ssize_t size = ::read(source.get(), bytes.data(), bytes.size());
  if (size > 0) {
    bytes_read += static_cast<std::size_t>(size);
    return lines.add({bytes.data(), static_cast<std::size_t>(size)});
  }
  if (size < 0 && (errno == EAGAIN || errno == EINTR)) return;
  close();
}

void ChildProcess::Stream::close() {
  source = {};
  lines.add("\n");
}

void ChildProcess::write_some() {
  const ssize_t size = ::write(input_.write_end.get(), unwritten_.data(), unwritten_.size());
  if (size > 0) unwritten_.erase(0, static_cast<std::size_t>(size));
}

void ChildProcess::remember(const std::string& line) {
  if (last_lines_.size() == events::kMostOutputLines) last_lines_.pop_front();
  last_lines_.push_back(line.substr(0, events::kLongestOutputLine));
}

void ChildProcess::remember_some(Stream& stream) {
  stream.read_some();
  while (const auto line = stream.lines.take_line()) remember(*line);
}

}  // namespace hnefatafl::actors
