#include "events/log/snapshot.h"

#include "events/challenges/challenges.h"
#include "events/formats/packing.h"
#include "events/queue/queue.h"
#include "events/ratings/ratings.h"
#include "events/tournament/tournament.h"

namespace hnefatafl::events {
namespace {

std::string pack(const auto& value) {
  std::string bytes;
  Packer(bytes).put(value);
  return bytes;
}

template <class State>
State unpack_fold(const std::string& bytes) {
  return bytes.empty() ? State{} : Unpacker(bytes).next<State>();
}

}  // namespace

void Snapshot::replay_games(const EventVisitor& visit) const {
  for (const auto& [game, events] : live_games) events.replay(visit);
}

template <>
Accounts state_at(const Snapshot& snapshot) {
  Accounts accounts;
  snapshot.account_events.replay([&accounts](const Recorded& recorded) { evolve(accounts, recorded); });
  return accounts;
}

template <>
Queue state_at(const Snapshot& snapshot) {
  return unpack_fold<Queue>(snapshot.queue);
}

template <>
Ratings state_at(const Snapshot& snapshot) {
  return unpack_fold<Ratings>(snapshot.ratings);
}

template <>
Tournaments state_at(const Snapshot& snapshot) {
  auto tournaments = unpack_fold<Tournaments>(snapshot.tournaments);
  if (snapshot.fingerprints.empty()) return tournaments;
  Unpacker fingerprints(snapshot.fingerprints);
  for (auto& [id, schedule] : tournaments.schedules) schedule.fingerprints.value = fingerprints.next<FingerprintSet>();
  return tournaments;
}

template <>
Challenges state_at(const Snapshot& snapshot) {
  return unpack_fold<Challenges>(snapshot.challenges);
}

std::string packed(const Queue& queue) { return pack(queue); }
std::string packed(const Ratings& ratings) { return pack(ratings); }
std::string packed(const Tournaments& tournaments) { return pack(tournaments); }
std::string packed(const Challenges& challenges) { return pack(challenges); }
std::string packed(const Snapshot& snapshot) { return pack(snapshot); }

std::string packed_fingerprints(const Tournaments& tournaments) {
  std::string bytes;
  for (const auto& [id, schedule] : tournaments.schedules) Packer(bytes).put(schedule.fingerprints.value);
  return bytes;
}

Snapshot unpack_snapshot(std::string_view bytes) { return Unpacker(bytes).next<Snapshot>(); }

}  // namespace hnefatafl::events
