#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>

#include "actors/requests.h"
#include "actors/runtime/clock.h"
#include "actors/runtime/roll_call.h"
#include "actors/runtime/search_pool.h"
#include "actors/runtime/turn_clocks.h"
#include "events/accounts/keyring.h"
#include "events/log/log.h"
#include "events/tournament/player_limits.h"

namespace caf {
class actor_system;
}

namespace hnefatafl::actors {

class JournalInbox;

/// The actors' injected dependencies. What it refers to must outlive the CAF system.
struct Environment {
  events::Log& log;
  events::Keyring& keyring;
  const Clock& clock;
  TurnClocks& turn_clocks;
  SearchPool& search_pool;
  SearchPool& reading_pool;  ///< For reads of the archive.
  events::QueueSettings settings;
  std::uint64_t seed;
  events::PlayerLimits player_limits{};
  std::function<bool()> is_memory_full = [] { return false; };     ///< Any thread may call it.
  std::function<bool()> is_memory_overrun = [] { return false; };  ///< Likewise. It is well past the limit.
  std::shared_ptr<JournalInbox> journal_inbox{};                   ///< Null if there is no journal.
  std::function<bool()> is_storage_healthy = [] { return true; };  ///< For the reading pool.
};

/// The singleton actors.
enum class Role { registrar, matchmaker, rating_board, game_supervisor, house_player, director };

inline constexpr std::array kRoles{Role::registrar,       Role::matchmaker,   Role::rating_board,
                                   Role::game_supervisor, Role::house_player, Role::director};

struct Context;
using ContextPtr = std::shared_ptr<Context>;

/// Starts and supervises the actors, and is their facade for code that knows nothing of CAF. Thread-safe.
class System {
 public:
  System(caf::actor_system& actor_system, const Environment& environment);
  ~System();
  System(const System&) = delete;
  System& operator=(const System&) = delete;

  void send(RegisterRequest request) const;
  void send(ReplaceKeyRequest request) const;
  void send(IssueKeyRequest request) const;
  void send(RenameRequest request) const;
  void send(BanRequest request) const;
  void send(SettingsRequest request) const;
  void send(JoinRequest request) const;
  void send(PollRequest request) const;
  void send(LeaveRequest request) const;
  void send(ChallengeRequest request) const;
  void send(AcceptRequest request) const;
  void send(DeclineRequest request) const;
  void send(MoveRequest request) const;
  void send(MovesRequest request) const;
  void send(ResignRequest request) const;
  void send(RatingRequest request) const;
  void send(LeadersRequest request) const;
  void send(LeadersSearchRequest request) const;
  void send(CreateTournamentRequest request) const;
  void send(ChangeTournamentRequest request) const;
  void send(SteerTournamentRequest request) const;
  void send(VoidGameRequest request) const;
  void send(EnforceBansRequest request) const;
  void send(TournamentsRequest request) const;
  void send(VersionsRequest request) const;
  void send(StandingsRequest request) const;

  /// The player is asking for turns, and can be paired on a ladder while the result lives.
  std::unique_ptr<RollCall::Visit> attend(RollCall::Caller caller) const;

  /// For actors outside the system, such as a coordinator, to reach these.
  const ContextPtr& context() const;

  /// Has the actors look at the clock now, and record any interruption.
  void check_deadlines() const;

  /// Fault injection: the actor dies as it would in a crash.
  void kill(Role role) const;
  void kill(events::GameId game) const;

  /// How many actors have been replaced, after a crash or at a new epoch.
  std::uint64_t restarts() const;

  /// An actor that keeps dying, such as "the matchmaker", if there is one.
  std::optional<std::string> crash_loop() const;

 private:
  struct Actors;
  std::unique_ptr<Actors> actors_;
};

}  // namespace hnefatafl::actors
