#include "events/challenges/checks.h"

#include "events/challenges/commands.h"
#include "events/support/bad_record.h"

namespace hnefatafl::events {
namespace {

const ChallengeIssued& open_offer(const AuditState& before, ChallengeId id) {
  const Challenge* challenge = before.challenges.find(id);
  if (challenge == nullptr || !challenge->is_open()) throw BadRecord("challenge {} is not open", number_of(id));
  return challenge->offer;
}

}  // namespace

void check_structure(const LogState& before, const ChallengeIssued& offer) {
  before.check_known(offer.challenger);
  if (offer.opponent) before.check_known(*offer.opponent);
}

void check_structure(const LogState& /*before*/, const ChallengeClosed& /*closed*/) {}

void check_rules(const AuditState& before, const ChallengeIssued& offer) {
  const std::uint32_t next = number_of(before.challenges.last) + 1;
  if (number_of(offer.challenge) != next) throw BadRecord("the next challengeId is {}", next);
  if (offer.opponent == offer.challenger) throw BadRecord("a player challenges itself");
}

void check_rules(const AuditState& before, const ChallengeClosed& closed) {
  if (!open_offer(before, closed.challenge).opponent && closed.reason == ChallengeClosed::Reason::declined)
    throw BadRecord("it names no opponent who could decline it");
}

void check_origin(const AuditState& before, const GameStarted& started, const ChallengeOrigin& origin) {
  const ChallengeIssued& offer = open_offer(before, origin.challenge);
  const engine::Side side =
      started.seats.attackers.player == offer.challenger ? engine::Side::attackers : engine::Side::defenders;
  const GameStarted due =
      game_from(before.challenges, offer, offer.opponent.value_or(started.seats[opponent_of(side)].player), side);
  for (const engine::Side each : engine::kSides) {
    if (started.seats[each].player != due.seats[each].player)
      throw BadRecord("its challenge gives the {} to another player", name_of(each));
  }
  if (started.terms != due.terms) throw BadRecord("its variant, position, clock or rated is not its challenge's");
}

}  // namespace hnefatafl::events
