#include "engine/match/rating_fit.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace hnefatafl::engine {
namespace {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;
using Results = std::vector<HeadToHead>;

constexpr int kMaxIterations = 100;
constexpr double kToleranceElo = 1e-3;
constexpr double kMaxStepElo = 200;

void add_scaled(Vector& sum, const Vector& term, double factor) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * term[i];
}

/// Gauss-Jordan in place. A positive definite matrix needs no pivoting.
Matrix inverse_of(Matrix matrix) {
  for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
    const double scale = 1 / std::exchange(matrix[pivot][pivot], 1);
    for (double& entry : matrix[pivot]) entry *= scale;
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row != pivot) add_scaled(matrix[row], matrix[pivot], -std::exchange(matrix[row][pivot], 0));
    }
  }
  return matrix;
}

/// Depth-first search from `start`, with an edge from a player to each one against whom its score passes `leads_on`.
std::vector<bool> reached_from(std::size_t start, std::size_t players, const Results& results,
                               const std::function<bool(double score)>& leads_on) {
  std::vector<std::vector<std::size_t>> next(players);
  for (const HeadToHead& each : results) {
    if (leads_on(each.results.score())) next[each.first].push_back(each.second);
    if (leads_on(1 - each.results.score())) next[each.second].push_back(each.first);
  }
  std::vector<bool> reached(players);
  for (std::vector<std::size_t> open{start}; !open.empty();) {
    const std::size_t player = open.back();
    open.pop_back();
    if (!reached[player]) open.insert(open.end(), next[player].begin(), next[player].end());
    reached[player] = true;
  }
  return reached;
}

/// Ford's condition: the ratings are finite only if the graph of who has scored against whom is strongly connected.
bool has_finite_fit(std::size_t players, const Results& results) {
  const std::vector<bool> all(players, true);
  return reached_from(0, players, results, [](double score) { return score > 0; }) == all &&
         reached_from(0, players, results, [](double score) { return score < 1; }) == all;
}

/// The inverse Fisher information: how the ratings, in Elo and summing to 0, respond to a point more for each player.
Matrix inverse_information_at(const Vector& ratings, const Results& results) {
  // The ones pin the mean, which the results leave free. They cancel in any difference of two rows of the inverse.
  Matrix information(ratings.size(), Vector(ratings.size(), 1 / kEloPerLogOdds));
  for (const auto& [first, second, pairs] : results) {
    const double expected = score_at(ratings[first] - ratings[second]);
    const double weight = pairs.pairs() * expected * (1 - expected) / kEloPerLogOdds;
    information[first][first] += weight;
    information[second][second] += weight;
    information[first][second] -= weight;
    information[second][first] -= weight;
  }
  return inverse_of(std::move(information));
}

/// One step of Newton's method, capped so that it cannot overshoot far. Says whether the ratings have converged.
bool newton_step(Vector& ratings, const Results& results, const Matrix& inverse_information) {
  Vector gradient(ratings.size());
  for (const auto& [first, second, pairs] : results) {
    const double points = pairs.pairs() * (pairs.score() - score_at(ratings[first] - ratings[second]));
    gradient[first] += points;
    gradient[second] -= points;
  }
  Vector step(ratings.size());
  for (std::size_t player = 0; player < ratings.size(); ++player)
    add_scaled(step, inverse_information[player], gradient[player]);
  const double longest = std::max(std::ranges::max(step), -std::ranges::min(step));
  add_scaled(ratings, step, kMaxStepElo / std::max(longest, kMaxStepElo));
  return longest < kToleranceElo;
}

/// Fits one connected component: the results must link all the players.
std::vector<EloEstimate> fit_component(std::size_t players, Results results) {
  if (!has_finite_fit(players, results)) {
    for (HeadToHead& each : results) ++each.results.counts[2];
  }
  Vector ratings(players);
  Matrix inverse_information;
  for (int step = 0; step < kMaxIterations; ++step) {
    inverse_information = inverse_information_at(ratings, results);
    if (newton_step(ratings, results, inverse_information)) break;
  }

  // Sandwich estimator: the model's own variance knows nothing of draws or pairs, so the observed residuals stand in.
  Vector variances(players);
  for (const auto& [first, second, pairs] : results) {
    const double squared_residuals = pairs.pairs() * pairs.spread_around(score_at(ratings[first] - ratings[second]));
    for (std::size_t player = 0; player < players; ++player) {
      const double influence = inverse_information[first][player] - inverse_information[second][player];
      variances[player] += squared_residuals * influence * influence;
    }
  }
  std::vector<EloEstimate> estimates(players);
  for (std::size_t player = 0; player < players; ++player) {
    const double elo = ratings[player];
    const double deviation = std::sqrt(variances[player]);
    estimates[player] = deviation < kToleranceElo
                            ? EloEstimate{elo}
                            : EloEstimate{elo, kDeviationsFor95 * deviation, chance_above_zero(elo, deviation)};
  }
  return estimates;
}

std::vector<std::optional<EloEstimate>> fit_two(const Results& results) {
  std::array<Pentanomial, 2> totals;
  for (const auto& [first, second, pairs] : results) {
    for (std::size_t i = 0; i < pairs.counts.size(); ++i) {
      totals.at(first).counts.at(i) += pairs.counts.at(i);
      totals.at(second).counts.at(4 - i) += pairs.counts.at(i);
    }
  }
  return {estimate_elo(totals[0]), estimate_elo(totals[1])};
}

}  // namespace

std::vector<std::optional<EloEstimate>> fit_ratings(std::size_t players, std::span<const HeadToHead> results) {
  Results unfitted(results.begin(), results.end());
  std::erase_if(unfitted, [](const HeadToHead& each) { return each.results.pairs() == 0; });
  if (players == 2) return fit_two(unfitted);

  std::vector<std::optional<EloEstimate>> estimates(players);
  while (!unfitted.empty()) {
    const auto is_linked = reached_from(unfitted.front().first, players, unfitted, [](double) { return true; });
    std::vector<std::uint32_t> place(players);
    std::uint32_t size = 0;
    for (std::size_t player = 0; player < players; ++player) place[player] = is_linked[player] ? size++ : 0;
    Results group;
    std::erase_if(unfitted, [&](const HeadToHead& each) {
      if (is_linked[each.first]) group.push_back({place[each.first], place[each.second], each.results});
      return is_linked[each.first];
    });
    const std::vector<EloEstimate> fitted = fit_component(size, std::move(group));
    for (std::size_t player = 0; player < players; ++player) {
      if (is_linked[player]) estimates[player] = fitted[place[player]];
    }
  }
  return estimates;
}

}  // namespace hnefatafl::engine
