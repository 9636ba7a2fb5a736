#include "actors/runner/enlistment.h"

#include <fmt/format.h>

#include <algorithm>

#include "actors/runner/engine_setup.h"
#include "engine/util/ascii.h"
#include "events/support/unicode.h"
#include "events/tournament/commands.h"

namespace hnefatafl::actors {

std::string stored_text(const std::string& text) { return events::storable(text, events::kLongestEngineText); }

std::optional<std::string> fault_in_variant(const std::vector<EngineIdentity>& engines, engine::Variant variant) {
  for (const EngineIdentity& each : engines) {
    if (!each.plays[variant]) return each.name + " " + lack_of(variant, each.protocol);
  }
  return std::nullopt;
}

std::optional<std::string> fault_in_worker(const Enlist& enlist, const std::vector<Contender>& contenders,
                                           engine::Variant variant) {
  std::vector<std::string> missing;
  std::vector<EngineIdentity> needed;
  for (const Contender& contender : contenders) {
    const auto found = std::ranges::find(enlist.engines, contender.name, &EngineIdentity::name);
    if (found == enlist.engines.end()) {
      missing.push_back(contender.name);
    } else if (found->protocol != contender.protocol) {
      return fmt::format("its engine {} needs --protocol {}", contender.name,
                         kProtocolNames.at(static_cast<std::size_t>(contender.protocol)));
    } else {
      needed.push_back(*found);
    }
  }
  if (missing.empty()) return fault_in_variant(needed, variant);
  return fmt::format("it needs --engine NAME=CMD for each of these names: {}", fmt::join(missing, ", "));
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
