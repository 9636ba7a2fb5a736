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

/// Why one of the engines cannot play that variant, if so.
std::optional<std::string> fault_in_variant(const std::vector<EngineIdentity>& engines, engine::Variant variant);

/// Why the worker cannot play the contenders' games, if so.
std::optional<std::string> fault_in_worker(const Enlist& enlist, const std::vector<Contender>& contenders,
                                           engine::Variant variant);

/// What the log is to say of the worker, which must lack no engine. Its texts may be any bytes.
events::AdmitWorker admission_of(const Enlist& enlist, const std::vector<Contender>& contenders);

}  // namespace hnefatafl::actors
