#include "events/report/findings.h"

#include <fmt/core.h>

#include <cmath>

#include "engine/util/ascii.h"

namespace hnefatafl::events {
namespace {

using engine::counted;
using engine::Side;

// A mishap or a one-move mistake is a fact, and needs no test. It is a finding if it touches such a share of the games.
constexpr double kNotableMishaps = 0.01;
constexpr double kNotableMistakes = 0.05;

constexpr std::uint32_t kFewestGamesToCompare = 8;
constexpr double kChanceOfSideGap = 3e-3;
constexpr double kFewestHits = 8;
constexpr double kFewestChancesForBaseline = 5;

/// A habit says what to mend and a group of games only where, so such a group's cost counts for less.
constexpr double kWeightOfGroups = 0.4;

/// Rounding never makes a share look like all or nothing.
std::string percent(double share) {
  return fmt::format("{:.0f}%",
                     share <= 0 || share >= 1 ? 100 * share : std::clamp(std::round(100 * share), 1.0, 99.0));
}

std::string score_text(const Tally& tally) { return percent(estimate_score(tally, tally.games()).share); }

std::string wins_text(const Tally& tally) {
  return fmt::format("{} in {}", counted(tally.wins, "win"), counted(tally.games(), "game"));
}

Tally without(const Tally& whole, const Tally& part) {
  return {whole.wins - part.wins, whole.losses - part.losses, whole.draws - part.draws};
}

class Finder {
 public:
  explicit Finder(const Report& report) : report_(report), games_(report.total.tally.games()) {}

  std::vector<Finding> find(const std::function<std::string(PlayerId)>& name_of) && {
    look_at_faulty_moves();
    look_at_losses_off_the_board();
    for (std::size_t index = 0; index < kHabitNames.size(); ++index) look_at(static_cast<Habit>(index));
    look_at_sides();
    look_at_groups("opponent", report_.by_opponent, [&](PlayerId opponent) { return "Against " + name_of(opponent); });
    look_at_groups("opening", report_.by_opening, [](std::optional<engine::OpeningId> opening) {
      return opening ? "From the opening " + engine::name_of(*opening) : "From the usual start";
    });
    look_at_latest_version();
    std::ranges::stable_sort(found_, std::greater(), &Finding::cost);
    found_.resize(std::min(found_.size(), kMostFindings));
    return std::move(found_);
  }

 private:
  bool touches(const Incidence& incidence, double share) const {
    return incidence.games > 0 && incidence.games >= share * games_;
  }

  std::string of_all(const Incidence& incidence) const {
    return fmt::format("{} of {}", incidence.games, counted(games_, "game"));
  }

  void look_at_faulty_moves() {
    const Mishaps& mishaps = report_.mishaps;
    const Incidence& sent = mishaps.faulty_moves;
    const Incidence& lost = mishaps.lost_by_faulty_move;
    if (sent.games == 0 || (!touches(lost, kNotableMishaps) && !touches(sent, kNotableMistakes))) return;
    const Mishaps::Refusals& commonest = std::ranges::max_element(mishaps.refusals, {}, [](const auto& each) {
                                           return std::pair(each.second.is_faulty, each.second.in.games);
                                         })->second;
    std::string text =
        fmt::format("It sent an illegal or unreadable move in {}, and lost {} by that.", of_all(sent), lost.games);
    if (sent.games > 1 && 2 * mishaps.faulty_at_throne > sent.games)
      text +=
          fmt::format(" In {} the fault was on or beside the throne, so check its rules for moves and captures there.",
                      mishaps.faulty_at_throne);
    found_.push_back({"faulty_moves", text + " A typical one: " + commonest.newest, commonest.in.examples,
                      lost.games + 0.1 * sent.games});
  }

  void look_at_losses_off_the_board() {
    const Mishaps& mishaps = report_.mishaps;
    const auto look = [this](std::string_view kind, const Incidence& losses, const std::string& how) {
      if (touches(losses, kNotableMishaps))
        found_.push_back(
            {kind, fmt::format("It lost {} {}", of_all(losses), how), losses.examples, 1.0 * losses.games});
    };
    if (mishaps.overran.games > 0) look("overran", mishaps.overran, how_it_overran());
    look("never_fetched", mishaps.never_fetched,
         "on time, without asking for the turn. It had stopped, or lost its connection.");
    look("crashed", mishaps.crashed,
         fmt::format("because its engine failed. The latest cause: {}.", mishaps.newest_crash));
    look("forfeited", mishaps.forfeited, "by forfeit, having left a tournament or been withdrawn from it.");
  }

