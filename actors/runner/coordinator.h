#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "actors/runner/assignment.h"
#include "actors/system.h"

namespace hnefatafl::actors {

inline constexpr events::Millis kUsualWorkerTimeout{20'000};

/// How a coordinator or a worker reaches the user. They are called on any thread.
struct RunCallbacks {
  std::function<void(const std::string&)> on_notice;
  std::function<void(const std::string& fault)> on_end;  ///< The fault is empty if all went well.
};

struct CoordinatorSetup {
  events::TournamentId tournament{};
  std::vector<events::PlayerId> players{};
  engine::Variant variant = engine::kDefaultVariant;
  std::vector<Contender> contenders{};  ///< One for each player.
  bool allows_different_engines = false;
  std::uint32_t seed = 0;
  bool keeps_notes = false;
  events::Millis worker_timeout{};  ///< A worker with no heartbeat for this long counts as dead.
  RunCallbacks callbacks{};
};

/// The actor that assigns a tournament's games to workers, and passes their reports to the games' actors. A game whose
/// worker dies is reassigned.
class Coordinator {
 public:
  struct Actor;

  Coordinator(caf::actor_system& actor_system, const System& system, CoordinatorSetup setup);

  /// Waits until the reports received are in the log, and briefly for the workers to disconnect.
  ~Coordinator();
  Coordinator(const Coordinator&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;

  const Actor& actor() const { return *actor_; }

 private:
  caf::actor_system& actor_system_;
  std::unique_ptr<Actor> actor_;
};

}  // namespace hnefatafl::actors
