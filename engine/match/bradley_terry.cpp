#include "engine/match/bradley_terry.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace hnefatafl::engine {
namespace {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

constexpr double kSettledStep = 1e-5;
constexpr double kLongestStep = 1.5;

/// A prior so precise that no results move its rating.
constexpr double kInformationOfAnchor = 1e18;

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

double drawn_pairs_of(const BradleyTerry::Penalty& penalty, std::size_t meeting) {
  return penalty.drawn_pairs.empty() ? 0 : penalty.drawn_pairs[meeting];
}

}  // namespace

BradleyTerry::BradleyTerry(std::size_t players, const std::vector<HeadToHead>& results, Anchors anchors)
    : results_(&results), anchors_(std::move(anchors)), ratings_(players) {
  for (std::size_t player = 0; player < anchors_.size(); ++player) ratings_[player] = anchors_[player].value_or(0);
  invert_information({});
}

void BradleyTerry::fit(const Penalty& penalty, int most_steps) {
  for (double longest = 1; longest > kSettledStep && most_steps > 0; --most_steps) {
    invert_information(penalty);
    Vector gradient(ratings_.size());
    add_scaled(gradient, ratings_, -penalty.ridge);
    for (std::size_t i = 0; const HeadToHead& meeting : results()) {
      const double expected = expected_score(meeting);
      const double surplus = meeting.results.pairs() * (meeting.results.score() - expected) +
                             drawn_pairs_of(penalty, i++) * (0.5 - expected);
      gradient[meeting.first] += surplus;
      gradient[meeting.second] -= surplus;
    }
    Vector step(ratings_.size());
    for (std::size_t player = 0; player < step.size(); ++player)
      add_scaled(step, inverse_information_[player], gradient[player]);
    // Capped, so that it cannot overshoot far.
    longest = std::max(std::ranges::max(step), -std::ranges::min(step));
    add_scaled(ratings_, step, kLongestStep / std::max(longest, kLongestStep));
  }
}

double BradleyTerry::expected_score(const HeadToHead& meeting) const {
  return 1 / (1 + std::exp(ratings_[meeting.second] - ratings_[meeting.first]));
}

double BradleyTerry::unit_variance(const HeadToHead& meeting) const {
  const double expected = expected_score(meeting);
  return expected * (1 - expected);
}

double BradleyTerry::leverage(const HeadToHead& meeting) const {
  return unit_variance(meeting) * (influence(meeting, meeting.first) - influence(meeting, meeting.second));
}

double BradleyTerry::total_variance() const {
  double total = 0;
  for (std::size_t player = 0; const Vector& row : inverse_information_) total += row[player++];
  // Less the variance of the mean, which is fixed at 0.
  return total - std::accumulate(inverse_information_[0].begin(), inverse_information_[0].end(), 0.0);
}

void BradleyTerry::invert_information(const Penalty& penalty) {
  // The ones pin the mean, which the results leave free. They cancel in any difference of two rows of the inverse.
  Matrix information(ratings_.size(), Vector(ratings_.size(), anchors_.empty() ? 1 : 0));
  for (std::size_t player = 0; player < ratings_.size(); ++player)
    information[player][player] += !anchors_.empty() && anchors_[player] ? kInformationOfAnchor : penalty.ridge;
  for (std::size_t i = 0; const HeadToHead& meeting : results()) {
    const double weight = (meeting.results.pairs() + drawn_pairs_of(penalty, i++)) * unit_variance(meeting);
    information[meeting.first][meeting.first] += weight;
    information[meeting.second][meeting.second] += weight;
    information[meeting.first][meeting.second] -= weight;
    information[meeting.second][meeting.first] -= weight;
  }
  inverse_information_ = inverse_of(std::move(information));
}

}  // namespace hnefatafl::engine
