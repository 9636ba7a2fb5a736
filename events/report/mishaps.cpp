#include "events/report/mishaps.h"

#include <set>

namespace hnefatafl::events {
namespace {

constexpr std::size_t kNotAMove = static_cast<std::size_t>(engine::IllegalMove::Cause::camp) + 1;
static_assert(kRefusalCauseNames.size() == kNotAMove + kRefusedMoveCodeNames.size());

std::optional<engine::IllegalMove> illegality_of(const History& history, const MoveRefused& refusal) {
  if (refusal.code != MoveRefused::Code::illegal_move || refusal.ply > history.plies.size()) return std::nullopt;
  const auto move = engine::parse_move(refusal.move.value_or(""));
  return move ? check_move(history.position_at(refusal.ply), *move) : std::nullopt;
}

bool is_newest_in(const Incidence& incidence, GameId game) {
  return incidence.examples.ranked().front().at.game == game;
}

/// Says whether a faulty move was sent in the game's last turn.
bool add_refusals(Mishaps& mishaps, const History& history, engine::Side side) {
  std::set<std::string_view> seen;
  std::optional<std::uint32_t> last_faulty_ply;
  for (const MoveRefused& refusal : history.refused) {
    if (refusal.side != side) continue;
    const GamePly at{refusal.game, refusal.ply};
    const auto illegal = illegality_of(history, refusal);
    const std::string_view cause = kRefusalCauseNames.at(illegal ? static_cast<std::size_t>(illegal->cause)
                                                                 : kNotAMove + static_cast<std::size_t>(refusal.code));
    Mishaps::Refusals& alike = mishaps.refusals[cause];
    ++alike.moves;
    alike.is_faulty = refusal.code == MoveRefused::Code::illegal_move || refusal.code == MoveRefused::Code::bad_request;
    if (seen.insert(cause).second) {
      alike.in.add(at);
      if (is_newest_in(alike.in, at.game)) alike.newest = history.explain(refusal).value_or("");
    }
    if (!alike.is_faulty || std::exchange(last_faulty_ply, refusal.ply)) continue;
    mishaps.faulty_moves.add(at);
    if (illegal &&
        (illegal->culprit == engine::kThrone || engine::kNeighbours[engine::kThrone].contains(illegal->culprit)))
      ++mishaps.faulty_at_throne;
  }
  return last_faulty_ply == history.plies.size();
}

}  // namespace

void Mishaps::add_game(const History& history, engine::Side side) {
  using engine::EndReason;
  const bool was_stuck = add_refusals(*this, history, side);
  const auto [status, reason] = history.game.outcome.value();
  if (status != loss_for(side)) return;
  const GamePly end{history.game.id(), static_cast<std::uint32_t>(history.plies.size())};
  if (reason == EndReason::illegal_move || (reason == EndReason::timeout && was_stuck)) {
    lost_by_faulty_move.add(end);
  } else if (reason == EndReason::timeout && history.turn_fetched == false) {
    never_fetched.add(end);
  } else if (reason == EndReason::timeout) {
    overran.add(end);
    ++overran_at[end.ply + 1];
  } else if (reason == EndReason::engine_failure) {
    crashed.add(end);
    if (is_newest_in(crashed, end.game)) newest_crash = history.failure ? history.failure->cause : "";
  } else if (reason == EndReason::forfeit) {
    forfeited.add(end);
  }
}

}  // namespace hnefatafl::events
