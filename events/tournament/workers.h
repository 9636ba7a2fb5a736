// Keeping a tournament fair when several machines play its games.

#pragma once

#include "events/support/decision.h"
#include "events/tournament/tournament.h"

namespace hnefatafl::events {

inline constexpr std::size_t kMostWorkers = 10'000;

struct AdmitWorker {
  WorkerJoined worker;               ///< Its number is allotted here.
  std::vector<std::string> names{};  ///< Of the entrants, for a refusal.
  bool allows_different_engines = false;
};

/// Refuses, as `forbidden`, a worker whose engines identify differently or have options of their own.
Decision decide(const Tournaments& tournaments, const AdmitWorker& command);

/// The entrant's `id name`: as it was declared, or else as the first worker gave it.
std::optional<std::string> id_name_of(const Tournament& tournament, std::size_t place);

struct WorkerWarning {
  enum class Kind : std::uint8_t { different_engines, failures, results };

  std::uint32_t worker = 0;
  Kind kind = Kind::results;
  std::string text;
};

/// The workers that cast doubt on the standings.
std::vector<WorkerWarning> worker_warnings(const Tournament& tournament, const Accounts& accounts);

}  // namespace hnefatafl::events
