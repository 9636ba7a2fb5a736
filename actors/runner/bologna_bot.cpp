#include "actors/runner/bologna_bot.h"

#include <fmt/core.h>

#include "engine/rules/legality.h"
#include "engine/util/ascii.h"

namespace hnefatafl::actors {
namespace {

using engine::Millis;
using engine::Side;
using engine::bologna::kPorts;

/// The referee's default.
constexpr std::chrono::seconds kTryOutTime{60};

/// After the result, and after it has closed its connection.
constexpr Millis kTimeToLeave{500};

/// A random address is all but never taken, unless a program has the port on every address.
constexpr int kAddressTries = 8;

constexpr Millis kLongestWaitForLocalhost{60'000};

/// Bots take turns at 127.0.0.1, each only until it has connected.
std::optional<LoopbackListener> wait_for_localhost(Side side, Millis limit, const Latch& interrupt) {
  for (Stopwatch stopwatch;;) {
    auto listener = LoopbackListener::open(std::string(LoopbackListener::kLocalhost), kPorts[side]);
    if (listener || stopwatch.elapsed() >= limit || interrupt.wait_for(Millis{2})) return listener;
  }
}

LoopbackListener listen_for(const EngineSetup& setup, Side side, const Latch& interrupt) {
  std::optional<LoopbackListener> listener;
  for (int tries = 0; tries < kAddressTries && !listener; ++tries)
    listener = LoopbackListener::open(LoopbackListener::random_address(), kPorts[side]);
  if (listener && setup.dials_localhost) listener = wait_for_localhost(side, kLongestWaitForLocalhost, interrupt);
  if (listener) return *std::move(listener);
  throw std::runtime_error(fmt::format(
      "a Bologna bot needs port {}, and another program is listening on it, such as the referee", kPorts[side]));
}

/// How long one poll may wait, so that the stopwatch has its beats.
int next_wait(Stopwatch::Clock::duration left) {
  return static_cast<int>(std::clamp(std::chrono::ceil<Millis>(left), Millis{0}, kBeatPeriod).count());
}

double in_seconds(Millis time) { return std::chrono::duration<double>(time).count(); }

/// The bot has not connected, so no game has begun for it.
class NoConnection : public EngineFailure {
 public:
  NoConnection(const std::string& cause, const ChildProcess& process)
      : EngineFailure(cause, process.last_lines()), was_found(process.was_found()) {}

  bool was_found;
};

}  // namespace

BolognaBot::BolognaBot(const EngineSetup& setup, Side side, Millis move_time, const Latch& interrupt)
    : BolognaBot(setup, side, move_time, interrupt, listen_for(setup, side, interrupt)) {}

BolognaBot::BolognaBot(const EngineSetup& setup, Side side, Millis move_time, const Latch& interrupt,
                       LoopbackListener listener, std::string_view address)
    : side_(side),
      interrupt_(interrupt),
      process_(engine::bologna::command_line(setup.command, side, std::chrono::floor<std::chrono::seconds>(move_time),
                                             address.empty() ? listener.address() : address),
               nullptr, setup.folder),
      drainer_([this](const std::stop_token& stop) {
        const std::stop_callback wake(stop, [this] { stop_draining_.raise(); });
        process_.drain_until(stop_draining_);
      }) {
  Stopwatch stopwatch;
  accept(std::move(listener), setup.patience, stopwatch);
  name_ = events::bologna::read_name(receive("name", setup.patience, stopwatch));
}

BolognaBot::~BolognaBot() { finish(knows_result_ && !interrupt_.is_raised() ? kTimeToLeave : Millis{}); }

std::string BolognaBot::try_out(const EngineSetup& setup, const Latch& interrupt) {
  try {
    return BolognaBot(setup, Side::defenders, kTryOutTime, interrupt).name_;
  } catch (const NoConnection& failure) {
    if (!failure.was_found) throw;
    if (setup.dials_localhost || !dials_localhost(setup, interrupt)) return "";
    throw EngineFailure(
        "ignores the address that it is given, and dials 127.0.0.1. Add --address localhost after its --engine, or put "
        "{role}, {seconds} and {address} in its command where it expects them",
        {});
  } catch (const EngineFailure&) {
    return "";
  }
}

// It is told one address, and awaited at the other.
bool BolognaBot::dials_localhost(const EngineSetup& setup, const Latch& interrupt) {
  auto listener = wait_for_localhost(Side::defenders, setup.patience, interrupt);
  if (!listener) return false;
  try {
    const BolognaBot bot(setup, Side::defenders, kTryOutTime, interrupt, *std::move(listener),
                         LoopbackListener::random_address());
    return true;
  } catch (const EngineFailure&) {
    return false;
  }
}

// Some bots count turns instead of reading them, so a bot's first state is always White's, as on the referee.
void BolognaBot::show(const engine::Line& game) {
  const std::size_t latest = game.moves().size();
  if (!next_ply_ && game.position().side_to_move == Side::attackers && !game.outcome()) {
    events::bologna::State before{game.position()};
    before.position.side_to_move = Side::defenders;
    if (side_ == Side::attackers) send(before);
    next_ply_ = side_ == Side::attackers ? latest : latest + 1;
  }
  for (std::size_t ply = next_ply_.value_or(latest); ply <= latest; ++ply) send(events::bologna::state_at(game, ply));
  next_ply_ = latest + 1;
}

void BolognaBot::show_result(const engine::Line& game, engine::Status result) {
  if (next_ply_) show(game);
  if (!knows_result_) send({game.position(), result});
}

engine::uci::Answer BolognaBot::think(const engine::Line& game, Millis limit, Stopwatch& stopwatch) {
  show(game);
  const std::string message = receive("move", limit, stopwatch);
  try {
    engine::uci::Answer answer;
    answer.move = events::bologna::read_move(message);
    return answer;
  } catch (const events::bologna::BadMessage& fault) {
    fail(fmt::format("sent {}", fault.what()));
  }
}

void BolognaBot::check_legal(const engine::Position& position, const std::string& move) {
  if (fault_in_move(position, move)) fail("played the illegal move " + engine::quote(move));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the address is free again as soon as this returns.
void BolognaBot::accept(LoopbackListener listener, Millis limit, Stopwatch& stopwatch) {
  for (bool is_last = false; !socket_ && !is_last;) {
    const auto left = limit - stopwatch.elapsed();
    is_last = left <= Millis{0} || process_.has_exited() || interrupt_.is_raised();
    socket_ = listener.accept(is_last ? 0 : next_wait(left));
  }
  if (socket_) return;
  const std::string place = fmt::format("{}:{}", listener.address(), kPorts[side_]);
  const auto ending = finish();
  throw NoConnection(ending ? fmt::format("{} before it connected to {}", *ending, place)
                            : fmt::format("did not connect to {} within {:g} s", place, in_seconds(limit)),
                     process_);
}

std::string BolognaBot::receive(std::string_view awaited, Millis limit, Stopwatch& stopwatch) {
  bool is_gone = false;
  try {
    for (bool is_last = false; !is_last;) {
      const auto left = limit - stopwatch.elapsed();
      is_gone = socket_->has_ended() || process_.has_exited();
      is_last = left <= Millis{0} || is_gone || interrupt_.is_raised();
      if (auto message = socket_->receive(is_last ? 0 : next_wait(left))) return *std::move(message);
    }
  } catch (const events::bologna::BadMessage& fault) {
    fail(fmt::format("sent {}", fault.what()));
  }
  const std::size_t pending = socket_->bytes_pending();
  const std::string part = pending > 0 ? fmt::format(", but only {} bytes of a frame", pending) : "";
  if (!is_gone) fail(fmt::format("sent no {} within {:g} s{}", awaited, in_seconds(limit), part), true);
  fail(fmt::format("{} and sent no {}{}", finish(kTimeToLeave).value_or("closed its connection"), awaited, part));
}

void BolognaBot::send(const events::bologna::State& state) {
  socket_->send(state_message(state));
  knows_result_ = state.status != engine::Status::active;
}

std::optional<std::string> BolognaBot::finish(Millis time_to_exit) {
  if (!drainer_.joinable()) return std::nullopt;
  const bool has_exited = process_.wait_for_exit(time_to_exit);
  drainer_ = {};
  std::string ending = process_.finish();
  return has_exited ? std::optional(std::move(ending)) : std::nullopt;
}

void BolognaBot::fail(const std::string& cause, bool is_silence) {
  finish();
  throw EngineFailure(cause, process_.last_lines(), is_silence);
}

}  // namespace hnefatafl::actors
