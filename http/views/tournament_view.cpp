#include "http/views/tournament_view.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "events/ladder/scale.h"
#include "events/tournament/workers.h"
#include "http/json.h"

namespace hnefatafl::http {
namespace {

using events::Accounts;
using events::Tournament;
using std::nullopt;
using std::optional;

/// Adding 0 turns -0 into 0.
double rounded(double number, double steps_in_one) { return std::round(number * steps_in_one) / steps_in_one + 0.0; }

void write_summary(JsonWriter& json, const events::TournamentSummary& summary, const Accounts& accounts) {
  json.field("tournamentId", number_of(summary.id));
  json.field("name", summary.rules->name);
  json.field("format", name_of(summary.rules->format));
  json.field("status", name_of(summary.status));
  json.field("creator", summary.creator ? optional(accounts.at(*summary.creator).name) : nullopt);
  json.field("entrants", summary.entrants);
  json.field("gamesPlayed", summary.games_played);
  json.field("gamesTotal", summary.games_total);
  json.field("paused", summary.is_paused);
  json.field("voided", summary.is_voided);
  json.field("startsAt", summary.rules->starts_at);
  json.field("hasSprt", summary.rules->sprt.has_value());
  json.field("variant", name_of(summary.rules->variant));
}

void write_rules(JsonWriter& json, const Tournament& tournament) {
  const events::TournamentRules& rules = *tournament.rules;
  const bool has_engine = !tournament.entrants.empty() && tournament.entrants[0].engine;
  const events::SideClock clock = has_engine ? tournament.entrants[0].engine->clock : events::SideClock{rules.clock};
  json.field("rounds", rules.rounds);
  json.field("gamesPerPair", rules.games_per_pair);
  json.field("concurrency", rules.concurrency);
  json.field("timeControl", clock.control.increment ? optional(clock.text()) : nullopt);
  json.field("moveTimeMs", rules.clock.increment ? nullopt : optional(rules.clock.time.count()));
  json.field("randomPlies", rules.random_plies);
  json.field("seed", rules.seed);
  json.field("rated", rules.rated);
  json.list_of_values("invited", rules.invited);
  json.field("withdrawAfter", rules.most_absences());
}

void write_tally(JsonWriter& json, const events::Tally& tally) {
  json.field("wins", tally.wins);
  json.field("losses", tally.losses);
  json.field("draws", tally.draws);
}

void write_rating(JsonWriter& json, const optional<engine::EloEstimate>& rating) {
  json.field("eloDiff", rating ? optional(rounded(rating->elo, 100)) : nullopt);
  json.field("eloError", rating && rating->error ? optional(rounded(*rating->error, 100)) : nullopt);
  json.field("los", rating ? optional(rounded(rating->superiority, 10'000)) : nullopt);
}

void write_standing(JsonWriter& json, const events::Standings::Row& row, const Accounts& accounts) {
  json.field("rank", row.rank);
  json.field("displayName", accounts.at(row.entrant.player).name);
  json.field("points", row.points);
  write_tally(json, row.entrant.total());
  json.object("asAttackers", [&] { write_tally(json, row.entrant.results.attackers); });
  json.object("asDefenders", [&] { write_tally(json, row.entrant.results.defenders); });
  json.field("byes", row.entrant.bye_rounds.size());
  json.field("withdrawn", row.entrant.withdrawn);
  write_rating(json, row.rating);
  json.object_or_null("againstFirst", row.against_first, [&](const auto& rating) { write_rating(json, rating); });
  json.field("place", row.place);
  json.object("tieBreaks", [&] {
    for (std::size_t i = 0; i < row.tie_breaks.size(); ++i)
      json.field(events::kTieBreakNames.at(i), row.tie_breaks.at(i));
  });
  json.list_of_values("byeRounds", row.entrant.bye_rounds);
  json.field("timeouts", row.entrant.timeouts);
  json.field("forfeits", row.entrant.forfeits);
  json.field("moves", row.entrant.conduct.moves);
  json.field("refusedMoves", row.entrant.conduct.refused);
  // So that two runs of the tournament command with one seed print the same.
  json.field("thinkingMs", row.entrant.engine ? nullopt : optional(row.entrant.conduct.thinking.count()));
}

void write_version(JsonWriter& json, const events::Standings::Row& row, bool is_ladder) {
  json.field("version", row.entrant.version);
  json.field("rating",
             is_ladder && row.rating ? optional(rounded(events::kLadderBase + row.rating->elo, 10)) : nullopt);
  json.field("joinedAt", is_ladder ? optional(row.entrant.joined) : nullopt);
  json.object_or_null("againstPrevious", row.against_previous, [&](const auto& rating) { write_rating(json, rating); });
}

void write_engine(JsonWriter& json, const Tournament& tournament, std::size_t place, const Accounts& accounts) {
  const events::EngineDeclared& engine = *tournament.entrants[place].engine;
  json.field("displayName", accounts.at(engine.player).name);
  json.field("idName", id_name_of(tournament, place));
  json.list_of_values("options", engine.options);
  json.field("timeControl", engine.clock.control.increment ? optional(engine.clock.text()) : nullopt);
  json.field("moveTimeMs", engine.move_time ? optional(engine.move_time->count()) : nullopt);
  json.field("depth", engine.depth);
  json.field("nodes", engine.nodes);
  json.field("marginMs", engine.clock.margin.count());
}

void write_engines(JsonWriter& json, const Tournament& tournament, const Accounts& accounts) {
  json.list("engines", std::views::iota(std::size_t{0}, tournament.entrants.size()), [&](std::size_t place) {
    if (tournament.entrants[place].engine) json.object([&] { write_engine(json, tournament, place, accounts); });
  });
  json.list("warnings", worker_warnings(tournament, accounts), [&](const auto& warning) { json.value(warning.text); });
}

void write_meeting(JsonWriter& json, const Tournament& tournament, const CrosstableRow& row, const Accounts& accounts) {
  const events::Meeting& meeting = row.meeting;
  json.field("player", accounts.at(tournament.entrants[meeting.first].player).name);
  json.field("opponent", accounts.at(tournament.entrants[meeting.second].player).name);
  json.field("round", meeting.round > 0 ? optional(meeting.round) : nullopt);
  json.field("points", meeting.tally.half_points() / 2.0);
  write_tally(json, meeting.tally);
  json.field("playerVersion", tournament.entrants[meeting.first].version);
  json.field("opponentVersion", tournament.entrants[meeting.second].version);
  json.field("doubleForfeits", row.double_forfeits);
  json.list_of_values("pentanomial", meeting.pairs.counts);
  write_rating(json, row.rating);
}

void write_sprt(JsonWriter& json, const Tournament& tournament, const engine::Sprt& sprt, const Accounts& accounts) {
  const events::SprtPlayers players = sprt_players_of(tournament, accounts);
  json.field("candidate", players.candidate);
  json.field("baseline", players.baseline);
  json.field("model", events::name_of(sprt.model));
  json.field("elo0", sprt.elo0);
  json.field("elo1", sprt.elo1);
  json.field("alpha", sprt.alpha);
  json.field("beta", sprt.beta);
  json.field("pairs", tournament.tested.pairs());
  json.field("llr", rounded(sprt.llr(tournament.tested), 10'000));
  json.field("lowerBound", rounded(sprt.lower_bound(), 10'000));
  json.field("upperBound", rounded(sprt.upper_bound(), 10'000));
  json.field("result", tournament.verdict ? optional(name_of(*tournament.verdict)) : nullopt);
}

void write_totals(JsonWriter& json, const Tournament& tournament) {
  json.field("round", tournament.round > 0 ? optional(tournament.round) : nullopt);
  json.field("gamesActive", tournament.games_active);
  json.field("gamesRepeated", tournament.games_repeated);
  json.object("results", [&] {
    for (std::size_t i = 1; i < tournament.results.size(); ++i)
      json.field(engine::kStatusNames.at(i), tournament.results.at(i));
  });
  json.object("endings", [&] {
    for (std::size_t i = 0; i < tournament.endings.size(); ++i) {
      if (tournament.endings.at(i) > 0) json.field(engine::kEndReasonNames.at(i), tournament.endings.at(i));
    }
  });
}

void write_steering(JsonWriter& json, const Tournament& tournament, const Accounts& accounts) {
  const events::Steering& steering = tournament.steering;
  const bool has_first = tournament.rules->format == events::TournamentFormat::gauntlet && !tournament.entrants.empty();
  json.field("firstEntrant", has_first ? optional(accounts.at(tournament.entrants[0].player).name) : nullopt);
  json.field("gamesVoided", steering.games_voided);
  json.field("voidReason", steering.voided ? steering.voided->reason : nullopt);
  json.list("removed", steering.removed, [&](events::PlayerId player) { json.value(accounts.at(player).name); });
}

bool is_meeting_of(optional<events::PlayerId> player, const Tournament& tournament, const events::Meeting& meeting) {
  return !player || tournament.entrants[meeting.first].player == player ||
         tournament.entrants[meeting.second].player == player;
}

}  // namespace

Crosstable crosstable_of(const events::Standings& standings, events::Page page, optional<events::PlayerId> player) {
  const std::vector<events::Meeting>& meetings = standings.tournament.meetings;
  std::vector<CrosstableRow> rows;
  for (std::size_t i = 0, passed = 0; i < meetings.size() && rows.size() < page.limit; ++i) {
    if (!is_meeting_of(player, standings.tournament, meetings[i])) continue;
    ++passed;
    if (passed <= page.offset) continue;
    const auto lost = standings.double_forfeits.find(static_cast<std::uint32_t>(i));
    rows.push_back(
        {meetings[i], estimate_elo(meetings[i].pairs), lost == standings.double_forfeits.end() ? 0 : lost->second});
  }
  const auto is_listed = [&](const events::Meeting& each) { return is_meeting_of(player, standings.tournament, each); };
  return {std::move(rows), static_cast<std::size_t>(std::ranges::count_if(meetings, is_listed))};
}

std::string tournaments_view(std::span<const events::TournamentSummary> tournaments, const Accounts& accounts) {
  return json_object([&](JsonWriter& json) {
    json.list("tournaments", tournaments,
              [&](const auto& each) { json.object([&] { write_summary(json, each, accounts); }); });
  });
}

std::string tournament_view(const events::Standings& standings, const Accounts& accounts, const Crosstable& crosstable,
                            const IsConnected& is_connected) {
  const Tournament& tournament = standings.tournament;
  return json_object([&](JsonWriter& json) {
    write_summary(json, summary_of(tournament), accounts);
    write_rules(json, tournament);
    write_totals(json, tournament);
    write_steering(json, tournament, accounts);
    json.list("tieBreakOrder", tie_breaks_of(tournament.rules->format),
              [&](events::TieBreak each) { json.value(name_of(each)); });
    json.list("standings", standings.rows, [&](const auto& row) {
      json.object([&] {
        write_standing(json, row, accounts);
        write_version(json, row, tournament.is_ladder());
        json.field("connected",
                   is_connected && !tournament.is_over() && !row.entrant.is_former && is_connected(row.entrant.player));
      });
    });
    json.field("crosstableRows", crosstable.total);
    json.list("crosstable", crosstable.page,
              [&](const auto& row) { json.object([&] { write_meeting(json, tournament, row, accounts); }); });
    json.object_or_null("sprt", tournament.rules->sprt,
                        [&](const auto& sprt) { write_sprt(json, tournament, sprt, accounts); });
    write_engines(json, tournament, accounts);
  });
}

}  // namespace hnefatafl::http
