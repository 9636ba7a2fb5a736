#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "actors/runner/child_process.h"
#include "actors/runner/engine_setup.h"
#include "engine/rules/line.h"
#include "engine/uci/answer.h"
#include "engine/uci/option.h"

namespace hnefatafl::actors {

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

  /// Any engine is taken to play the default variant. Others must be among its choices for `UCI_Variant`.
  bool plays(engine::Variant variant) const { return variant == engine::kDefaultVariant || offers(variant); }

  /// Throws `BadOption` if it does not play that one.
  void set_variant(engine::Variant variant);

  void new_game();

  /// The time in the go limits, plus the patience.
  engine::Millis patience_for(const engine::GoLimits& go_limits, engine::Side side) const;

  /// Waits for `bestmove` for up to `limit`, by default `patience_for`, on the caller's stopwatch if it has one.
  engine::uci::Answer think(const engine::Line& game, const engine::GoLimits& go_limits,
                            std::optional<engine::Millis> limit = std::nullopt, Stopwatch* stopwatch = nullptr);

  /// Counts an illegal move as a failure too.
  void check_legal(const engine::Position& position, const std::string& move);

 private:
  const engine::uci::OfferedOption* find_option(std::string_view name) const;
  bool offers(engine::Variant variant) const;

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
  std::optional<engine::Variant> variant_;  ///< The last that it was told.
};

}  // namespace hnefatafl::actors
