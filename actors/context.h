#pragma once

#include <caf/send.hpp>

#include <atomic>
#include <mutex>
#include <utility>

#include "actors/protocol.h"
#include "actors/runtime/crash_loops.h"
#include "actors/runtime/diagnostics.h"

namespace hnefatafl::actors {

/// A fixed address for a role: it refers to the role's current actor across respawns. Thread-safe.
template <class Handle, Handle (*Spawn)(caf::actor_system&, const ContextPtr&)>
class Address {
 public:
  Handle get() const {
    const std::scoped_lock lock(mutex_);
    return handle_;
  }

  template <class Message>
  void send(Message message) const {
    caf::anon_send(get(), std::move(message));
  }

  /// The lock is held during the spawn, so that no message for the new actor goes to the old one. The old one, if it
  /// lives, drains its mailbox and stops.
  void respawn(caf::actor_system& system, const ContextPtr& context) {
    std::unique_lock lock(mutex_);
    const Handle previous = std::exchange(handle_, Spawn(system, context));
    lock.unlock();
    caf::anon_send_exit(previous, caf::exit_reason::user_shutdown);
  }

  void close() {
    std::unique_lock lock(mutex_);
    const Handle last = std::exchange(handle_, nullptr);
    lock.unlock();
    caf::anon_send_exit(last, caf::exit_reason::user_shutdown);
  }

 private:
  mutable std::mutex mutex_;
  Handle handle_;
};

/// What every actor is given.
struct Context : Environment {
  explicit Context(const Environment& environment) : Environment(environment) {}

  /// Load shedding: at the memory limit, refuses a decision that would add an account, a game or a tournament.
  events::Decision unless_memory_is_full(events::Decision decision) const {
    if (decision.events.empty() || !is_memory_full()) return decision;
    return refuse(events::Refusal::Code::unavailable,
                  "The server has reached its memory limit, and takes no new accounts, games or tournaments. Games "
                  "under way go on.");
  }

  /// Tells the operator, and says whether that actor keeps dying.
  bool note_death(const std::string& actor, const std::string& cause) {
    report(Severity::error, actor + " died: " + cause);
    return crash_loops.note_death(actor, clock.now());
  }

  template <class Visit>
  void visit(Role role, Visit visit_address) {
    switch (role) {
      case Role::registrar: return visit_address(registrar);
      case Role::matchmaker: return visit_address(matchmaker);
      case Role::rating_board: return visit_address(rating_board);
      case Role::game_supervisor: return visit_address(game_supervisor);
      case Role::house_player: return visit_address(house_player);
      case Role::director: return visit_address(director);
    }
  }

  Address<RegistrarActor, spawn_registrar> registrar;
  Address<MatchmakerActor, spawn_matchmaker> matchmaker;
  Address<RatingBoardActor, spawn_rating_board> rating_board;
  Address<GameSupervisorActor, spawn_game_supervisor> game_supervisor;
  Address<HousePlayerActor, spawn_house_player> house_player;
  Address<DirectorActor, spawn_director> director;
  std::atomic<std::uint64_t> restarts = 0;
  CrashLoops crash_loops;
  std::shared_ptr<RollCall> roll_call = std::make_shared<RollCall>();
};

}  // namespace hnefatafl::actors
