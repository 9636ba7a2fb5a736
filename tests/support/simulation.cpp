#include "tests/support/simulation.h"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/scheduler/test_coordinator.hpp>

#include <vector>

namespace hnefatafl::test {
namespace {

struct Config : caf::actor_system_config {
  Config() { set("scheduler.policy", caf::atom("testing")); }
};

struct SchedulerClock : actors::Clock {
  events::Instant now() const override {
    if (std::exchange(is_broken, false)) throw std::runtime_error("the clock is broken");
    return std::chrono::floor<events::Millis>(start + source->now().time_since_epoch());
  }
  events::Instant start;
  const caf::actor_clock* source = nullptr;
  mutable bool is_broken = false;
};

struct HeldSearches : actors::SearchPool {
  void submit(actors::Lane /*lane*/, Job job) override { jobs.push_back(std::move(job)); }
  std::vector<Job> jobs;
};

}  // namespace

struct Simulation::Parts {
  explicit Parts(events::Log* given) : log(given != nullptr ? *given : own_log) {}

  caf::scheduler::test_coordinator& scheduler() {
    return dynamic_cast<caf::scheduler::test_coordinator&>(caf.scheduler());
  }

  void beat() {
    if (turn_clocks->beat()) system->check_deadlines();
    turn_clocks->time().raise_watermark(turn_clocks->time().now());
    is_beating = true;
  }

  bool is_beating = false;
  events::Log own_log;
  events::Log& log;
  events::Keyring keyring;
  SchedulerClock clock;
  std::optional<actors::TurnClocks> turn_clocks;
  HeldSearches searches;
  Config config;
  caf::actor_system caf{config};
  std::optional<actors::System> system;
};

Simulation::Simulation(events::QueueSettings settings, const Origin& origin)
    : parts_(std::make_unique<Parts>(origin.log)) {
  parts_->clock.start = origin.time;
  parts_->clock.source = &parts_->caf.clock();
  parts_->turn_clocks.emplace(log(), parts_->clock);
  parts_->system.emplace(parts_->caf, actors::Environment{log(),
                                                          parts_->keyring,
                                                          parts_->clock,
                                                          *parts_->turn_clocks,
                                                          parts_->searches,
                                                          parts_->searches,
                                                          settings,
                                                          origin.seed,
                                                          {},
                                                          origin.is_memory_full});
  parts_->turn_clocks->start();
}

Simulation::~Simulation() {
  parts_->searches.jobs.clear();
  parts_->system.reset();
  run();
}

events::Log& Simulation::log() { return parts_->log; }

const actors::System& Simulation::system() const { return *parts_->system; }

events::Instant Simulation::now() const { return parts_->clock.now(); }

bool Simulation::deliver_one(std::size_t choice) {
  auto& ready = parts_->scheduler().jobs;
  if (!ready.empty()) std::swap(ready.front(), ready[choice % ready.size()]);
  return parts_->scheduler().try_run_once();
}

bool Simulation::run_one_search(std::size_t choice) {
  auto& jobs = parts_->searches.jobs;
  if (jobs.empty()) return false;
  std::swap(jobs.back(), jobs[choice % jobs.size()]);
  const auto job = std::move(jobs.back());
  jobs.pop_back();
  job({});
  return true;
}

void Simulation::advance(events::Millis time) {
  do {
    const events::Millis step = parts_->is_beating ? std::min(time, actors::kBeatPeriod) : time;
    parts_->scheduler().advance_time(step);
    if (parts_->is_beating) parts_->beat();
    time -= step;
  } while (time > events::Millis{0});
}

void Simulation::pause(events::Millis time) {
  parts_->beat();
  parts_->scheduler().advance_time(time);
  parts_->beat();
}

void Simulation::break_clock_once() { parts_->clock.is_broken = true; }

actors::Arrival Simulation::arrival() const { return parts_->turn_clocks->time().arrival(); }

void Simulation::run() { parts_->scheduler().run(); }

void Simulation::pass(events::Millis time) {
  run();
  advance(time);
  run();
}

std::size_t Simulation::run_searches() {
  const auto jobs = std::exchange(parts_->searches.jobs, {});
  for (const auto& job : jobs) job({});
  run();
  return jobs.size();
}

events::PlayerId Simulation::add_player(const std::string& name) {
  return ask<actors::RegisterRequest>({name}).value.player;
}

events::GameId Simulation::start_game(events::PlayerId attackers, events::PlayerId defenders) {
  ask<actors::JoinRequest>({{attackers, events::WantOpponent::any, events::WantSide::attackers}});
  ask<actors::JoinRequest>({{defenders, events::WantOpponent::any, events::WantSide::defenders}});
  return fold<events::Queue>(log()).active_game_of(attackers).value();
}

}  // namespace hnefatafl::test
