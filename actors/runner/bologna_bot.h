#pragma once

#include <thread>

#include "actors/runner/child_process.h"
#include "actors/runner/engine_setup.h"
#include "actors/runner/frame_socket.h"
#include "engine/uci/answer.h"
#include "events/formats/bologna/messages.h"

namespace hnefatafl::actors {

/// A Bologna bot in a child process, for one game, with this as its referee. Its calls block, and throw
/// `EngineFailure`, after which it is of no more use.
class BolognaBot {
 public:
  /// Returns once the bot has connected and sent its name. Throws `std::runtime_error` if its port is taken.
  BolognaBot(const EngineSetup& setup, engine::Side side, engine::Millis move_time, const Latch& interrupt);

  /// A bot that has been told the result is left a moment to exit by itself.
  ~BolognaBot();
  BolognaBot(const BolognaBot&) = delete;
  BolognaBot& operator=(const BolognaBot&) = delete;

  /// Starts the bot once, and gives its name. That is empty if it fails, which it will do again in its games. Only a
  /// fault of its setup is thrown: a command that is not found, or an address that is ignored.
  static std::string try_out(const EngineSetup& setup, const Latch& interrupt);

  /// Sends the states that it has not had. The first call sends only the latest.
  void show(const engine::Line& game);

  /// The same, and then the result, unless the moves have shown it.
  void show_result(const engine::Line& game, engine::Status result);

  /// Shows the game, and waits for a move until the stopwatch reaches `limit`.
  engine::uci::Answer think(const engine::Line& game, engine::Millis limit, Stopwatch& stopwatch);

  /// Counts an illegal move as a failure too.
  void check_legal(const engine::Position& position, const std::string& move);

 private:
  /// The bot is told `address`, whatever the listener's is.
  BolognaBot(const EngineSetup& setup, engine::Side side, engine::Millis move_time, const Latch& interrupt,
             LoopbackListener listener, std::string_view address = "");

  static bool dials_localhost(const EngineSetup& setup, const Latch& interrupt);

  void accept(LoopbackListener listener, engine::Millis limit, Stopwatch& stopwatch);
  std::string receive(std::string_view awaited, engine::Millis limit, Stopwatch& stopwatch);
  void send(const events::bologna::State& state);

  /// Kills it, and says how it ended, if that was by itself.
  std::optional<std::string> finish(engine::Millis time_to_exit = {});
  [[noreturn]] void fail(const std::string& cause, bool is_silence = false);

  engine::Side side_;
  const Latch& interrupt_;
  ChildProcess process_;
  Latch stop_draining_;
  std::jthread drainer_;  ///< Reads its output at all times, so that printing never blocks it.
  std::optional<FrameSocket> socket_;
  std::string name_;
  std::optional<std::size_t> next_ply_;  ///< Of the next state to send.
  bool knows_result_ = false;
};

}  // namespace hnefatafl::actors
