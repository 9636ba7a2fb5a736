// The Bradley-Terry model: a difference of two ratings is the log-odds of the expected score.

#pragma once

#include <optional>
#include <vector>

#include "engine/match/pentanomial.h"

namespace hnefatafl::engine {

/// The pairs between two players, who are numbered from 0.
struct HeadToHead {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  Pentanomial results;  ///< The first player's.
};

/// Fits ratings in log-odds, with a mean of 0. The results must link all the players, and each must have a pair. If
/// some ratings are anchors, those stay as they are in place of the mean, and the results must link each player to one.
class BradleyTerry {
 public:
  /// What pulls the ratings together. Without either, they are finite only if every group has dropped a point.
  struct Penalty {
    std::vector<double> drawn_pairs{};  ///< Added to each meeting, unless empty.
    double ridge = 0;                   ///< The precision of a normal prior around 0, in units of the information.
  };

  /// By player, or empty.
  using Anchors = std::vector<std::optional<double>>;

  /// Begins with equal ratings, but for the anchors. The results must outlive this.
  BradleyTerry(std::size_t players, const std::vector<HeadToHead>& results, Anchors anchors = {});

  /// Newton's method, from the present ratings until they settle or the steps are used up. A step takes cubic time.
  void fit(const Penalty& penalty, int most_steps);

  const std::vector<HeadToHead>& results() const { return *results_; }
  const std::vector<double>& ratings() const { return ratings_; }
  double expected_score(const HeadToHead& meeting) const;

  /// The variance of a pair's share if a pair were one game without draws. The dispersion scales it to the real one.
  double unit_variance(const HeadToHead& meeting) const;

  /// How much a player's rating rises if the first player of a meeting takes one more pair from the second.
  double influence(const HeadToHead& meeting, std::size_t player) const {
    return inverse_information_[meeting.first][player] - inverse_information_[meeting.second][player];
  }

  /// How far the fit follows one pair of a meeting, from 0 to 1: the part of its residual that is fitted away.
  double leverage(const HeadToHead& meeting) const;

  /// The sum of the ratings' variances at a dispersion of 1.
  double total_variance() const;

 private:
  void invert_information(const Penalty& penalty);

  const std::vector<HeadToHead>* results_;
  Anchors anchors_;
  std::vector<double> ratings_;
  std::vector<std::vector<double>> inverse_information_;
};

}  // namespace hnefatafl::engine
