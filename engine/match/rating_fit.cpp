#include "engine/match/rating_fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hnefatafl::engine {
namespace {

using Results = std::vector<HeadToHead>;

constexpr int kMostNewtonSteps = 100;

/// For each rating that is fitted. Firth's bias reduction adds twice as much, but for games that are never drawn.
constexpr double kDrawnPairsPerRating = 0.25;

/// Added to the squared residuals, so that a few pairs that happen to agree cannot give a dispersion near 0.
constexpr double kPriorSquares = 0.1;

/// A player's own dispersion is averaged with the field's, which counts as this many pairs.
constexpr double kFieldPairs = 8;

/// How far beyond its fitted rating a player with all the points, or none, is taken to lie. It moves the mean.
constexpr double kEloBeyondASweep = 200;

double square(double value) { return value * value; }

/// Wallace's approximation, between Student's t and the normal deviate of the same chance.
struct StudentT {
  double freedom;

  double deviations_at(double t) const {
    return std::copysign(std::sqrt(freedom * std::log1p(t * t / freedom)), t) * factor();
  }
  double t_at(double deviations) const {
    return std::sqrt(freedom * std::expm1(square(deviations / factor()) / freedom));
  }
  double factor() const { return (8 * freedom + 1) / (8 * freedom + 3); }
};

/// A meeting's squared residuals, and what they would come to at a dispersion of 1, once the fit has taken its part.
struct Residuals {
  double seen = 0;
  double expected = 0;
};

Residuals residuals_of(const BradleyTerry& model, const HeadToHead& meeting) {
  const double pairs = meeting.results.pairs();
  return {pairs * meeting.results.spread_around(model.expected_score(meeting)),
          pairs * model.unit_variance(meeting) * (1 - model.leverage(meeting))};
}

/// Quasi-likelihood: how the variance of real pairs, with their draws and shared openings, compares with the model's.
double dispersion_of(const BradleyTerry& model) {
  Residuals total{kPriorSquares, 0};
  for (const HeadToHead& meeting : model.results()) {
    const Residuals residuals = residuals_of(model, meeting);
    total = {total.seen + residuals.seen, total.expected + residuals.expected};
  }
  return total.seen / total.expected;
}

/// How many times larger the squared errors are than they would be with fixed pairings. Pairing by results sets the
/// lucky against the lucky, and the fit reads that as a strong field. A posterior does not depend on how the pairings
/// were chosen, so this measures the ratings against one: empirical Bayes, with a normal prior whose precision is found
/// by bisection on MacKay's evidence condition.
double inflation_from_pairing(const BradleyTerry& model, double pairs_per_player) {
  BradleyTerry posterior = model;
  const auto& shrunk = posterior.ratings();
  double low = std::log(pairs_per_player) - 10;
  double high = low + 14;
  for (int halvings = 0; halvings < 8; ++halvings) {
    const double ridge = std::exp((low + high) / 2);
    posterior.fit({.ridge = ridge}, 2);
    const double ratings_determined = static_cast<double>(shrunk.size() - 1) - ridge * posterior.total_variance();
    const double squares = std::inner_product(shrunk.begin(), shrunk.end(), shrunk.begin(), 0.0);
    (ratings_determined * dispersion_of(posterior) > ridge * squares ? low : high) = (low + high) / 2;
  }
  double squared_errors = dispersion_of(posterior) * posterior.total_variance();
  for (std::size_t player = 0; player < shrunk.size(); ++player)
    squared_errors += square(model.ratings()[player] - shrunk[player]);
  return std::max(1.0, squared_errors / (dispersion_of(model) * model.total_variance()));
}

/// The terms of one estimate's sandwich variance: sums over the meetings, each weighted by its squared influence.
struct Sandwich {
  double model_variance = 0;
  Residuals residuals;
  double squared_terms = 0;

  /// Satterthwaite's degrees of freedom: how many pairs of equal weight would say as much about the dispersion.
  double own_pairs() const { return square(residuals.expected) / squared_terms; }
};

/// What is estimated: a player's rating, less any baseline's.
struct Contrast {
  std::size_t player = 0;
  std::optional<std::size_t> baseline{};

