#pragma once

#include <map>
#include <set>

#include "events/accounts/accounts.h"
#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// A projection of who is invited by name to a tournament that they can join, and have not joined yet.
class Invitations {
 public:
  struct Invitation {
    TournamentId tournament{};
    std::string name;
    TournamentFormat format = TournamentFormat::round_robin;
    std::optional<PlayerId> creator;
    Seq since = 0;
    engine::Variant variant = engine::kDefaultVariant;
  };

  /// As of a snapshot, whose last event is taken for the time of each.
  void restore(const Tournaments& tournaments, const Accounts& accounts, Seq base);

  /// `accounts` must have folded the event. Gives those whom it invites.
  std::vector<PlayerId> add(const Recorded& recorded, const Accounts& accounts);

  /// With `after < since <= up_to`, the oldest first. Without a variant, those of all.
  std::vector<const Invitation*> of(PlayerId player, std::optional<engine::Variant> variant, Seq after, Seq up_to,
                                    std::size_t most) const;

 private:
  struct Joinable {
    Invitation invitation;
    std::vector<PlayerId> invited{};
    std::set<std::string> unclaimed{};  ///< The keys of names that nobody has yet.
  };

  const std::vector<PlayerId>& open(const TournamentCreated& created, const Accounts& accounts, Seq seq);
  void claim(PlayerId player, std::string_view name);
  void close(TournamentId tournament);

  std::map<TournamentId, Joinable> joinable_;
  std::set<std::pair<PlayerId, TournamentId>> by_player_;
};

}  // namespace hnefatafl::events
