#include "events/challenges/challenges.h"

namespace hnefatafl::events {
namespace {

Challenges::Player& party_in(Challenges& challenges, PlayerId player) {
  return challenges.players.at(number_of(player) - 1);
}

void expire_if_banned(Challenges& all, ChallengeId id, Instant now) {
  ChallengeIssued& offer = all.kept.at(id).offer;
  if (!all.at(offer.challenger).is_banned && !(offer.opponent && all.at(*offer.opponent).is_banned)) return;
  all.by_expiry.erase({offer.expires_at, id});
  offer.expires_at = std::min(offer.expires_at, now);
  all.by_expiry.emplace(offer.expires_at, id);
}

void open_challenge(Challenges& all, const ChallengeIssued& offer, const Recorded& recorded) {
  if (offer.challenge <= all.last) return;
  all.last = offer.challenge;
  all.kept.emplace(offer.challenge, Challenge{offer, recorded.seq});
  all.by_challenger.emplace(offer.challenger, offer.challenge);
  if (offer.opponent) all.by_opponent.emplace(*offer.opponent, offer.challenge);
  all.by_expiry.emplace(offer.expires_at, offer.challenge);
  // A ban is of another stream, so it can overtake a decision.
  expire_if_banned(all, offer.challenge, recorded.time);
}

/// Gives the challenge, unless it was not open.
Challenge* close_challenge(Challenges& all, ChallengeId id, ChallengeStatus status) {
  const auto found = all.kept.find(id);
  if (found == all.kept.end() || !found->second.is_open()) return nullptr;
  const ChallengeIssued& offer = found->second.offer;
  found->second.status = status;
  all.by_challenger.erase({offer.challenger, id});
  if (offer.opponent) all.by_opponent.erase({*offer.opponent, id});
  all.by_expiry.erase({offer.expires_at, id});
  if (all.closed.size() == Challenges::kMostClosedKept) {
    all.kept.erase(all.closed.front());
    all.closed.pop_front();
  }
  all.closed.push_back(id);
  return &found->second;
}

void begin_challenged_game(Challenges& all, const GameStarted& started, ChallengeId id) {
  const engine::BySide<PlayerId> players{started.seats.attackers.player, started.seats.defenders.player};
  all.games.emplace(started.game, players);
  for (const engine::Side side : engine::kSides) ++party_in(all, players[side]).games;
  Challenge* accepted = close_challenge(all, id, ChallengeStatus::accepted);
  if (accepted == nullptr) return;
  accepted->game = started.game;
  accepted->offer.opponent = players.attackers == accepted->offer.challenger ? players.defenders : players.attackers;
}

}  // namespace

const Challenge* Challenges::find(ChallengeId id) const {
  const auto found = kept.find(id);
  return found == kept.end() ? nullptr : &found->second;
}

std::vector<const Challenge*> Challenges::incoming(PlayerId player, std::optional<engine::Variant> variant) const {
  std::vector<const Challenge*> found = incoming(player);
  if (variant) std::erase_if(found, [variant](const Challenge* each) { return each->offer.start.variant != variant; });
  return found;
}

std::vector<const Challenge*> Challenges::listed_in(const Index& index, PlayerId player) const {
  std::vector<const Challenge*> found;
  for (auto each = index.lower_bound({player, {}}); each != index.end() && each->first == player; ++each)
    found.push_back(&kept.at(each->second));
  return found;
}

void evolve(Challenges& challenges, const Recorded& recorded) {
  on_event(
      recorded.event,
      [&](const PlayerRegistered& registered) { challenges.players.push_back({registered.house_level.has_value()}); },
      [&](const PlayerBanned& ban) {
        party_in(challenges, ban.player).is_banned = ban.banned;
        for (const auto& list : {challenges.incoming(ban.player), challenges.outgoing(ban.player)}) {
          for (const Challenge* each : list) expire_if_banned(challenges, each->id(), recorded.time);
        }
      },
      [&](const ChallengeIssued& offer) { open_challenge(challenges, offer, recorded); },
      [&](const ChallengeClosed& closed) {
        close_challenge(challenges, closed.challenge, static_cast<ChallengeStatus>(closed.reason));
      },
      [&](const GameStarted& started) {
        if (const auto id = challenge_of(started.origin)) begin_challenged_game(challenges, started, *id);
      },
      [&](const GameEnded& ended) {
        const auto game = challenges.games.extract(ended.game);
        if (!game) return;
        for (const engine::Side side : engine::kSides) --party_in(challenges, game.mapped()[side]).games;
      });
  evolve_elos(challenges.players, recorded.event);
}

std::optional<ChallengeId> challenge_in(const Event& event) {
  std::optional<ChallengeId> id;
  on_event(
      event, [&](const ChallengeIssued& offer) { id = offer.challenge; },
      [&](const ChallengeClosed& closed) { id = closed.challenge; },
      [&](const GameStarted& started) { id = challenge_of(started.origin); });
  return id;
}

}  // namespace hnefatafl::events
