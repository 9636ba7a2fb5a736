#include "events/tournament/workers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/util/ascii.h"
#include "events/tournament/commands.h"

namespace hnefatafl::events {
namespace {

using StratumTallies = std::map<WorkerRecord::Stratum, Tally>;

/// A worker's engines keep failing if they lose this many games so, and this share of its games.
constexpr std::uint32_t kFewestFailures = 3;
constexpr double kShareOfFailures = 0.1;

/// High, since it is looked for in every worker and engine, again and again as the games come in.
constexpr double kDeviationsApart = 4;

/// How the worker's engines differ from the tournament's, if they do.
std::optional<std::string> difference_of(const WorkerJoined& worker, const Tournament& tournament,
                                         const std::vector<std::string>& names) {
  for (std::size_t place = 0; place < std::min(names.size(), worker.id_names.size()); ++place) {
    if (const auto wanted = id_name_of(tournament, place); wanted && wanted != worker.id_names[place])
      return fmt::format(R"(its engine {} identifies as "{}", and the tournament's as "{}")", names[place],
                         worker.id_names[place], *wanted);
  }
  if (worker.own_options.empty()) return std::nullopt;
  return fmt::format("it has options that the tournament has not ({})", fmt::join(worker.own_options, ", "));
}

/// One engine's half points on one worker, against what it scores elsewhere with the same opponents and sides.
struct Comparison {
  double games = 0;
  double scored = 0;
  double as_elsewhere = 0;
  double surplus = 0;
  double variance = 0;

  /// The Cochran-Mantel-Haenszel statistic, with a continuity correction.
  double deviations() const { return variance > 0 ? (std::abs(surplus) - 1) / std::sqrt(variance) : 0; }

  void add(const Tally& here, const Tally& all) {
    const double own = here.games();
    const double total = all.games();
    if (own == total) return;
    const double mean = all.half_points() / total;
    games += own;
    scored += here.half_points();
    as_elsewhere += own * (all.half_points() - here.half_points()) / (total - own);
    surplus += here.half_points() - own * mean;
    variance += own * (total - own) / (total - 1) * ((4.0 * all.wins + all.draws) / total - mean * mean);
  }
};

struct Outlier {
  const WorkerRecord* worker = nullptr;
  std::size_t place = 0;
  Comparison comparison{};
};

/// Of two that are as far apart as each other, it takes the later worker and the earlier engine.
Outlier furthest_apart(const std::vector<const WorkerRecord*>& workers, const Tournament& tournament) {
  StratumTallies all;
  for (const WorkerRecord* worker : workers) {
    for (const auto& [stratum, tally] : worker->results) all[stratum] += tally;
  }
  Outlier furthest;
  for (const WorkerRecord* worker : workers | std::views::reverse) {
    std::vector<Comparison> by_place(tournament.entrants.size());
    for (const auto& [stratum, tally] : worker->results) {
      const Meeting& meeting = tournament.meetings[stratum.first];
      by_place[meeting.first].add(tally, all[stratum]);
      by_place[meeting.second].add(tally.for_opponent(), all[stratum].for_opponent());
    }
    for (std::size_t place = 0; place < by_place.size(); ++place) {
      if (by_place[place].deviations() > furthest.comparison.deviations() + 1e-6)
        furthest = {worker, place, by_place[place]};
    }
  }
  return furthest;
}

}  // namespace

Decision decide(const Tournaments& tournaments, const AdmitWorker& command) {
  const Tournament* tournament = tournaments.find(command.worker.tournament);
  if (tournament == nullptr) return {.refusal = no_such_tournament(command.worker.tournament)};
  if (tournament->status != TournamentStatus::running) return refuse(Refusal::Code::wrong_state, "it is over");
  if (tournament->workers.size() >= kMostWorkers)
    return refuse(Refusal::Code::forbidden, fmt::format("a tournament can have {} workers at most", kMostWorkers));
  const auto difference = difference_of(command.worker, *tournament, command.names);
  if (difference && !command.allows_different_engines)
    return refuse(Refusal::Code::forbidden, *difference + "; tournament --allow-different-engines would let it play");
  WorkerJoined joined = command.worker;
  joined.worker = static_cast<std::uint32_t>(tournament->workers.size() + 1);
  return record(std::move(joined));
}

std::optional<std::string> id_name_of(const Tournament& tournament, std::size_t place) {
  if (const auto& engine = tournament.entrants.at(place).engine; engine && engine->id_name) return engine->id_name;
  if (tournament.workers.empty()) return std::nullopt;
  return tournament.workers.front().joined->id_names.at(place);
}

std::vector<WorkerWarning> worker_warnings(const Tournament& tournament, const Accounts& accounts) {
  using enum WorkerWarning::Kind;
  if (tournament.workers.empty()) return {};
  std::vector<std::string> names(tournament.entrants.size());
  std::ranges::transform(tournament.entrants, names.begin(),
                         [&](const Entrant& each) { return accounts.at(each.player).name; });
  std::vector<WorkerWarning> warnings;
  const auto warn = [&](const WorkerRecord& worker, WorkerWarning::Kind kind, const std::string& text) {
    warnings.push_back({worker.joined->worker, kind,
                        fmt::format("Worker {} on {}: {}.", worker.joined->worker, worker.joined->host, text)});
  };
  std::vector<const WorkerRecord*> compared;
  for (const WorkerRecord& worker : tournament.workers) {
    if (worker.games == 0) continue;
    compared.push_back(&worker);
    if (const auto difference = difference_of(*worker.joined, tournament, names))
      warn(worker, different_engines, *difference);
    if (worker.failures >= kFewestFailures && worker.failures >= kShareOfFailures * worker.games)
      warn(worker, failures,
           fmt::format("its engines keep failing, in {} of its {} games", worker.failures, worker.games));
  }
  // One outlier makes the others look odd too, so each is set aside before the next is looked for.
  for (Outlier outlier; (outlier = furthest_apart(compared, tournament)).comparison.deviations() >= kDeviationsApart;) {
    const Comparison& found = outlier.comparison;
    warn(*outlier.worker, results,
         fmt::format("its results stand far from the rest: {} scores {:.0f}% there, and {:.0f}% elsewhere",
                     names[outlier.place], 50 * found.scored / found.games, 50 * found.as_elsewhere / found.games));
    std::erase(compared, outlier.worker);
  }
  return warnings;
}

}  // namespace hnefatafl::events