  double of(const auto& value_for) const { return value_for(player) - (baseline ? value_for(*baseline) : 0); }
};

std::vector<Sandwich> sandwiches_of(const BradleyTerry& model, const std::vector<Contrast>& contrasts) {
  std::vector<Sandwich> sandwiches(contrasts.size());
  for (const HeadToHead& meeting : model.results()) {
    const Residuals residuals = residuals_of(model, meeting);
    const double variance = model.unit_variance(meeting);
    const double pairs = meeting.results.pairs();
    const auto influence = [&](std::size_t player) { return model.influence(meeting, player); };
    for (std::size_t i = 0; Sandwich & sum : sandwiches) {
      const double weight = square(contrasts[i++].of(influence));
      sum.model_variance += weight * pairs * variance;
      sum.residuals.seen += weight * residuals.seen;
      sum.residuals.expected += weight * residuals.expected;
      sum.squared_terms += square(weight) * variance * residuals.expected;
    }
  }
  return sandwiches;
}

/// Whether each player has both won and dropped a point. The interval of any other has only one end.
std::vector<bool> are_bounded(std::size_t players, const Results& results) {
  std::vector<bool> has_scored(players);
  std::vector<bool> has_dropped(players);
  for (const auto& [first, second, pairs] : results) {
    if (pairs.score() > 0) has_scored[first] = has_dropped[second] = true;
    if (pairs.score() < 1) has_dropped[first] = has_scored[second] = true;
  }
  for (std::size_t player = 0; player < players; ++player)
    has_scored[player] = has_scored[player] && has_dropped[player];
  return has_scored;
}

/// The drawn pairs depend on the schedule alone, never on a result, so that more points always give more Elo.
void fit_with_drawn_pairs(BradleyTerry& model) {
  BradleyTerry::Penalty penalty;
  for (const HeadToHead& meeting : model.results())
    penalty.drawn_pairs.push_back(kDrawnPairsPerRating * meeting.results.pairs() * model.leverage(meeting));
  model.fit(penalty, kMostNewtonSteps);
}

double count_pairs(const Results& results) {
  double pairs = 0;
  for (const HeadToHead& meeting : results) pairs += meeting.results.pairs();
  return pairs;
}

/// What widens every interval of a fit.
struct Doubt {
  std::size_t ratings_fitted = 0;
  double inflation = 1;
  double of_mean = 0;  ///< In Elo.
};

std::vector<EloEstimate> estimate_contrasts(const BradleyTerry& model, const std::vector<Contrast>& contrasts,
                                            const Doubt& doubt) {
  const double spare_pairs = std::max(count_pairs(model.results()) - static_cast<double>(doubt.ratings_fitted), 1.0);
  const bool has_spread = std::ranges::any_of(
      model.results(), [](const HeadToHead& meeting) { return meeting.results.counts[2] < meeting.results.pairs(); });
  const double field_dispersion = dispersion_of(model);
  const auto rating = [&model](std::size_t player) { return model.ratings()[player]; };

  std::vector<EloEstimate> estimates;
  for (const Sandwich& sandwich : sandwiches_of(model, contrasts)) {
    const double own_share = sandwich.own_pairs() / (sandwich.own_pairs() + kFieldPairs);
    const double dispersion =
        std::lerp(field_dispersion, sandwich.residuals.seen / sandwich.residuals.expected, own_share);
    const StudentT student{1 / std::lerp(1 / spare_pairs, 1 / sandwich.own_pairs(), square(own_share))};
    const double elo = kEloPerLogOdds * contrasts[estimates.size()].of(rating);
    const double deviation =
        std::hypot(kEloPerLogOdds * std::sqrt(doubt.inflation * dispersion * sandwich.model_variance), doubt.of_mean);
    const bool has_error = has_spread && spare_pairs > 1;
    estimates.push_back({elo, has_error ? std::optional(student.t_at(kDeviationsFor95) * deviation) : std::nullopt,
                         normal_chance_below(student.deviations_at(elo / deviation))});
  }
  return estimates;
}

/// Fits one connected component: the results must link all the players.
std::vector<EloEstimate> fit_component(std::size_t players, const Results& results, Pairings pairings) {
  BradleyTerry model(players, results);
  fit_with_drawn_pairs(model);
  const std::vector<bool> is_bounded = are_bounded(players, results);
  const auto size = static_cast<double>(players);
  const Doubt doubt{players - 1,
                    pairings == Pairings::by_results ? inflation_from_pairing(model, count_pairs(results) / size) : 1,
                    kEloBeyondASweep * static_cast<double>(std::ranges::count(is_bounded, false)) / size};
  std::vector<Contrast> contrasts;
  while (contrasts.size() < players) contrasts.push_back({contrasts.size()});
  std::vector<EloEstimate> estimates = estimate_contrasts(model, contrasts, doubt);
  for (std::size_t player = 0; player < players; ++player) {
    if (!is_bounded[player]) estimates[player].error.reset();
  }
  return estimates;
}

/// Which results lead from a player to an opponent.
enum class Link { any, with_points_won, with_points_dropped };

/// Depth-first search for the players whom results link to any of `open`.
std::vector<bool> linked_to(std::vector<std::size_t> open, std::size_t players, const Results& results,
                            Link link = Link::any) {
  const auto leads_on = [link](double score) {
    return link == Link::any || (link == Link::with_points_won ? score > 0 : score < 1);
  };
  std::vector<std::vector<std::size_t>> next(players);
  for (const HeadToHead& each : results) {
    if (leads_on(each.results.score())) next[each.first].push_back(each.second);
    if (leads_on(1 - each.results.score())) next[each.second].push_back(each.first);
  }
  std::vector<bool> reached(players);
  while (!open.empty()) {
    const std::size_t player = open.back();
    open.pop_back();
    if (!reached[player]) open.insert(open.end(), next[player].begin(), next[player].end());
    reached[player] = true;
  }
  return reached;
}

Results those_with_pairs(std::span<const HeadToHead> results) {
  Results played(results.begin(), results.end());
  std::erase_if(played, [](const HeadToHead& each) { return each.results.pairs() == 0; });
  return played;
}

/// Some of the players, numbered afresh, and their results.
struct Component {
  /// Takes its results out of `all`.
  Component(const std::vector<bool>& is_member, Results& all) {
    for (const bool is_in : is_member) place.push_back(is_in ? size++ : 0);
    std::erase_if(all, [&](const HeadToHead& each) {
      if (is_member[each.first]) results.push_back({place[each.first], place[each.second], each.results});
      return is_member[each.first];
    });
  }

