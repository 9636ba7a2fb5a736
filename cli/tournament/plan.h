#pragma once

#include <optional>

#include "actors/runner/engine_pool.h"
#include "actors/runner/network.h"
#include "cli/display/standings_text.h"
#include "events/tournament/events.h"

namespace hnefatafl::cli {

/// A run of the `tournament` command, with its flags checked.
struct TournamentPlan {
  std::vector<actors::NamedEngine> engines;
  std::vector<actors::Contender> contenders;  ///< The same engines, with what every machine plays them by.
  events::TournamentRules rules;
  bool has_chosen_seed = false;  ///< If not, it resumes a tournament of any seed.
  bool allows_different_engines = false;
  int concurrency = 1;
  std::optional<std::string> data;
  std::optional<actors::NetworkAddress> listen;
  events::Millis worker_timeout = actors::kUsualWorkerTimeout;
  StandingsFormat output;
};

/// Plays or resumes the tournament, and prints the standings. Throws after that if it is not finished.
void run_tournament(const TournamentPlan& plan);

}  // namespace hnefatafl::cli
