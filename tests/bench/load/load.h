// The parts of load_bench.

#pragma once

#include <string>

#include "tests/bench/bench.h"
#include "tests/support/json.h"
#include "tests/support/process.h"

namespace hnefatafl::test {

inline constexpr int kRounds = 5;

/// The requests a second of the bare server.
double baseline_rate(const Bench& bench);

void measure_routes(Bench& bench);
void measure_routes_with_data(Bench& bench);
void measure_long_logs(Bench& bench);
void measure_report(Bench& bench);
void measure_crowd(Bench& bench);
void measure_tournaments(Bench& bench);
void measure_bologna(Bench& bench);
void measure_growth(Bench& bench);
void measure_ladder(Bench& bench);
void measure_ladder_growth(Bench& bench);

/// A shell command after which `hnefatafl` is that program.
std::string setup_for(const std::string& program);

struct Run {
  double seconds = 0;
  Process::Result result;
};

// These throw if a run has gone wrong.

Run timed(const std::string& command, const std::string& setup = "");

/// Has `verify` judge a source, and gives the number of its moves.
std::size_t verified_moves(const std::string& source);
void check_standings(const Json& tournament, std::size_t games_played);

}  // namespace hnefatafl::test
