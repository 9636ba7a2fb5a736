#include "actors/runner/game_runner.h"

namespace hnefatafl::actors {
namespace {

using engine::Millis;
using engine::Side;
using events::ReportGame;

/// One game from start to end. It stops at an engine's first fault, and leaves the verdict to the game's actor.
class GameRunner {
 public:
  GameRunner(const Assignment& assignment, EnginePool& engine_pool, const Latch& interrupt)
      : assignment_(assignment), engine_pool_(engine_pool), interrupt_(interrupt) {}

  ReportGame play() && {
    try {
      for (const Side side : engine::kSides) seat(side);
      while (!line_.outcome() && !interrupt_.is_raised() && play_ply()) continue;
    } catch (const EngineFailure& failure) {
      report_.failure = {busy_, elapsed_, failure.cause(), failure.output(), failure.is_silence(), stalled_};
      processes_[busy_].reset();
      bots_[busy_].reset();
    }
    const auto outcome = line_.outcome();
    for (const Side side : engine::kSides) {
      if (bots_[side]) bots_[side]->show_result(line_, outcome ? outcome->status : loss_for(busy_));
      if (processes_[side]) engine_pool_.put_back(assignment_.engines[side].name, std::move(processes_[side]));
    }
    return std::move(report_);
  }

 private:
  void seat(Side side) {
    busy_ = side;
    const Contender& contender = assignment_.engines[side];
    const EngineSetup& setup = engine_pool_.setup_of(contender.name);
    levels_[side] = built_in_level(setup.command);
    if (setup.protocol == Protocol::bologna) {
      bots_[side] = std::make_unique<BolognaBot>(setup, side, contender.limits.move_time.value(), interrupt_);
    } else if (!levels_[side]) {
      processes_[side] =
          engine_pool_.take(contender.name, EnginePool::Use::new_game, assignment_.start.variant, contender.options);
    }
  }

  /// What the side to move may take beyond its time, uncharged.
  Millis warm_up() const { return current_.ply < 2 ? assignment_.engines[current_.side_to_move()].warm_up : Millis{}; }

  /// A warm-up forgives only the excess over the time for a move.
  Millis charged(Millis taken) const {
    const Millis allowed = assignment_.engines[current_.side_to_move()].limits.move_time.value_or(Millis{});
    return std::min(taken, std::max(allowed, taken - warm_up()));
  }

  /// Says whether the game can go on.
  bool play_ply() {
    const Side side = busy_ = current_.side_to_move();
    if (const auto& waiting = bots_[opponent_of(side)]) waiting->show(line_);
    Stopwatch stopwatch;
    const auto stop_clock = [&] {
      elapsed_ = charged(std::chrono::floor<Millis>(stopwatch.elapsed()));
      stalled_ =
          stopwatch.stalled() < kShortestRecordedStall ? Millis{} : std::chrono::floor<Millis>(stopwatch.stalled());
    };
    ReportGame::Ply ply;
    try {
      ply = think(side, stopwatch);
      stop_clock();
    } catch (const EngineFailure&) {
      stop_clock();
      throw;
    }
    ply.elapsed = elapsed_;
    ply.stalled = std::exchange(stalled_, {});
    const std::string& text = report_.plies.emplace_back(std::move(ply)).move;
    if (current_.has_flag_fallen(elapsed_)) return false;
    if (processes_[side]) processes_[side]->check_legal(current_.position, text);
    if (bots_[side]) bots_[side]->check_legal(current_.position, text);
    const engine::Move move = engine::parse_move(text).value();
    current_.apply(move, captures_of(current_.position, move), elapsed_);
    line_.play(move);
    return true;
  }

  engine::GoLimits go_limits_for(Side mover) const {
    engine::GoLimits go_limits = assignment_.engines[mover].limits;
    if (!current_.clock_of(mover).control.increment) return go_limits;
    for (const Side side : engine::kSides) {
      // An opponent without a clock is shown with the mover's, since engines expect both.
      const Side shown = current_.clock_of(side).control.increment ? side : mover;
      go_limits.time_left[side] = current_.time_left[shown];
      go_limits.increment[side] = current_.clock_of(shown).control.increment.value_or(Millis{});
    }
    go_limits.moves_to_go = current_.moves_to_go();
    return go_limits;
  }

  ReportGame::Ply think(Side side, Stopwatch& stopwatch) {
    if (bots_[side]) return {bots_[side]->think(line_, current_.time_to_flag() + warm_up(), stopwatch).move};
    const engine::GoLimits go_limits = go_limits_for(side);
    engine::uci::Answer answer = levels_[side]
                                     ? built_in_answer(*levels_[side], line_, go_limits, rng_, interrupt_, stopwatch)
                                     : processes_[side]->think(line_, go_limits, current_.time_to_flag(), &stopwatch);
    return {.move = std::move(answer.move),
            .assessment = assignment_.keeps_notes ? answer.assessment : engine::Assessment{}};
  }

  const Assignment& assignment_;
  EnginePool& engine_pool_;
  const Latch& interrupt_;
  events::TimedPosition current_{
      assignment_.start, assignment_.engines.attackers.clock.control,
      events::unless_plain({assignment_.engines.attackers.clock, assignment_.engines.defenders.clock})};
  engine::Line line_{assignment_.start};
  engine::Rng rng_{assignment_.seed};
  engine::BySide<std::optional<int>> levels_;
  engine::BySide<std::unique_ptr<UciEngine>> processes_;
  engine::BySide<std::unique_ptr<BolognaBot>> bots_;
  Side busy_ = Side::attackers;  ///< Whose engine is being waited for. A failure is charged to it.
  Millis elapsed_{};
  Millis stalled_{};
  ReportGame report_{assignment_.game};
};

}  // namespace

GameRunnerPool::GameRunnerPool(std::vector<NamedEngine> engines, int count)
    : count_(count),
      engine_pool_(std::move(engines), interrupt_),
      identities_(count > 0 ? engine_pool_.try_out() : engine_pool_.identify_those_here()),
      threads_(count, ThreadPool::Priority::normal) {}

void GameRunnerPool::play(Assignment assignment, std::function<void(ReportGame)> on_report,
                          std::function<void(std::string)> on_fault) {
  ++playing_;
  threads_.submit({}, [this, game = std::move(assignment), report = std::move(on_report),
                       fault = std::move(on_fault)](const std::stop_token& /*stop*/) {
    try {
      ReportGame played = GameRunner(game, engine_pool_, interrupt_).play();
      --playing_;
      if (!interrupt_.is_raised()) report(std::move(played));
    } catch (const std::exception& error) {
      if (!interrupt_.is_raised()) fault(error.what());
    }
  });
}

// With no game under way, the engines are left time to quit by themselves.
void GameRunnerPool::stop() {
  if (playing_ > 0) interrupt_.raise();
  threads_.stop();
}

}  // namespace hnefatafl::actors
