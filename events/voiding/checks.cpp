#include "events/voiding/checks.h"

#include "engine/util/hash.h"
#include "events/support/bad_record.h"
#include "events/tournament/commands.h"

namespace hnefatafl::events {
namespace {

std::uint32_t hash_numbers(auto... numbers) {
  std::uint64_t hash = 0;
  ((hash = engine::mix(hash + 1 + static_cast<std::uint64_t>(numbers))), ...);
  return static_cast<std::uint32_t>(hash) | 1U;
}

void check_slot(const LogState& before, const GameVoided& voided) {
  using enum TournamentStatus;
  const auto& [id, slot, opening, other_score] = voided.in_tournament.value();
  const Tournament& tournament =
      voided.replay ? before.tournament_in(id, {running}) : before.tournament_in(id, {running, finished, cancelled});
  if (!tournament.places_in(slot.meeting, voided.sheet.players) ||
      slot.game >= tournament.meetings[slot.meeting].started)
    throw BadRecord("these two have had no such game in tournament {}", number_of(id));
  if (voided.replay && tournament.is_ladder()) throw BadRecord("a ladder plays no game again");
  if (other_score > 2U) throw BadRecord("otherScore must be 0, 1 or 2");
  if (voided.replay && before.tournaments.schedules.at(id).replays_due.contains(voided.game))
    throw BadRecord("its replay is due already");
}

}  // namespace

void check_structure(const LogState& before, const GameVoided& voided) {
  before.check_settled(voided.game);
  for (const engine::Side side : engine::kSides) before.check_known(voided.sheet.players[side]);
  if (voided.sheet.outcome.status == engine::Status::active) throw BadRecord("a game cannot end as active");
  if (voided.replay && !voided.in_tournament) throw BadRecord("only a tournament's game can be played again");
  if (voided.in_tournament && !before.has_games_alone()) check_slot(before, voided);
}

void check_rules(const AuditState& before, const GameVoided& voided) {
  const VoidedSlot place = before.log.has_games_alone() ? VoidedSlot{} : voided.in_tournament.value_or(VoidedSlot{});
  std::uint32_t digest = digest_of(voided.sheet, place.tournament, place.slot);
  if (voided.sheet.elo_changes) digest = with_rating(digest, *voided.sheet.elo_changes);
  const std::uint32_t expected = before.digest_of(voided.game).value_or(digest);
  if (expected == 0) throw BadRecord("the game is voided already");
  if (expected != digest) throw BadRecord("it does not repeat the game as that was");
  if (voided.act.by == Authority::organiser || before.log.has_games_alone()) return;
  const Tournament* tournament = before.log.tournaments.find(place.tournament);
  if (tournament == nullptr || check_authority(*tournament, voided.act) ||
      voided.sheet.outcome.reason != engine::EndReason::forfeit)
    throw BadRecord("a creator voids only the forfeits of a reinstated entrant");
}

std::uint32_t digest_of(const Scoresheet& sheet, TournamentId tournament, Slot slot) {
  const auto of_side = [&sheet](engine::Side side) {
    const Conduct& conduct = sheet.conduct[side];
    return hash_numbers(sheet.players[side], conduct.moves, conduct.refused, conduct.thinking.count());
  };
  return hash_numbers(sheet.outcome.status, sheet.outcome.reason, of_side(engine::Side::attackers),
                      of_side(engine::Side::defenders), tournament, slot.meeting, slot.game, sheet.variant);
}

std::uint32_t with_rating(std::uint32_t digest, engine::BySide<int> elo_changes) {
  return hash_numbers(digest, elo_changes.attackers, elo_changes.defenders);
}

}  // namespace hnefatafl::events