  std::string how_it_overran() const {
    const Mishaps& mishaps = report_.mishaps;
    const auto ply_at_share = [&mishaps](double share) {
      std::uint32_t earlier = 0;
      return std::ranges::find_if(
                 mishaps.overran_at,
                 [&](const auto& each) { return (earlier += each.second) > share * mishaps.overran.games; })
          ->first;
    };
    const std::uint32_t early = ply_at_share(0.1);
    const std::uint32_t median = ply_at_share(0.5);
    if (mishaps.overran.games == 1) return fmt::format("on time, at ply {}.", median);
    const std::size_t phase = Timing::phase_of(median);
    const auto& phases = report_.timing.phases;
    std::string text = Timing::phase_of(early) == 0
                           ? fmt::format("on time, half of them by ply {}.", median)
                           : fmt::format("on time, late in the game: {} at ply {} or after.",
                                         early == ply_at_share(0) ? "all" : "nine in ten", early);
    if (phases.at(phase).mean_ms() > 1.5 * phases.front().mean_ms() + 1)
      text += fmt::format(" A move takes it {:.0f} ms at first, and {:.0f} ms from ply {}.", phases.front().mean_ms(),
                          phases.at(phase).mean_ms(), Timing::kPhaseStarts.at(phase));
    return text;
  }

  void look_at(Habit habit) {
    const HabitRecord& record = report_.habits[habit];
    const std::string_view kind = kHabitNames.at(static_cast<std::size_t>(habit));
    const std::string deed = describe(habit, report_.variant);
    if (habit == Habit::missed_win || habit == Habit::allowed_win) {
      if (record.not_won.games < 3 || !touches(record.not_won, kNotableMistakes)) return;
      return found_.push_back({kind, fmt::format("In {} it {}, and then did not win.", of_all(record.not_won), deed),
                               record.not_won.examples, 0.5 * record.not_won.games});
    }
    const auto sum = [](const engine::BySide<Rate>& rates) {
      return Rate{rates.attackers.hits + rates.defenders.hits, rates.attackers.chances + rates.defenders.chances};
    };
    const Rate own = sum(record.own);
    const Rate theirs = sum(record.opponents);
    StratifiedTest over_opponents;
    for (const Side side : engine::kSides) over_opponents.add_excess(record.own[side], record.opponents[side]);
    bool stands_out = over_opponents.is_significant();
    const bool has_baseline = theirs.chances >= kFewestChancesForBaseline;
    // An opponent may just favour one corner, so that is tested both ways where it can be.
    if (habit >= Habit::escape_a1 && habit <= Habit::escape_i9) {
      StratifiedTest over_other_corners;
      over_other_corners.add_excess(own, 0.25);
      stands_out = over_other_corners.is_significant(4) && (stands_out || !has_baseline);
    }
    // With games enough, even a trifle is significant.
    const double ratio = theirs.hits > 0 ? own.hits * theirs.chances / (own.chances * theirs.hits) : own.hits;
    if (!stands_out || own.hits < kFewestHits || ratio < 1.5 || !touches(record.not_won, kNotableMishaps)) return;
    std::string text = fmt::format("Too often it {}: {} of {} {}", deed, own.hits, own.chances, chances_of(habit));
    if (has_baseline) text += fmt::format(", against {} of {} for its opponents", theirs.hits, theirs.chances);
    found_.push_back({kind, text + ".", record.examples, record.not_won.games * (1 - 1 / ratio)});
  }

  /// The sides are not equal, so a gap says nothing of a player whose opponents have the same one.
  void look_at_sides() {
    const engine::BySide<Tally>& distinct = distinct_by_side_;
    if (std::min(distinct.attackers.games(), distinct.defenders.games()) < kFewestGamesToCompare) return;
    Tally all_attackers = distinct.defenders.for_opponent();
    all_attackers += distinct.attackers;
    StratifiedTest unlike_opponents;
    unlike_opponents.add_shortfall(distinct.attackers, all_attackers);
    if (unlike_opponents.chance() > kChanceOfSideGap) return;
    for (const Side side : engine::kSides) {
      StratifiedTest gap;
      gap.add_shortfall(distinct[side], report_.total.distinct_total());
      if (!gap.is_significant()) continue;
      const Tally& weak = report_.by_side[side].tally;
      const Tally& strong = report_.by_side[opponent_of(side)].tally;
      found_.push_back(
          {"side",
           fmt::format("It drops most points as the {}: {} and {} of the points, against {} as the {}. Its opponents "
                       "score {} as the {}.",
                       name_of(side), wins_text(weak), score_text(weak), score_text(strong), name_of(opponent_of(side)),
                       score_text(strong.for_opponent()), name_of(side)),
           report_.by_side[side].examples, kWeightOfGroups * 2 * gap.excess()});
    }
  }

