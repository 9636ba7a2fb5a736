#include "events/game/game_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/rules/legality.h"
#include "engine/rules/rules.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

using Code = Refusal::Code;
using engine::EndReason;
using engine::Side;

/// Turns a report into events, a ply at a time.
class ReportJudge {
 public:
  ReportJudge(const Game& game, const ReportGame& report)
      : setup_(game.setup), report_(report), current_(game.current), moves_(game.moves) {
    moves_.reserve(report.plies.size());
    decision_.events.reserve(report.plies.size() + 1);
  }

  Decision judge() && {
    for (const ReportGame::Ply& ply : report_.plies) {
      if (is_over_) return refuse_report("goes on after its end");
      take(ply);
    }
    if (!is_over_ && !report_.failure) return refuse_report("stops before its end");
    if (!is_over_) take(*report_.failure);
    return std::move(decision_);
  }

 private:
  void take(const ReportGame::Ply& ply) {
    const Side side = current_.side_to_move();
    const Millis elapsed = std::clamp(ply.elapsed, Millis{0}, kLongestSpan);
    const auto move = engine::parse_move(ply.move);
    note_stall(ply.stalled);
    if (current_.has_flag_fallen(elapsed)) return lose(side, EndReason::timeout, elapsed);
    if (!move || check_move(current_.position, *move)) {
      decision_.events.emplace_back(MoveRefused{setup_.game, setup_.seats[side].player, side, current_.ply,
                                                storable(ply.move, kLongestRefusedMove)});
      return lose(side, EndReason::illegal_move, elapsed);
    }
    const engine::Captures captures = captures_of(current_.position, *move);
    decision_.events.emplace_back(MovePlayed{setup_.game, *move, captures, elapsed});
    if (!ply.assessment.is_empty() && ply.assessment.is_in_range())
      decision_.events.emplace_back(MoveNoted{setup_.game, ply.assessment.text(), ply.assessment});
    current_.apply(*move, captures, elapsed);
    moves_.push_back(*move);
    if (const auto outcome = outcome_of(engine::GameSoFar{current_.position, moves_})) end(*outcome, {});
  }

  void take(const ReportGame::Failure& failure) {
    const Millis elapsed = std::clamp(failure.elapsed, Millis{0}, kLongestSpan);
    const bool is_late =
        failure.is_silence && failure.side == current_.side_to_move() && current_.has_flag_fallen(elapsed);
    note_stall(failure.stalled);
    lose(failure.side, is_late ? EndReason::timeout : EndReason::engine_failure, elapsed);
  }

  void note_stall(Millis length) {
    if (length <= Millis{0} || stalls_ == kMostInterruptionsKept) return;
    ++stalls_;
    decision_.events.emplace_back(
        GameInterrupted{setup_.game, GameInterrupted::Cause::stall, std::min(length, kLongestSpan)});
  }

  void lose(Side side, EndReason reason, Millis elapsed) {
    if (report_.failure && report_.failure->side == side) {
      EngineFailed failed{setup_.game, side, storable(report_.failure->cause, kLongestOutputLine), {}};
      const std::span output(report_.failure->output);
      for (const std::string& line : output.last(std::min(output.size(), kMostOutputLines)))
        failed.output.push_back(storable(line, kLongestOutputLine));
      decision_.events.emplace_back(std::move(failed));
    }
    end({loss_for(side), reason}, elapsed);
  }

  void end(engine::Outcome outcome, Millis elapsed) {
    GameEnded ended = ending_of(setup_, current_.ply, outcome, elapsed);
    ended.worker = report_.worker;
    decision_.events.emplace_back(ended);
    is_over_ = true;
  }

  Decision refuse_report(std::string_view fault) const {
    return refuse(Code::bad_request, fmt::format("The report of game {} {}.", number_of(setup_.game), fault));
  }

  const GameStarted& setup_;
  const ReportGame& report_;
  TimedPosition current_;
  std::vector<engine::Move> moves_;
  std::uint8_t stalls_ = 0;
  bool is_over_ = false;
  Decision decision_;
};

}  // namespace

Decision decide(const Game& game, const ReportGame& command, TurnSoFar turn) {
  const auto number = number_of(command.game);
  if (!game.setup.is_on_runner())
    return refuse(Code::forbidden, fmt::format("Game {} is not one of the tournament command.", number));
  if (game.is_over()) return refuse(Code::game_over, fmt::format("Game {} is over.", number));
  if (outcome_of(game.so_far())) return decide(game, CheckClock{command.game}, turn);
  return ReportJudge(game, command).judge();
}

}  // namespace hnefatafl::events
