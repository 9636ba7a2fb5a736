#include "events/projections/history.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

#include "engine/rules/legality.h"

namespace hnefatafl::events {

engine::Position History::position_at(std::size_t ply) const {
  assert(ply <= plies.size());
  engine::Position position = game.setup.terms.start;
  for (std::size_t i = 0; i < ply; ++i) position.apply(plies.at(i).played.move, plies.at(i).played.captures);
  return position;
}

engine::Line History::legal_part() const {
  engine::Line line(game.setup.terms.start);
  for (const Ply& ply : plies) {
    const engine::Move move = ply.played.move;
    if (line.outcome() || check_move(line.position(), move) ||
        captures_of(line.position(), move) != ply.played.captures)
      break;
    line.play(move);
  }
  return line;
}

void History::withhold_private_text() {
  if (game.is_over()) return;
  for (Ply& ply : plies) ply = {ply.played};
  for (MoveRefused& refusal : refused) refusal.move = refusal.error = std::nullopt;
}

std::optional<std::string> History::explain(const MoveRefused& refusal) const {
  switch (refusal.code) {
    case MoveRefused::Code::illegal_move: break;
    case MoveRefused::Code::not_your_turn:
      return fmt::format("It was the {}' turn.", name_of(opponent_of(refusal.side)));
    case MoveRefused::Code::stale_ply: return fmt::format("The move was for ply {}.", refusal.sent_ply.value_or(0));
    case MoveRefused::Code::game_over: return "The game was over.";
    case MoveRefused::Code::bad_request: return refusal.error;
  }
  if (!refusal.move || refusal.ply > plies.size()) return std::nullopt;
  return fault_in_move(position_at(refusal.ply), *refusal.move);
}

void evolve(History& history, const Recorded& recorded) {
  evolve(history.game, recorded);
  on_event(
      recorded.event, [&](const GameStarted& /*started*/) { history.started = recorded.time; },
      [&](const MovePlayed& played) { history.plies.push_back({played}); },
      [&](const MoveNoted& noted) {
        history.plies.back() = {history.plies.back().played, noted.note, noted.assessment};
      },
      [&](const MoveRefused& refused) { history.refused.push_back(refused); },
      [&](const GameInterrupted& interrupted) {
        history.interruptions.push_back({history.plies.size(), interrupted});
      },
      [&](const GameEnded& ended) {
        history.ended = recorded.time;
        history.worker = ended.worker;
        history.turn_fetched = ended.turn_fetched;
      },
      [&](const GameVoided& voided) { history.voided = voided.act; },
      [&](const EngineFailed& failed) { history.failure = failed; });
}

GameSummary summary_of(const History& history) {
  GameSummary summary = summary_of(history.game);
  summary.opening = opening_of(history.game.setup.terms.start);
  summary.started = history.started;
  summary.ended = history.ended;
  return summary;
}

}  // namespace hnefatafl::events
