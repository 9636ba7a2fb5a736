#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <variant>

#include "events/support/ids.h"
#include "http/transport/event_loop.h"

namespace hnefatafl::http {

/// Held requests, such as long polls. Each waits for its deadline or for an event of one subject: a game, a player's
/// queue entry, turns or challenges, one challenge, a tournament or the whole log. None takes a thread.
class WaitingRoom {
 public:
  using AnyEvent = std::monostate;
  enum class TurnsOf : std::uint32_t {};       ///< A player's number.
  enum class ChallengesOf : std::uint32_t {};  ///< Likewise.
  using Subject = std::variant<AnyEvent, events::GameId, events::PlayerId, TurnsOf, ChallengesOf, events::ChallengeId,
                               events::TournamentId>;
  using Ticket = std::pair<Subject, std::uint64_t>;

  explicit WaitingRoom(Timers& timers) : timers_(timers) {}

  /// `resume` runs once, unless the ticket is cancelled first.
  Ticket hold(Subject subject, SteadyTime deadline, Task resume);
  void cancel(const Ticket& ticket);

  /// Resumes those who are waiting now. They may wait again.
  void notify(Subject subject);
  void notify_all();

  std::size_t size() const { return held_.size(); }

 private:
  struct Held {
    Timers::Id timer;
    Task resume;
  };

  void release(const Ticket& ticket);

  Timers& timers_;
  std::map<Ticket, Held> held_;
  std::uint64_t issued_ = 0;
};

}  // namespace hnefatafl::http