  std::vector<std::uint32_t> place;
  std::uint32_t size = 0;
  Results results;
};

std::vector<std::optional<EloEstimate>> fit_two(const Results& results) {
  Pentanomial total;
  for (const auto& [first, second, pairs] : results) total += first == 0 ? pairs : pairs.for_opponent();
  return {estimate_elo(total), estimate_elo(total.for_opponent())};
}

}  // namespace

std::vector<std::optional<EloEstimate>> fit_ratings(std::size_t players, std::span<const HeadToHead> results,
                                                    Pairings pairings) {
  Results unfitted = those_with_pairs(results);
  if (players == 2) return fit_two(unfitted);

  std::vector<std::optional<EloEstimate>> estimates(players);
  int groups = 0;
  for (; !unfitted.empty(); ++groups) {
    const auto is_linked = linked_to({unfitted.front().first}, players, unfitted);
    const Component group(is_linked, unfitted);
    const std::vector<EloEstimate> fitted = fit_component(group.size, group.results, pairings);
    for (std::size_t player = 0; player < players; ++player) {
      if (is_linked[player]) estimates[player] = fitted[group.place[player]];
    }
  }
  // Nothing says how far apart groups that have not met are.
  for (auto& estimate : estimates) {
    if (estimate && groups > 1) estimate->error.reset();
  }
  return estimates;
}

std::vector<ScaledRating> fit_to_anchors(std::span<const ScaledPlayer> players, std::span<const HeadToHead> results) {
  Results played = those_with_pairs(results);
  std::vector<std::size_t> anchored;
  for (std::size_t player = 0; player < players.size(); ++player) {
    if (players[player].anchor) anchored.push_back(player);
  }
  // A rating is bounded only if points have been won both ways along chains of opponents to the anchors.
  const auto has_top = linked_to(anchored, players.size(), played, Link::with_points_won);
  const auto has_bottom = linked_to(anchored, players.size(), played, Link::with_points_dropped);
  const auto is_mixed = are_bounded(players.size(), played);
  const auto is_linked = linked_to(anchored, players.size(), played);
  const Component group(is_linked, played);

  std::vector<ScaledRating> ratings(players.size());
  BradleyTerry::Anchors anchors;
  std::vector<Contrast> contrasts;
  std::vector<std::pair<std::optional<EloEstimate>*, bool>> targets;  // Where each goes, and whether it is bounded.
  for (std::size_t player = 0; player < players.size(); ++player) {
    if (!is_linked[player]) continue;
    const auto& [anchor, baseline] = players[player];
    anchors.push_back(anchor ? std::optional(*anchor / kEloPerLogOdds) : std::nullopt);
    if (anchor) {
      ratings[player].rating = {*anchor, 0};
      continue;
    }
    contrasts.push_back({group.place[player]});
    targets.emplace_back(&ratings[player].rating, has_top[player] && has_bottom[player]);
    if (!baseline || !is_linked[*baseline]) continue;
    contrasts.push_back({group.place[player], group.place[*baseline]});
    targets.emplace_back(&ratings[player].over_baseline, is_mixed[player] && is_mixed[*baseline]);
  }
  if (contrasts.empty()) return ratings;

  BradleyTerry model(group.size, group.results, std::move(anchors));
  fit_with_drawn_pairs(model);
  for (std::size_t i = 0;
       EloEstimate & estimate : estimate_contrasts(model, contrasts, {group.size - anchored.size()})) {
    const auto [target, is_bounded] = targets[i++];
    if (!is_bounded) estimate.error.reset();
    *target = estimate;
  }
  return ratings;
}

}  // namespace hnefatafl::engine