  /// One opponent's games have none like them, so those are compared by side alone.
  StratifiedTest shortfall_of(const GameGroup& group, bool by_side_alone) const {
    StratifiedTest test;
    for (const auto& [stratum, games] : group.distinct)
      test.add_shortfall(games, by_side_alone ? distinct_by_side_[stratum.second] : report_.total.distinct.at(stratum));
    return test;
  }

  void add_group(std::string_view kind, const std::string& subject, const GameGroup& group, double shortfall) {
    if (shortfall < kNotableMishaps * games_) return;
    found_.push_back(
        {kind,
         fmt::format("{} it scores {} with {}, against {} in its other games.", subject, score_text(group.tally),
                     wins_text(group.tally), score_text(without(report_.total.tally, group.tally))),
         group.examples, kWeightOfGroups * shortfall});
  }

  /// Only the worst group can be a finding.
  template <class Key>
  void look_at_groups(std::string_view kind, const std::map<Key, GameGroup>& groups, const auto& subject_of) {
    std::vector<std::pair<Key, StratifiedTest>> tests;
    for (const auto& [key, group] : groups) {
      if (group.distinct_total().games() >= kFewestGamesToCompare)
        tests.emplace_back(key, shortfall_of(group, std::is_same_v<Key, PlayerId>));
    }
    const auto shortfall = [&tests](const auto& each) {
      return each.second.is_significant(tests.size()) ? each.second.excess() : 0;
    };
    const auto worst = std::ranges::max_element(tests, {}, shortfall);
    if (worst != tests.end()) add_group(kind, subject_of(worst->first), groups.at(worst->first), shortfall(*worst));
  }

  /// That an old version was worse costs nothing now.
  void look_at_latest_version() {
    const auto latest = std::ranges::max_element(
        report_.by_version, {}, [](const auto& each) { return each.first ? each.second.newest : GameId{}; });
    if (latest == report_.by_version.end() || !latest->first) return;
    const StratifiedTest test = shortfall_of(latest->second, false);
    if (test.is_significant())
      add_group("version", fmt::format("In its latest version, {},", *latest->first), latest->second, test.excess());
  }

  const Report& report_;
  std::uint32_t games_;
  engine::BySide<Tally> distinct_by_side_{report_.by_side.attackers.distinct_total(),
                                          report_.by_side.defenders.distinct_total()};
  std::vector<Finding> found_;
};

}  // namespace

std::vector<Finding> findings_of(const Report& report, const std::function<std::string(PlayerId)>& name_of) {
  return Finder(report).find(name_of);
}

std::vector<std::string> summary_of(const Report& report, bool has_findings) {
  const Tally& total = report.total.tally;
  std::vector<std::string> sentences;
  if (total.games() == 0) {
    sentences.emplace_back("There is no finished game to report on.");
  } else {
    if (!has_findings)
      sentences.push_back(fmt::format("No one weakness stands out from chance in {}.", counted(total.games(), "game")));
    const Estimate score = report.total.score();
    std::string record = fmt::format("It took {} of the points (likely {} to {})", percent(score.share),
                                     percent(score.low), percent(score.high));
    std::string_view joint = ":";
    for (const Side side : engine::kSides) {
      const Tally& tally = report.by_side[side].tally;
      if (tally.games() > 0)
        record += fmt::format("{} {} as the {}", std::exchange(joint, ", and"), wins_text(tally), name_of(side));
    }
    sentences.push_back(record + ".");
  }
  if (const std::uint32_t repeated = total.games() - report.total.distinct_total().games(); repeated > 0)
    sentences.push_back(
        fmt::format("Repeats of another game, move for move, count as no evidence: {}.", counted(repeated, "game")));
  if (report.left_out > 0)
    sentences.push_back(fmt::format("Left out as active, voided or cancelled: {}.", counted(report.left_out, "game")));
  if (report.has_older)
    sentences.push_back(fmt::format("It has older games than these {}.", total.games() + report.left_out));
  return sentences;
}

}  // namespace hnefatafl::events
