#pragma once

#include <functional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "actors/runner/assignment.h"
#include "actors/runner/child_process.h"
#include "engine/rules/line.h"
#include "engine/uci/answer.h"
#include "engine/uci/option.h"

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

struct EngineSetup {
  std::string command;
  std::vector<EngineOption> options{};
  engine::Millis patience{30'000};  ///< For each answer, beyond any time that it is given to think.
  std::string folder{};             ///< Where it runs, if not here.
};

/// A UCI engine in a child process. Its calls block, and throw `EngineFailure`, after which it is of no more use.
class UciEngine {
 public:
  /// Returns once the engine has taken its options and is ready.
  explicit UciEngine(const EngineSetup& setup, const Latch* interrupt = nullptr);
  ~UciEngine();
  UciEngine(const UciEngine&) = delete;
  UciEngine& operator=(const UciEngine&) = delete;

  /// Throws `BadOption` if the engine has no such option, or the value is not of its type.
  void set(const EngineOption& option);

  /// The same for each option that has not been set yet.
  void set_unless_set(const std::vector<EngineOption>& options);

  /// Empty if it gave none.
  const std::string& id_name() const { return id_name_; }

  void new_game();

  /// The time in the go limits, plus the patience.
  engine::Millis patience_for(const engine::GoLimits& go_limits, engine::Side side) const;

  /// Waits for `bestmove` for up to `limit`, by default `patience_for`, on the caller's stopwatch if it has one.
  engine::uci::Answer think(const engine::Line& game, const engine::GoLimits& go_limits,
                            std::optional<engine::Millis> limit = std::nullopt, Stopwatch* stopwatch = nullptr);

  /// Counts an illegal move as a failure too.
  void check_legal(const engine::Position& position, const std::string& move);

 private:
  /// Sends the lines, and passes each line that comes back to `is_last`.
  void ask(std::string_view lines, std::string_view awaited, engine::Millis limit,
           const std::function<bool(std::string_view)>& is_last, Stopwatch* stopwatch = nullptr);
  void wait_until_ready();
  [[noreturn]] void fail(const std::string& cause, bool is_silence = false);

  ChildProcess process_;
  engine::Millis patience_;
  std::vector<engine::uci::OfferedOption> offered_;
  std::set<std::string> names_set_;  ///< In lower case.
  std::string id_name_;
};

}  // namespace hnefatafl::actors
