#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>

#include "events/support/descriptor.h"

namespace hnefatafl::test {

/// The built program, quoted for a shell.
std::string program();

/// A bash command, with the built `hnefatafl` and build/tools/ on its PATH. It is killed if the test ends first.
class Process {
 public:
  struct Result {
    int status = 0;  ///< 128 plus the signal, if one ended it.
    std::string out;
    std::string err;
    std::size_t peak_bytes = 0;
  };

  explicit Process(const std::string& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// The next line of standard output.
  std::string read_line();
  pid_t pid() const { return pid_; }
  double resident_bytes() const;
  /// What it has written to standard error so far.
  std::string errors() const;
  void signal(int number) const;
  Result wait();

 private:
  pid_t pid_ = 0;
  events::Descriptor out_;
  events::Descriptor err_;
};

/// `hnefatafl serve` on a free port unless the options begin with one, once it has said that it is ready.
struct ServerProcess : Process {
  explicit ServerProcess(const std::string& options = "", const std::string& setup = "");

  std::string url;
  std::uint16_t port;
};

/// Waits for a line of standard error that has `text`, and gives what follows on it.
std::string wait_for_notice(const Process& process, std::string_view text);

}  // namespace hnefatafl::test
