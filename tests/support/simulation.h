#pragma once

#include <memory>
#include <optional>
#include <string>

#include "actors/system.h"
#include "tests/support/recorded_events.h"

namespace hnefatafl::test {

/// How a simulated server starts.
struct Origin {
  events::Log* log = nullptr;  ///< It must outlive the server. By default there is a new one, in memory.
  events::Instant time = kMorning;
  std::uint64_t seed = 1;
  std::function<bool()> is_memory_full = [] { return false; };
};

/// The real actors on CAF's deterministic scheduler and clock, all on the test's thread.
class Simulation {
 public:
  explicit Simulation(events::QueueSettings settings = {}, const Origin& origin = {});
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  events::Log& log();
  const actors::System& system() const;

  events::Instant now() const;
  /// Of a request that is read now.
  actors::Arrival arrival() const;

  // Single steps. `choice` is any number, and picks among what is ready. They give false if nothing is.
  bool deliver_one(std::size_t choice);
  bool run_one_search(std::size_t choice);

  /// Moves the clock, and delivers nothing.
  void advance(events::Millis time);
  /// The same, as if the process had been stopped. From the first pause on, a heartbeat runs as the HTTP thread's does.
  void pause(events::Millis time);
  /// Fault injection: the next reading of the clock throws.
  void break_clock_once();

  /// Delivers messages until none is left.
  void run();
  void pass(events::Millis time);

  /// Searches and reads of the archive wait for this call, as they would for a busy pool. Gives how many ran.
  std::size_t run_searches();

  template <class Message>
  actors::Answer<typename Message::Value> ask(typename Message::Question question) {
    using Value = typename Message::Value;
    const auto answer = std::make_shared<std::optional<actors::Answer<Value>>>();
    system().send(
        Message{std::move(question), actors::Reply<Value>([answer](auto given) { *answer = std::move(given); })});
    run();
    return answer->value();
  }

  events::PlayerId add_player(const std::string& name);

  /// Has the two players matched with each other.
  events::GameId start_game(events::PlayerId attackers, events::PlayerId defenders);

  events::Game game(events::GameId id) { return replay_game(log(), id, events::kEndOfLog); }

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hnefatafl::test
