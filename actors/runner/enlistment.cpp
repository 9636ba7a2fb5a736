#include "actors/runner/enlistment.h"

#include <algorithm>

#include "engine/util/ascii.h"
#include "events/support/unicode.h"
#include "events/tournament/commands.h"

namespace hnefatafl::actors {

std::string stored_text(const std::string& text) { return events::storable(text, events::kLongestEngineText); }

std::vector<std::string> engines_missing(const Enlist& enlist, const std::vector<Contender>& contenders) {
  std::vector<std::string> missing;
  for (const Contender& contender : contenders) {
    if (std::ranges::count(enlist.engines, contender.name, &EngineIdentity::name) == 0)
      missing.push_back(contender.name);
  }
  return missing;
}

events::AdmitWorker admission_of(const Enlist& enlist, const std::vector<Contender>& contenders) {
  events::AdmitWorker admission{
      {.host = stored_text(enlist.host), .concurrency = std::min(enlist.runners, events::kMostGamesAtOnce)}};
  events::WorkerJoined& worker = admission.worker;
  for (const Contender& contender : contenders) {
    const EngineIdentity& engine = *std::ranges::find(enlist.engines, contender.name, &EngineIdentity::name);
    admission.names.push_back(contender.name);
    worker.id_names.push_back(stored_text(engine.id_name));
    for (const EngineOption& own : engine.options) {
      const bool is_shared = std::ranges::any_of(contender.options, [&own](const EngineOption& option) {
        return engine::equal_ignoring_case(option.name, own.name) && option.value == own.value;
      });
      if (!is_shared && worker.own_options.size() < events::kMostEngineOptions)
        worker.own_options.push_back(stored_text(contender.name + ": " + own.text()));
    }
  }
  return admission;
}

}  // namespace hnefatafl::actors
