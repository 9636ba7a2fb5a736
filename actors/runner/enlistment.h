#pragma once

#include "actors/runner/assignment.h"
#include "events/tournament/workers.h"

namespace hnefatafl::actors {

/// A host's name, an `id name` or an option, which may be any bytes, as the log keeps it.
std::string stored_text(const std::string& text);

/// A worker's first message.
struct Enlist {
  std::uint32_t runners = 0;
  std::string host;
  std::vector<EngineIdentity> engines;
};

/// The names of the contenders that the worker has no engine for.
std::vector<std::string> engines_missing(const Enlist& enlist, const std::vector<Contender>& contenders);

/// What the log is to say of the worker, which must lack no engine. Its texts may be any bytes.
events::AdmitWorker admission_of(const Enlist& enlist, const std::vector<Contender>& contenders);

}  // namespace hnefatafl::actors
