#include "http/views/report_view.h"

#include <fmt/core.h>

#include <cmath>

#include "engine/rules/fen.h"
#include "events/report/findings.h"
#include "events/report/post_mortem.h"
#include "http/views/analysis_view.h"

namespace hnefatafl::http {
namespace {

using events::Examples;
using events::GameGroup;

struct NamedGroup {
  std::optional<std::string> name;
  const GameGroup* games = nullptr;
  events::Estimate estimate = games->score();
};

double in_thousandths(double value) { return std::round(value * 1000) / 1000; }

void write_game_ply(JsonWriter& json, events::GamePly at) {
  json.field("gameId", number_of(at.game));
  json.field("ply", at.ply);
}

void write_examples(JsonWriter& json, const Examples& examples) {
  json.list("examples", examples.ranked(),
            [&](const Examples::Ranked& each) { json.object([&] { write_game_ply(json, each.at); }); });
}

/// For examples whose weight is a time, or minus that.
void write_timed_examples(JsonWriter& json, std::string_view key, const Examples& examples) {
  json.list(key, examples.ranked(), [&](const Examples::Ranked& each) {
    json.object([&] {
      write_game_ply(json, each.at);
      json.field("ms", std::abs(each.weight));
    });
  });
}

void write_group(JsonWriter& json, const NamedGroup& group) {
  const events::Tally& tally = group.games->tally;
  json.object([&] {
    json.field("name", group.name);
    json.field("games", tally.games());
    json.field("wins", tally.wins);
    json.field("draws", tally.draws);
    json.field("losses", tally.losses);
    json.field("share", in_thousandths(group.estimate.share));
    json.field("low", in_thousandths(group.estimate.low));
    json.field("high", in_thousandths(group.estimate.high));
    write_examples(json, group.games->examples);
  });
}

template <class Key>
std::vector<NamedGroup> named(const std::map<Key, GameGroup>& groups, const auto& name_of_key) {
  std::vector<NamedGroup> rows;
  rows.reserve(groups.size());
  for (const auto& [key, games] : groups) rows.push_back({name_of_key(key), &games});
  return rows;
}

void write_groups(JsonWriter& json, std::string_view key, std::vector<NamedGroup> rows,
                  double (*place_of)(const NamedGroup&)) {
  std::ranges::stable_sort(rows, {}, place_of);
  json.list(key, rows, [&json](const NamedGroup& row) { write_group(json, row); });
}

void write_results(JsonWriter& json, const events::Report& report,
                   const std::function<std::string(events::PlayerId)>& name_of_player) {
  // By the top of the interval, so that a few unlucky games do not come before many bad ones.
  const auto surely_worst = [](const NamedGroup& row) { return row.estimate.high; };
  json.key("total");
  write_group(json, {std::nullopt, &report.total});
  json.key("bySide");
  json.list(engine::kSides, [&](engine::Side side) {
    write_group(json, {std::string(name_of(side)), &report.by_side[side]});
  });
  write_groups(json, "byOpponent", named(report.by_opponent, name_of_player), surely_worst);
  write_groups(json, "byVersion", named(report.by_version, std::identity()),
               [](const NamedGroup& row) { return -1.0 * number_of(row.games->newest); });
  write_groups(json, "byOpening",
               named(report.by_opening,
                     [](std::optional<engine::OpeningId> opening) {
                       return opening ? std::optional(name_of(*opening)) : std::nullopt;
                     }),
               surely_worst);

  auto endings = named(report.by_ending, [](engine::EndReason reason) { return std::string(name_of(reason)); });
  const std::uint32_t distinct = report.total.distinct_total().games();
  for (NamedGroup& row : endings) {
    const std::uint32_t games = row.games->tally.games();
    row.estimate = events::estimate_score({.wins = games, .losses = report.total.tally.games() - games}, distinct);
  }
  write_groups(json, "byEnding", std::move(endings), [](const NamedGroup& row) { return -row.estimate.share; });
}

void write_habit(JsonWriter& json, const events::Report& report, events::Habit habit) {
  const events::HabitRecord& record = report.habits[habit];
  const auto both = [](const engine::BySide<events::Rate>& rates, double events::Rate::*part) {
    return static_cast<std::uint64_t>(rates.attackers.*part + rates.defenders.*part);
  };
  json.object([&] {
    json.field("kind", events::kHabitNames.at(static_cast<std::size_t>(habit)));
    json.field("text", describe(habit, report.variant));
    json.field("among", chances_of(habit));
    json.field("times", both(record.own, &events::Rate::hits));
    json.field("chances", both(record.own, &events::Rate::chances));
    json.field("opponentTimes", both(record.opponents, &events::Rate::hits));
    json.field("opponentChances", both(record.opponents, &events::Rate::chances));
    write_examples(json, record.examples);
  });
}

void write_timing(JsonWriter& json, const events::Timing& timing) {
  json.list("thinking", events::Timing::kPhaseStarts, [&](std::uint32_t first_ply) {
    const events::Timing::Phase& phase = timing.phases.at(events::Timing::phase_of(first_ply));
    if (phase.moves == 0 && phase.flags == 0) return;
    json.object([&] {
      json.field("fromPly", first_ply);
      json.field("moves", phase.moves);
      json.field("meanMs", std::round(phase.mean_ms() * 10) / 10);
      json.field("timeouts", phase.flags);
      write_timed_examples(json, "longest", phase.longest);
    });
  });
  write_timed_examples(json, "closestToFlag", timing.closest_calls);
}

void write_refusals(JsonWriter& json, const events::Mishaps& mishaps) {
  json.list("refusals", mishaps.refusals, [&](const auto& each) {
    json.object([&] {
      json.field("cause", each.first);
      json.field("moves", each.second.moves);
      json.field("games", each.second.in.games);
      json.field("text", each.second.newest);
      write_examples(json, each.second.in.examples);
    });
  });
}

void write_judged_move(JsonWriter& json, const events::PostMortem& game, std::size_t ply,
                       const engine::Judgement& judgement) {
  write_game_ply(json, {game.game(), static_cast<std::uint32_t>(ply + 1)});
  json.field("side", name_of(judgement.side));
  json.field("result", game.is_loss() ? "loss" : "draw");
  json.field("fen", to_fen(game.line().positions()[ply]));
  json.field("move", judgement.move);
  json.field("bestMove", judgement.best_line.front());
  write_score(json, "score", judgement.score);
  write_score(json, "bestScore", judgement.best_score);
}

void write_turning_point(JsonWriter& json, const events::PostMortem& game) {
  const auto point = game.turning_point();
  if (!point) return;
  json.object([&] {
    json.field("kind", engine::kTurningKindNames.at(static_cast<std::size_t>(point->kind)));
    write_judged_move(json, game, point->ply, point->judgement);
    json.field("lossPercent", point->judgement.loss());
  });
}

void write_misjudgement(JsonWriter& json, const events::PostMortem& game) {
  const auto wrong = game.misjudgement();
  if (!wrong) return;
  json.object([&] {
    write_judged_move(json, game, wrong->ply, wrong->judgement);
    write_score(json, "ownScore", wrong->own);
    json.field("gapPercent", wrong->gap);
  });
}

}  // namespace

std::string report_view(const events::Report& report, const events::Accounts& accounts) {
  const auto name_of_player = [&accounts](events::PlayerId player) { return accounts.at(player).name; };
  const std::vector<events::Finding> findings = findings_of(report, name_of_player);
  return json_object([&](JsonWriter& json) {
    json.field("displayName", name_of_player(report.player));
    json.field("variant", name_of(report.variant));
    json.list("findings", findings, [&](const events::Finding& finding) {
      json.object([&] {
        json.field("kind", finding.kind);
        json.field("text", finding.text);
        write_examples(json, finding.examples);
      });
    });
    json.list_of_values("summary", summary_of(report, !findings.empty()));
    json.field("gamesRepeated", report.total.tally.games() - report.total.distinct_total().games());
    json.field("gamesLeftOut", report.left_out);
    json.field("hasOlder", report.has_older);
    write_results(json, report, name_of_player);
    json.list("habits", events::kHabitNames, [&, index = 0](std::string_view /*name*/) mutable {
      write_habit(json, report, static_cast<events::Habit>(index++));
    });
    write_timing(json, report.timing);
    write_refusals(json, report.mishaps);
  });
}

std::string with_analysis(std::string_view report, std::span<const events::PostMortem> games, std::uint64_t nodes,
                          std::optional<events::GameId> next) {
  const std::string analysis = json_object([&](JsonWriter& json) {
    const auto losses = std::ranges::count_if(games, &events::PostMortem::is_loss);
    json.field("nodes", nodes);
    json.field("losses", losses);
    json.field("draws", std::ssize(games) - losses);
    json.field("next", next ? std::optional(number_of(*next)) : std::nullopt);
    json.list("turningPoints", games, [&json](const auto& game) { write_turning_point(json, game); });
    json.list("misjudged", games, [&json](const auto& game) { write_misjudgement(json, game); });
  });
  return fmt::format(R"({},"analysis":{}}})", report.substr(0, report.rfind('}')), analysis);
}

}  // namespace hnefatafl::http
