#include "events/projections/invitations.h"

#include "events/support/unicode.h"

namespace hnefatafl::events {

void Invitations::restore(const Tournaments& tournaments, const Accounts& accounts, Seq base) {
  for (const TournamentId id : tournaments.unfinished) {
    const Tournament& tournament = *tournaments.find(id);
    if (tournament.rules->invited.empty() || !tournament.takes_entrants()) continue;
    open({id, tournament.creator, *tournament.rules}, accounts, base);
    for (const Entrant& entrant : tournament.entrants) by_player_.erase({entrant.player, id});
    for (const PlayerId player : tournament.steering.removed) by_player_.erase({player, id});
  }
}

std::vector<PlayerId> Invitations::add(const Recorded& recorded, const Accounts& accounts) {
  std::vector<PlayerId> invited;
  const auto enter = [this](PlayerId player, TournamentId tournament) { by_player_.erase({player, tournament}); };
  on_event(
      recorded.event,
      [&](const TournamentCreated& created) {
        if (!created.rules.invited.empty()) invited = open(created, accounts, recorded.seq);
      },
      [&](const PlayerRegistered& registered) { claim(registered.player, registered.name); },
      [&](const PlayerRenamed& renamed) { claim(renamed.player, renamed.name); },
      [&](const TournamentJoined& joined) { enter(joined.player, joined.tournament); },
      [&](const EntrantAdded& added) { enter(added.player, added.tournament); },
      [&](const TournamentStarted& started) {
        const auto found = joinable_.find(started.tournament);
        if (found != joinable_.end() && found->second.invitation.format != TournamentFormat::ladder)
          close(started.tournament);
      },
      [&](const TournamentEnded& ended) { close(ended.tournament); });
  return invited;
}

std::vector<const Invitations::Invitation*> Invitations::of(PlayerId player, std::optional<engine::Variant> variant,
                                                            Seq after, Seq up_to, std::size_t most) const {
  std::vector<const Invitation*> found;
  // From the newest back, so that a reader who is up to date looks at one.
  auto each = by_player_.lower_bound({PlayerId{number_of(player) + 1}, {}});
  for (; each != by_player_.begin() && std::prev(each)->first == player && found.size() < most; --each) {
    const Invitation& invitation = joinable_.at(std::prev(each)->second).invitation;
    if (invitation.since <= after) break;
    if (invitation.since <= up_to && (!variant || invitation.variant == *variant)) found.push_back(&invitation);
  }
  return {found.rbegin(), found.rend()};
}

const std::vector<PlayerId>& Invitations::open(const TournamentCreated& created, const Accounts& accounts, Seq seq) {
  Joinable& joinable = joinable_[created.tournament];
  joinable.invitation = {created.tournament,   created.rules.name, created.rules.format, created.creator, seq,
                         created.rules.variant};
  for (const std::string& name : created.rules.invited) {
    if (const auto player = accounts.find(name)) {
      joinable.invited.push_back(*player);
      by_player_.emplace(*player, created.tournament);
    } else {
      joinable.unclaimed.insert(name_key(name));
    }
  }
  return joinable.invited;
}

void Invitations::claim(PlayerId player, std::string_view name) {
  if (joinable_.empty()) return;
  const std::string key = name_key(name);
  for (auto& [id, joinable] : joinable_) {
    if (joinable.unclaimed.erase(key) == 0) continue;
    joinable.invited.push_back(player);
    by_player_.emplace(player, id);
  }
}

void Invitations::close(TournamentId tournament) {
  const auto entry = joinable_.extract(tournament);
  if (!entry) return;
  for (const PlayerId player : entry.mapped().invited) by_player_.erase({player, tournament});
}

}  // namespace hnefatafl::events
