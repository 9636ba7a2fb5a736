#include "actors/runner/engine_pool.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/util/ascii.h"

namespace hnefatafl::actors {
namespace {

constexpr int kTriesToRestart = 3;

}  // namespace

EnginePool::EnginePool(std::vector<NamedEngine> engines, const Latch& interrupt)
    : engines_(std::move(engines)), interrupt_(interrupt) {}

std::vector<std::string> EnginePool::names() const {
  std::vector<std::string> names(engines_.size());
  std::ranges::transform(engines_, names.begin(), &NamedEngine::name);
  return names;
}

const NamedEngine& EnginePool::named(const std::string& name) const {
  const auto found = std::ranges::find(engines_, name, &NamedEngine::name);
  if (found == engines_.end()) throw std::runtime_error("there is no engine named " + engine::quote(name));
  return *found;
}

std::unique_ptr<UciEngine> EnginePool::take(const std::string& name, Use use) {
  std::unique_lock lock(mutex_);
  auto used = idle_.extract(name);
  lock.unlock();
  if (used) {
    try {
      if (use == Use::new_game) used.mapped()->new_game();
      return std::move(used.mapped());
    } catch (const EngineFailure&) {
      used = {};  // An idle process that has failed is replaced, and forfeits no game.
    }
  }
  auto fresh = start(name, kTriesToRestart);
  fresh->new_game();
  return fresh;
}

void EnginePool::put_back(const std::string& name, std::unique_ptr<UciEngine> process) {
  const std::scoped_lock lock(mutex_);
  idle_.emplace(name, std::move(process));
}

void EnginePool::try_out() {
  for (const auto& [name, setup, advice] : engines_) {
    if (!built_in_level(setup.command)) put_back(name, start(name, 1));
  }
}

std::unique_ptr<UciEngine> EnginePool::start(const std::string& name, int tries) const {
  for (;;) {
    try {
      return std::make_unique<UciEngine>(setup_of(name), &interrupt_);
    } catch (const EngineFailure& failure) {
      if (--tries == 0)
        throw std::runtime_error(fmt::format("cannot start {}: {}{}", name, failure.what(), named(name).advice));
    } catch (const engine::uci::BadOption& fault) {
      throw std::runtime_error(fmt::format("cannot start {}: {}", name, fault.what()));
    }
  }
}

}  // namespace hnefatafl::actors
