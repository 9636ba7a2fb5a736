#include "tests/support/process.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <stdexcept>
#include <string_view>

#include "tests/support/eventually.h"
#include "tests/support/json.h"

namespace hnefatafl::test {
namespace {

using events::Descriptor;

std::string read_to_end(const Descriptor& source) {
  std::string text;
  std::array<char, 4096> bytes{};
  for (ssize_t size = 0; (size = ::read(source.get(), bytes.data(), bytes.size())) > 0;) {
    text.append(bytes.data(), static_cast<std::size_t>(size));
  }
  return text;
}

std::string url_in(const std::string& line) {
  constexpr std::string_view kPrefix = "listening on ";
  if (!line.starts_with(kPrefix)) throw std::runtime_error("the server said: " + line);
  return line.substr(kPrefix.size());
}

}  // namespace

std::string program() { return "'" HNEFATAFL_BINARY "'"; }

// Standard error goes to a file, so that it cannot fill a pipe while standard output is being read.
Process::Process(const std::string& command)
    : err_(Descriptor::checked(memfd_create("stderr", MFD_CLOEXEC), "memfd_create")) {
  auto [read_end, write_end] = events::Pipe::open();
  out_ = std::move(read_end);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, write_end.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err_.get(), STDERR_FILENO);
  std::array<std::string, 4> words{"bash", "-c", "PATH=${0%/*}:$PWD/build/tools:$PATH\n" + command, HNEFATAFL_BINARY};
  const std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(), words[3].data(), nullptr};
  const int error = posix_spawnp(&pid_, "bash", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "posix_spawnp");
}

Process::~Process() {
  if (pid_ == 0) return;
  signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

std::string Process::read_line() {
  std::string line;
  for (char c = 0; ::read(out_.get(), &c, 1) == 1 && c != '\n';) line += c;
  return line;
}

double Process::resident_bytes() const {
  const auto status = words_of(read_file(fmt::format("/proc/{}/status", pid_)));
  return std::stod(*(std::ranges::find(status, "VmRSS:") + 1)) * 1024;
}

// Opened anew, so as to leave the writer's place in the file alone.
std::string Process::errors() const { return read_file(fmt::format("/proc/self/fd/{}", err_.get())); }

void Process::signal(int number) const { ::kill(pid_, number); }

Process::Result Process::wait() {
  Result result;
  result.out = read_to_end(out_);
  int status = 0;
  rusage usage{};
  wait4(std::exchange(pid_, 0), &status, 0, &usage);
  result.peak_bytes = static_cast<std::size_t>(usage.ru_maxrss) * 1024;
  result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  result.err = errors();
  return result;
}

ServerProcess::ServerProcess(const std::string& options, const std::string& setup)
    : Process(fmt::format("{}\nexec hnefatafl serve {} {}", setup, options.starts_with("--port") ? "" : "--port 0",
                          options)),
      url(url_in(read_line())),
      port(static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)))) {}

std::string wait_for_notice(const Process& process, std::string_view text) {
  std::string errors;
  eventually([&] {
    errors = process.errors();
    return errors.find('\n', errors.find(text)) != std::string::npos;
  });
  const std::size_t start = errors.find(text) + text.size();
  return errors.substr(start, errors.find('\n', start) - start);
}

}  // namespace hnefatafl::test
