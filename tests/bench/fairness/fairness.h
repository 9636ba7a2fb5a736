// The parts of fairness_bench.
#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "tests/bench/bench.h"
#include "tests/support/client.h"

namespace hnefatafl::test {

void measure_bystander(Bench& bench);
void measure_house(Bench& bench);
void measure_matching(Bench& bench);
void measure_memory_limit(Bench& bench);
void measure_pauses(Bench& bench);

/// A player with a name that no other has.
Client newcomer(std::uint16_t port);
/// The keys of that many such players.
std::vector<std::string> newcomers(std::uint16_t port, std::size_t count);
/// Has each wait in the queue for a human, of whom there is none.
void queue_in_vain(std::uint16_t port, const std::vector<std::string>& keys);
/// Creates a tournament that its creator has joined, and gives the query that names it.
std::string open_tournament(Client& creator, std::string_view rules);

/// One round of a load. It throws if the server does not answer as it should.
using Round = std::function<void()>;

struct Load {
  std::string name;
  std::vector<std::string> routes;  ///< Those of which it is the costliest use.
  /// What it sets up lasts as long as the round does.
  std::function<Round(std::uint16_t port)> prepare;
};

/// For a server whose first tournament is over, and has that many games.
std::vector<Load> loads_on(std::size_t games);

Round hoard_replies(std::uint16_t port);
Round forfeit_a_million(std::uint16_t port);
Round keep_the_house_busy(std::uint16_t port);

}  // namespace hnefatafl::test
