#include "events/tournament/results.h"

#include <algorithm>

namespace hnefatafl::events {
namespace {

struct CountedGame {
  Slot slot;
  engine::BySide<std::uint32_t> places;
  engine::Outcome outcome;
  engine::BySide<Conduct> conduct;

  engine::Side side_of_first(const Tournament& tournament) const {
    return places.attackers == tournament.meetings[slot.meeting].first ? engine::Side::attackers
                                                                       : engine::Side::defenders;
  }
};

bool is_walkover(const CountedGame& game) {
  const auto wins_unmoved = [&game](engine::Side side) {
    return game.outcome.status == win_for(side) && game.conduct[side].moves == 0;
  };
  return game.outcome.reason == engine::EndReason::forfeit || std::ranges::any_of(engine::kSides, wins_unmoved);
}

/// Calls `change(count, amount)` for every count that the game has a part in.
void each_count(Tournament& tournament, const CountedGame& game, auto change) {
  const auto [status, reason] = game.outcome;
  const bool is_forfeit = reason == engine::EndReason::forfeit;
  change(tournament.games_played, 1U);
  change(tournament.results.at(static_cast<std::size_t>(status)), 1U);
  change(tournament.endings.at(static_cast<std::size_t>(reason)), 1U);
  for (const engine::Side side : engine::kSides) {
    Entrant& entrant = tournament.entrants[game.places[side]];
    change(entrant.results[side].of(half_points(status, side)), 1U);
    if (reason == engine::EndReason::timeout && status == loss_for(side)) change(entrant.timeouts, 1U);
    if (is_forfeit && status != win_for(side)) change(entrant.forfeits, 1U);
    change(entrant.conduct.moves, game.conduct[side].moves);
    change(entrant.conduct.refused, game.conduct[side].refused);
    change(entrant.conduct.thinking, game.conduct[side].thinking);
  }
  const engine::Side side_of_first = game.side_of_first(tournament);
  const unsigned score = half_points(status, side_of_first);
  change(tournament.meetings[game.slot.meeting].tally.of(score), 1U);
  if (tournament.is_ladder()) return;
  if (is_walkover(game)) change(tournament.walkovers[game.slot.meeting].results[side_of_first].of(score), 1U);
  if (is_forfeit) change(tournament.walkovers[game.slot.meeting].forfeits.of(score), 1U);
}

void count_for_worker(WorkerRecord& worker, WorkerRecord::Stratum stratum, engine::Outcome outcome) {
  constexpr std::array kFailures{engine::EndReason::engine_failure, engine::EndReason::timeout,
                                 engine::EndReason::illegal_move};
  ++worker.games;
  if (std::ranges::count(kFailures, outcome.reason) > 0) ++worker.failures;
  ++worker.results[stratum].of(half_points(outcome.status, stratum.second));
}

void score_pair(Tournament& tournament, Schedule& schedule, Slot slot, PairScore score) {
  const auto [other, is_first] = tournament.half_ended.try_emplace({slot.meeting, slot.pair()}, score);
  if (is_first) return;
  score = score && other->second ? std::optional(*score + *other->second) : std::nullopt;
  tournament.half_ended.erase(other);
  if (score) ++tournament.meetings[slot.meeting].pairs.counts.at(*score);
  if (!tournament.is_under_test()) return;
  schedule.sprt_sample.add(slot.pair(), score);
  tournament.tested = schedule.sprt_sample.counts();
}

/// Saturating, since a fold that passes over the moves has not counted them in.
constexpr auto kTakeAway = [](auto& count, auto amount) { count -= std::min(count, amount); };

void unscore_pair(Tournament& tournament, const VoidedSlot& voided, PairScore score) {
  const std::pair pair{voided.slot.meeting, voided.slot.pair()};
  if (tournament.half_ended.erase(pair) > 0) return;
  tournament.half_ended.emplace(pair, voided.other_score);
  if (score && voided.other_score)
    kTakeAway(tournament.meetings[voided.slot.meeting].pairs.counts.at(*score + *voided.other_score), 1U);
}

}  // namespace

PairScore pair_score_of(engine::Outcome outcome, engine::Side side) {
  return outcome.reason == engine::EndReason::forfeit ? PairScore() : half_points(outcome.status, side);
}

void count_in(Tournament& tournament, Schedule& schedule, const Tournaments::ActiveGame& game, const GameEnded& ended) {
  const CountedGame counted{game.slot, game.places, ended.outcome, game.conduct};
  each_count(tournament, counted, [](auto& count, auto amount) { count += amount; });
  const engine::Side side_of_first = counted.side_of_first(tournament);
  if (ended.worker)
    count_for_worker(tournament.workers.at(*ended.worker - 1), {game.slot.meeting, side_of_first}, ended.outcome);
  const PairScore score = pair_score_of(ended.outcome, side_of_first);
  // A ladder's fingerprints would grow without end.
  const bool is_compared = score && !game.is_replay && !tournament.is_ladder();
  if (is_compared && !schedule.fingerprints.value.insert(game.fingerprint)) ++tournament.games_repeated;
  score_pair(tournament, schedule, game.slot, score);
}

void count_out(Tournament& tournament, Schedule* schedule, const GameVoided& voided) {
  const VoidedSlot& in_tournament = voided.in_tournament.value();
  const Scoresheet& sheet = voided.sheet;
  if (schedule != nullptr && tournament.is_under_test()) {
    schedule->sprt_sample.drop(in_tournament.slot.pair());
    tournament.tested = schedule->sprt_sample.counts();
  }
  if (!sheet.outcome.counts()) return;
  const CountedGame counted{in_tournament.slot, tournament.places_in(in_tournament.slot.meeting, sheet.players).value(),
                            sheet.outcome, sheet.conduct};
  for (const engine::Side side : engine::kSides) {
    if (sheet.outcome == engine::Outcome{loss_for(side), engine::EndReason::timeout})
      kTakeAway(tournament.entrants[counted.places[side]].absences, 1U);
  }
  each_count(tournament, counted, kTakeAway);
  tournament.games_repeated = std::min(tournament.games_repeated, tournament.games_played);
  unscore_pair(tournament, in_tournament, pair_score_of(sheet.outcome, counted.side_of_first(tournament)));
}

}  // namespace hnefatafl::events
