#include "actors/runner/engine_pool.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/util/ascii.h"

namespace hnefatafl::actors {
namespace {

constexpr int kTriesToRestart = 3;

class CannotStart : public std::runtime_error {
 public:
  CannotStart(const NamedEngine& named, const EngineFailure& failure)
      : std::runtime_error(fmt::format("cannot start {}: {}{}", named.name, failure.what(), named.advice)) {}
};

}  // namespace

EnginePool::EnginePool(std::vector<NamedEngine> engines, const Latch& interrupt)
    : engines_(std::move(engines)), interrupt_(interrupt) {}

const NamedEngine& EnginePool::named(const std::string& name) const {
  const auto found = std::ranges::find(engines_, name, &NamedEngine::name);
  if (found == engines_.end()) throw std::runtime_error("there is no engine named " + engine::quote(name));
  return *found;
}

std::unique_ptr<UciEngine> EnginePool::take(const std::string& name, Use use, engine::Variant variant,
                                            const std::vector<EngineOption>& options) {
  std::unique_lock lock(mutex_);
  auto used = idle_.extract(name);
  lock.unlock();
  if (used) {
    try {
      used.mapped()->set_unless_set(options);
      used.mapped()->set_variant(variant);
      if (use == Use::new_game) used.mapped()->new_game();
      return std::move(used.mapped());
    } catch (const std::runtime_error&) {
      used = {};  // An idle process that has failed is replaced, and forfeits no game. A bad option shows below.
    }
  }
  auto fresh = start(name, kTriesToRestart, options);
  fresh->set_variant(variant);
  fresh->new_game();
  return fresh;
}

void EnginePool::put_back(const std::string& name, std::unique_ptr<UciEngine> process) {
  const std::scoped_lock lock(mutex_);
  idle_.emplace(name, std::move(process));
}

std::vector<EngineIdentity> EnginePool::try_out() {
  std::vector<EngineIdentity> identities;
  for (const NamedEngine& each : engines_) {
    std::unique_ptr<UciEngine> process;
    identities.push_back(identify(each, process));
    if (process) put_back(each.name, std::move(process));
  }
  return identities;
}

std::vector<EngineIdentity> EnginePool::identify_those_here() const {
  std::vector<EngineIdentity> identities;
  for (const NamedEngine& each : engines_) {
    try {
      std::unique_ptr<UciEngine> process;
      identities.push_back(identify(each, process));
    } catch (const CannotStart&) {
      continue;
    }
  }
  return identities;
}

// Only a UCI engine leaves a process that can be used again.
EngineIdentity EnginePool::identify(const NamedEngine& named, std::unique_ptr<UciEngine>& process) const {
  EngineIdentity identity{named.name, "", without_overridden(named.setup.options), named.setup.protocol};
  if (const auto level = built_in_level(named.setup.command)) {
    identity.id_name =
        fmt::format("hnefatafl " HNEFATAFL_VERSION " {}", *level == 0 ? "random" : fmt::format("house:{}", *level));
    identity.plays.values.fill(true);
  } else if (named.setup.protocol == Protocol::bologna) {
    try {
      identity.id_name = BolognaBot::try_out(named.setup, interrupt_);
    } catch (const EngineFailure& failure) {
      throw CannotStart(named, failure);
    }
    identity.plays[engine::bologna::kVariant] = true;
  } else {
    process = start(named.name, 1);
    identity.id_name = process->id_name();
    identity.plays = engine::for_each_variant([&process](engine::Variant variant) { return process->plays(variant); });
  }
  return identity;
}

std::unique_ptr<UciEngine> EnginePool::start(const std::string& name, int tries,
                                             const std::vector<EngineOption>& options) const {
  for (;;) {
    try {
      auto process = std::make_unique<UciEngine>(setup_of(name), &interrupt_);
      process->set_unless_set(options);
      return process;
    } catch (const EngineFailure& failure) {
      if (--tries == 0) throw CannotStart(named(name), failure);
    } catch (const engine::uci::BadOption& fault) {
      throw std::runtime_error(fmt::format("cannot start {}: {}", name, fault.what()));
    }
  }
}

}  // namespace hnefatafl::actors
