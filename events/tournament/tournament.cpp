#include "events/tournament/tournament.h"

#include <algorithm>
#include <cassert>

#include "engine/match/pairing.h"
#include "engine/util/hash.h"
#include "events/support/unicode.h"
#include "events/tournament/results.h"

namespace hnefatafl::events {
namespace {

using engine::EndReason;
using engine::Side;

void add_meeting(Tournament& tournament, Schedule& schedule, engine::Pairing places) {
  const auto number = static_cast<std::uint32_t>(tournament.meetings.size());
  tournament.meetings.push_back({places.first, places.second, tournament.round});
  for (const std::uint32_t place : {places.first, places.second}) schedule.unstarted[place].push_back(number);
}

void start(Tournament& tournament, Schedule& schedule) {
  const auto players = static_cast<std::uint32_t>(tournament.entrants.size());
  tournament.status = TournamentStatus::running;
  schedule.unstarted.resize(players);
  if (tournament.rules->format == TournamentFormat::round_robin) {
    for (const engine::Pairing& places : engine::round_robin(players)) add_meeting(tournament, schedule, places);
  } else if (tournament.rules->format == TournamentFormat::gauntlet) {
    for (std::uint32_t rival = 1; rival < players; ++rival) add_meeting(tournament, schedule, {0, rival});
  }
}

void begin_round(Tournament& tournament, Schedule& schedule, const std::vector<PlayerId>& players) {
  const auto place = [&](std::size_t index) { return tournament.place_of(players[index]).value(); };
  ++tournament.round;
  for (std::size_t i = 0; i + 1 < players.size(); i += 2) add_meeting(tournament, schedule, {place(i), place(i + 1)});
  if (players.size() % 2 == 1) tournament.entrants[place(players.size() - 1)].bye_rounds.push_back(tournament.round);
}

void queue_adjudication_if_due(Tournaments& all, const Tournament& tournament, GameId id,
                               const Tournaments::ActiveGame& game) {
  const auto has_left = [&](Side side) { return tournament.entrants[game.places[side]].withdrawn; };
  if (tournament.is_over()) {
    all.pending_adjudications.try_emplace(id, engine::Outcome{engine::Status::draw, EndReason::cancelled});
  } else if (has_left(Side::attackers) || has_left(Side::defenders)) {
    all.pending_adjudications.try_emplace(id, forfeit_by({has_left(Side::attackers), has_left(Side::defenders)}));
  }
}

void queue_adjudications(Tournaments& all, const Tournament& tournament) {
  if (tournament.games_active == 0) return;
  for (const auto& [id, game] : all.games) {
    if (game.tournament == tournament.id) queue_adjudication_if_due(all, tournament, id, game);
  }
}

void begin_game(Tournaments& all, const GameStarted& started, Seq seq) {
  Tournament& tournament = all.all.at(number_of(tournament_of(started.origin).value()) - 1);
  Schedule& schedule = all.schedules.at(tournament.id);
  schedule.last_change = seq;
  Tournaments::ActiveGame& game = all.games[started.game];
  game.tournament = tournament.id;
  game.to_move = started.side_at(0);
  game.fingerprint = started.terms.start.king.empty() ? 0 : started.terms.start.key();
  for (const Side side : engine::kSides) {
    game.places[side] = tournament.place_of(started.seats[side].player).value();
    game.fingerprint = engine::mix(game.fingerprint + game.places[side]);
    ++tournament.entrants[game.places[side]].playing;
  }
  game.meeting = schedule.meeting_of(tournament, game.places.attackers, game.places.defenders).value();
  Meeting& meeting = tournament.meetings[game.meeting];
  game.pair = meeting.started++ / 2;
  if (schedule.half_started.erase(game.meeting) == 0) schedule.half_started.emplace(game.meeting, started.terms.start);
  if (meeting.started == tournament.rules->games_per_pair) {
    for (const Side side : engine::kSides) std::erase(schedule.unstarted[game.places[side]], game.meeting);
  }
  game.number = tournament.games_started++;
  ++tournament.games_active;
  queue_adjudication_if_due(all, tournament, started.game, game);
}

void note_move(Tournaments::ActiveGame& game, const MovePlayed& played) {
  const int move = played.move.from.index() * engine::kSquareCount + played.move.to.index();
  game.fingerprint = engine::mix(game.fingerprint + static_cast<std::uint64_t>(move));
  game.conduct[game.to_move].add_move(played.elapsed);
  game.to_move = opponent_of(game.to_move);
}

void end_sprt(Tournament& tournament, const SprtEnded& ended) {
  tournament.tested = ended.pairs;
  tournament.verdict = ended.verdict;
  tournament.has_sprt_ended = true;
}

void score_pair(Tournament& tournament, Schedule& schedule, const Tournaments::ActiveGame& game, PairScore score) {
  const auto [other, is_first] = schedule.half_ended.try_emplace({game.meeting, game.pair}, score);
  if (is_first) return;
  score = score && other->second ? std::optional(*score + *other->second) : std::nullopt;
  schedule.half_ended.erase(other);
  if (score) ++tournament.meetings[game.meeting].pairs.counts.at(*score);
  if (!tournament.is_under_test()) return;
  schedule.sprt_sample.add(game.pair, score);
  tournament.tested = schedule.sprt_sample.counts();
}

void count_absence(Entrant& entrant, const Attendance& attendance, GameId game, Seq seq) {
  const auto turn = attendance.turns.find(game);
  if (entrant.is_house || turn == attendance.turns.end()) return;
  const Seq last_move = attendance.last_move_of(entrant.player);
  if (turn->second.began < std::max(last_move, entrant.last_absence)) return;
  entrant.absences = last_move > entrant.last_absence ? 1 : entrant.absences + 1;
  entrant.last_absence = seq;
}

void count_for_worker(WorkerRecord& worker, WorkerRecord::Stratum stratum, engine::Outcome outcome) {
  constexpr std::array kFailures{EndReason::engine_failure, EndReason::timeout, EndReason::illegal_move};
  ++worker.games;
  if (std::ranges::count(kFailures, outcome.reason) > 0) ++worker.failures;
  ++worker.results[stratum].of(half_points(outcome.status, stratum.second));
}

void count_game(Tournament& tournament, Schedule& schedule, const Tournaments::ActiveGame& game,
                const GameEnded& ended) {
  const engine::Outcome outcome = ended.outcome;
  const CountedGame counted{game.meeting, game.places, outcome, game.conduct};
  count_in(tournament, counted);
  const Side side_of_first = counted.side_of_first(tournament);
  if (ended.worker) count_for_worker(tournament.workers.at(*ended.worker - 1), {game.meeting, side_of_first}, outcome);
  const unsigned score = half_points(outcome.status, side_of_first);
  const bool was_played = outcome.reason != EndReason::forfeit;
  if (was_played && !schedule.fingerprints.insert(game.fingerprint)) ++tournament.games_repeated;
  score_pair(tournament, schedule, game, was_played ? std::optional(score) : std::nullopt);
}

void note_change(Tournaments& all, Tournament& tournament, Seq seq) {
  const auto schedule = all.schedules.find(tournament.id);
  if (schedule == all.schedules.end()) return;
  schedule->second.last_change = seq;
  if (!tournament.is_over() || tournament.games_active > 0) return;
  // Upcast: only in format 2 does a tournament end before its SPRT, since that stored no `SprtEnded`.
  if (tournament.is_under_test())
    end_sprt(tournament, schedule->second.sprt_sample.judge(tournament.id, *tournament.rules->sprt));
  all.schedules.erase(schedule);
}

void end_game(Tournaments& all, const GameEnded& ended, Seq seq) {
  const auto entry = all.games.extract(ended.game);
  if (!entry) return;
  const Tournaments::ActiveGame& game = entry.mapped();
  Tournament& tournament = all.all[number_of(game.tournament) - 1];
  all.pending_adjudications.erase(ended.game);
  --tournament.games_active;
  for (const Side side : engine::kSides) {
    Entrant& entrant = tournament.entrants[game.places[side]];
    --entrant.playing;
    if (ended.outcome == engine::Outcome{loss_for(side), EndReason::timeout})
      count_absence(entrant, all.attendance, ended.game, seq);
  }
  if (ended.outcome.counts()) count_game(tournament, all.schedules.at(tournament.id), game, ended);
  note_change(all, tournament, seq);
}

/// An invitation, and the place of an SPRT's candidate, stay with the player.
void rename_in_rules(Tournaments& all, const PlayerRenamed& renamed) {
  const std::string former =
      std::exchange(all.players.at(number_of(renamed.player) - 1).name_key, name_key(renamed.name));
  const auto is_former = [&former](const std::string& name) { return name_key(name) == former; };
  for (Tournament& tournament : all.all) {
    const bool is_candidate = tournament.rules->candidate && is_former(*tournament.rules->candidate);
    if (!is_candidate && std::ranges::none_of(tournament.rules->invited, is_former)) continue;
    TournamentRules rules = *tournament.rules;
    if (is_candidate) rules.candidate = renamed.name;
    std::ranges::replace_if(rules.invited, is_former, renamed.name);
    tournament.rules = std::make_shared<TournamentRules>(std::move(rules));
  }
}

void evolve_one(Tournaments& all, Tournament& tournament, const Event& event) {
  std::vector<Entrant>& entrants = tournament.entrants;
  on_event(
      event,
      [&](const TournamentJoined& joined) {
        const bool is_house = all.at(joined.player).is_house;
        entrants.insert(is_house ? entrants.end() : std::ranges::find_if(entrants, &Entrant::is_house),
                        {joined.player, is_house});
        if (entrants.size() == 2 && all.is_candidate(entrants[1].player, *tournament.rules))
          std::ranges::reverse(entrants);
      },
      [&](const TournamentLeft& left) {
        const auto entrant = std::ranges::find(entrants, left.player, &Entrant::player);
        entrant->withdrawn = true;
        if (tournament.status == TournamentStatus::open) entrants.erase(entrant);
        queue_adjudications(all, tournament);
      },
      [&](const EngineDeclared& declared) {
        std::ranges::find(entrants, declared.player, &Entrant::player)->engine =
            std::make_shared<EngineDeclared>(declared);
      },
      [&](const WorkerJoined& joined) { tournament.workers.push_back({std::make_shared<WorkerJoined>(joined)}); },
      [&](const TournamentStarted& /*started*/) { start(tournament, all.schedules[tournament.id]); },
      [&](const RoundPaired& paired) { begin_round(tournament, all.schedules.at(tournament.id), paired.players); },
      [&](const SprtEnded& ended) { end_sprt(tournament, ended); },
      [&](const TournamentEnded& ended) {
        tournament.status = ended.status;
        all.unfinished.erase(tournament.id);
        queue_adjudications(all, tournament);
      });
}

}  // namespace

engine::Outcome forfeit_by(engine::BySide<bool> has_left) {
  assert(has_left.attackers || has_left.defenders);
  if (has_left.attackers && has_left.defenders) return {engine::Status::draw, EndReason::forfeit};
  return {loss_for(has_left.attackers ? Side::attackers : Side::defenders), EndReason::forfeit};
}

Tally Entrant::total() const { return Tally(results.attackers) += results.defenders; }

std::optional<std::uint32_t> Tournament::place_of(PlayerId player) const {
  const auto found = std::ranges::find(entrants, player, &Entrant::player);
  if (found == entrants.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - entrants.begin());
}

GameTerms Tournament::terms_for(engine::BySide<std::uint32_t> places, const engine::Position& opening) const {
  const auto clock_of = [this](std::uint32_t place) {
    return entrants[place].engine ? entrants[place].engine->clock : SideClock{rules->clock};
  };
  const engine::BySide<SideClock> clocks{clock_of(places.attackers), clock_of(places.defenders)};
  const bool is_forfeit = entrants[places.attackers].withdrawn || entrants[places.defenders].withdrawn;
  return {.start = opening,
          .clock = clocks.attackers.control,
          .rated = rules->rated && !is_forfeit,
          .side_clocks = unless_plain(clocks)};
}

std::uint32_t Tournament::half_points_of(const Entrant& entrant) const {
  return entrant.total().half_points() +
         2 * static_cast<std::uint32_t>(entrant.bye_rounds.size()) * rules->games_per_pair;
}

std::uint64_t Tournament::games_total() const {
  if (rules->format != TournamentFormat::swiss) return games_among(entrants.size(), *rules);
  const auto staying = static_cast<std::uint64_t>(std::ranges::count(entrants, false, &Entrant::withdrawn));
  return (meetings.size() + (*rules->rounds - round) * (staying / 2)) * rules->games_per_pair;
}

std::uint64_t games_among(std::uint64_t players, const TournamentRules& rules) {
  if (players < 2) return 0;
  if (rules.format == TournamentFormat::swiss) return players / 2 * *rules.rounds * rules.games_per_pair;
  return (players - 1) * (rules.format == TournamentFormat::gauntlet ? 2 : players) / 2 * rules.games_per_pair;
}

std::optional<std::uint32_t> Schedule::meeting_of(const Tournament& tournament, std::uint32_t one,
                                                  std::uint32_t other) const {
  for (const std::uint32_t number : unstarted[one]) {
    const Meeting& meeting = tournament.meetings[number];
    if (meeting.first + meeting.second - one == other) return number;
  }
  return std::nullopt;
}

const Tournament* Tournaments::find(TournamentId id) const {
  return id != TournamentId{} && number_of(id) <= all.size() ? &all[number_of(id) - 1] : nullptr;
}

bool Tournaments::is_candidate(PlayerId player, const TournamentRules& rules) const {
  return rules.candidate && name_key(*rules.candidate) == at(player).name_key;
}

void evolve(Tournaments& tournaments, const Recorded& recorded) {
  on_event(
      recorded.event,
      [&](const PlayerRegistered& registered) {
        tournaments.players.push_back({name_key(registered.name), registered.house_level.has_value()});
        if (registered.house_level) tournaments.house.emplace(*registered.house_level, registered.player);
      },
      [&](const PlayerRenamed& renamed) { rename_in_rules(tournaments, renamed); },
      [&](const GameRated& rated) {
        for (const Side side : engine::kSides)
          tournaments.players.at(number_of(rated.ratings[side].player) - 1).elo = rated.ratings[side].elo;
      },
      [&](const TournamentCreated& created) {
        tournaments.all.push_back(
            {created.tournament, created.creator, std::make_shared<TournamentRules>(created.rules)});
        tournaments.unfinished.insert(created.tournament);
      },
      [&](const GameStarted& started) {
        if (tournament_of(started.origin)) begin_game(tournaments, started, recorded.seq);
      },
      [&](const MovePlayed& played) {
        if (const auto found = tournaments.games.find(played.game); found != tournaments.games.end())
          note_move(found->second, played);
      },
      [&](const MoveRefused& refused) {
        if (const auto found = tournaments.games.find(refused.game); found != tournaments.games.end())
          ++found->second.conduct[refused.side].refused;
      },
      [&](const GameEnded& ended) { end_game(tournaments, ended, recorded.seq); });
  evolve(tournaments.attendance, recorded);
  if (const auto id = tournament_of(recorded.event)) {
    Tournament& tournament = tournaments.all.at(number_of(*id) - 1);
    evolve_one(tournaments, tournament, recorded.event);
    note_change(tournaments, tournament, recorded.seq);
  }
}

}  // namespace hnefatafl::events
