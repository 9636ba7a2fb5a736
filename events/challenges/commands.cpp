#include "events/challenges/commands.h"

#include <fmt/core.h>

#include "engine/rules/rules.h"

namespace hnefatafl::events {
namespace {

/// Bounds how long one append locks the log.
constexpr std::size_t kMostExpiriesAtOnce = 64;

std::optional<std::string> fault_in_offer(const IssueChallenge& command) {
  const ChallengeIssued& offer = command.offer;
  if (offer.opponent == offer.challenger) return "You cannot challenge yourself.";
  if (command.is_own_position && offer.rated) return "A game from a position of your own cannot be rated.";
  if (!offer.clock.is_within_limits()) return "The time must be from 1 ms to 24 hours.";
  if (const auto over = outcome_of(offer.start))
    return fmt::format("That position is over already, as {}.", over->describe());
  return std::nullopt;
}

std::optional<Refusal> check_room_for_game(const Challenges& all, PlayerId asker, PlayerId other) {
  for (const PlayerId player : {asker, other}) {
    if (all.at(player).is_house || all.at(player).games < kMostChallengeGames) continue;
    return Refusal{Refusal::Code::limit_reached,
                   fmt::format("{} {} games from challenges under way, which is the most.",
                               player == asker ? "You have" : "The challenger has", kMostChallengeGames)};
  }
  return std::nullopt;
}

std::optional<Refusal> check_room_for_offer(const Challenges& all, const ChallengeIssued& offer) {
  if (offer.opponent && all.at(*offer.opponent).is_house)
    return check_room_for_game(all, offer.challenger, *offer.opponent);
  if (all.outgoing(offer.challenger).size() >= kMostOutgoingChallenges)
    return Refusal{Refusal::Code::limit_reached,
                   fmt::format("You have {} open challenges, which is the most. Withdraw one, or let it expire.",
                               kMostOutgoingChallenges)};
  if (offer.opponent && all.incoming(*offer.opponent).size() >= kMostIncomingChallenges)
    return Refusal{Refusal::Code::limit_reached,
                   fmt::format("That player has {} challenges to answer, which is the most.", kMostIncomingChallenges)};
  return std::nullopt;
}

/// Its expiry may not have been recorded yet.
ChallengeStatus status_at(const Challenge& challenge, Instant now) {
  return challenge.is_open() && now >= challenge.offer.expires_at ? ChallengeStatus::expired : challenge.status;
}

Decision refuse_closed(const Challenge& challenge, Instant now) {
  const ChallengeStatus status = status_at(challenge, now);
  return refuse(Refusal::Code::wrong_state,
                fmt::format("Challenge {} has {}{}.", number_of(challenge.id()),
                            status == ChallengeStatus::expired ? "" : "been ",
                            status == ChallengeStatus::accepted ? "accepted already" : name_of(status)));
}

Decision refuse_stranger(ChallengeId id) {
  return refuse(Refusal::Code::forbidden, fmt::format("Challenge {} is not for you to answer.", number_of(id)));
}

}  // namespace

Refusal no_such_challenge(const Challenges& challenges, ChallengeId id) {
  const bool is_forgotten = id != ChallengeId{} && id <= challenges.last;
  return {Refusal::Code::not_found, is_forgotten ? fmt::format("Challenge {} was closed long ago.", number_of(id))
                                                 : fmt::format("There is no challenge {}.", number_of(id))};
}

const Challenge* same_rematch(const Challenges& challenges, const ChallengeIssued& offer, Instant now) {
  if (!offer.rematch_of || !offer.opponent) return nullptr;
  for (const PlayerId asker : {*offer.opponent, offer.challenger}) {
    for (const Challenge* each : challenges.outgoing(asker)) {
      if (each->offer.rematch_of == offer.rematch_of && now < each->offer.expires_at) return each;
    }
  }
  return nullptr;
}

GameStarted game_from(const Challenges& challenges, const ChallengeIssued& offer, PlayerId taker, engine::Side lot) {
  engine::Side side = lot;
  if (offer.side == WantSide::attackers) side = engine::Side::attackers;
  if (offer.side == WantSide::defenders) side = engine::Side::defenders;
  GameStarted started{.origin = ChallengeOrigin{offer.challenge}, .terms = {offer.start, offer.clock, offer.rated}};
  started.seats[side] = {offer.challenger, challenges.at(offer.challenger).elos[offer.start.variant]};
  started.seats[opponent_of(side)] = {taker, challenges.at(taker).elos[offer.start.variant]};
  return started;
}

Decision decide(const Challenges& challenges, const IssueChallenge& command, const ChallengeContext& context) {
  ChallengeIssued offer = command.offer;
  if (auto fault = fault_in_offer(command)) return refuse(Refusal::Code::bad_request, *std::move(fault));
  if (offer.opponent && challenges.at(*offer.opponent).is_banned)
    return refuse(Refusal::Code::wrong_state, "That player is banned.");
  if (const Challenge* same = same_rematch(challenges, offer, context.now)) {
    if (same->offer.challenger == offer.challenger) return {};
    return decide(challenges, AcceptChallenge{same->id(), offer.challenger, offer.start.variant}, context);
  }
  if (auto refusal = check_room_for_offer(challenges, offer)) return {.refusal = std::move(refusal)};
  offer.challenge = ChallengeId{number_of(challenges.last) + 1};
  offer.expires_at = context.now + command.lifetime;
  Decision decision = record(offer);
  if (offer.opponent && challenges.at(*offer.opponent).is_house)
    decision.events.emplace_back(game_from(challenges, offer, *offer.opponent, context.lot));
  return decision;
}

Decision decide(const Challenges& challenges, const AcceptChallenge& command, const ChallengeContext& context) {
  const Challenge* challenge = challenges.find(command.challenge);
  if (challenge == nullptr) return {.refusal = no_such_challenge(challenges, command.challenge)};
  const ChallengeIssued& offer = challenge->offer;
  if (command.player == offer.challenger) return refuse(Refusal::Code::forbidden, "That challenge is your own.");
  if (challenge->game && offer.opponent == command.player) return {};
  if (status_at(*challenge, context.now) != ChallengeStatus::open) return refuse_closed(*challenge, context.now);
  if (offer.opponent.value_or(command.player) != command.player) return refuse_stranger(command.challenge);
  if (command.variant != offer.start.variant)
    return refuse_other_variant(fmt::format("Challenge {}", number_of(command.challenge)), offer.start.variant);
  if (auto refusal = check_room_for_game(challenges, command.player, offer.challenger))
    return {.refusal = std::move(refusal)};
  return record(game_from(challenges, offer, command.player, context.lot));
}

Decision decide(const Challenges& challenges, const DeclineChallenge& command, const ChallengeContext& context) {
  const Challenge* challenge = challenges.find(command.challenge);
  if (challenge == nullptr) return {.refusal = no_such_challenge(challenges, command.challenge)};
  const bool is_own = command.player == challenge->offer.challenger;
  if (!is_own && command.player != challenge->offer.opponent) return refuse_stranger(command.challenge);
  if (challenge->game) {
    Decision too_late = refuse_closed(*challenge, context.now);
    too_late.refusal->game = challenge->game;
    return too_late;
  }
  using enum ChallengeClosed::Reason;
  return challenge->is_open() ? record(ChallengeClosed{command.challenge, is_own ? withdrawn : declined}) : Decision{};
}

Decision decide(const Challenges& challenges, const ExpireChallenges& /*command*/, const ChallengeContext& context) {
  Decision decision;
  for (const auto& [time, id] : challenges.by_expiry) {
    if (time > context.now || decision.events.size() == kMostExpiriesAtOnce) break;
    decision.events.emplace_back(ChallengeClosed{id, ChallengeClosed::Reason::expired});
  }
  return decision;
}

}  // namespace hnefatafl::events
