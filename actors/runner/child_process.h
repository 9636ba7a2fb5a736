#pragma once

#include <sys/types.h>

#include <chrono>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "actors/runner/latch.h"
#include "actors/runner/stopwatch.h"
#include "engine/uci/line_buffer.h"
#include "events/support/descriptor.h"

namespace hnefatafl::actors {

/// A shell command with line-based I/O. Its whole process group is killed when this object is destroyed or this process
/// dies. Its calls block, so they are not for a scheduler's thread.
class ChildProcess {
 public:
  using Clock = std::chrono::steady_clock;

  /// More than this on stdout and stderr together, since the last `write`, counts as flooding.
  static constexpr std::size_t kMostOutput = std::size_t{16} << 20;

  /// Nothing is waited for once `interrupt` is raised. It runs in `folder`, unless that is empty.
  explicit ChildProcess(const std::string& command, const Latch* interrupt = nullptr, const std::string& folder = "");
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Non-blocking: what the pipe cannot take yet is written during `read_line`.
  void write(std::string_view text);

  /// The next line of its standard output. There is none once the stopwatch has reached the limit, or the output has
  /// ended or floods. The output ends when the child exits.
  std::optional<std::string> read_line(Stopwatch& stopwatch, Clock::duration limit);

  /// Reads its output, of any amount, only to keep the last lines. Another thread may meanwhile ask about its exit.
  void drain_until(const Latch& stop);

  bool has_exited() const;

  /// Says whether it has exited by then.
  bool wait_for_exit(Clock::duration limit) const;

  /// Whether the shell could run the command at all. Requires `finish`.
  bool was_found() const;

  bool output_has_ended() const { return output_.source.get() < 0; }
  bool is_flooding() const { return output_.bytes_read + errors_.bytes_read > kMostOutput; }

  /// Kills what is left of it, and says how it ended, such as "exited with status 3".
  std::string finish();

  /// Its latest lines of stdout and stderr, each truncated.
  std::vector<std::string> last_lines() const { return {last_lines_.begin(), last_lines_.end()}; }

 private:
  struct Stream {
    events::Descriptor source;
    engine::uci::LineBuffer lines;
    std::size_t bytes_read = 0;

    void read_some();
    void close();
  };

  void write_some();
  void remember(const std::string& line);
  void remember_some(Stream& stream);

  const Latch* interrupt_;
  events::Pipe input_ = events::Pipe::open();  ///< With its read end kept open here, no write can raise SIGPIPE.
  std::string unwritten_;
  Stream output_;
  Stream errors_;
  std::deque<std::string> last_lines_;
  events::Descriptor lifeline_;
  pid_t guard_ = 0;
  pid_t child_ = 0;
  std::optional<int> status_;  ///< None if it had to be killed.
  Clock::time_point next_exit_poll_;
};

}  // namespace hnefatafl::actors
