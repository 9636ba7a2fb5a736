// The fold of the tournaments.

#include <algorithm>

#include "engine/match/pairing.h"
#include "engine/util/hash.h"
#include "events/ladder/entries.h"
#include "events/support/unicode.h"
#include "events/tournament/adjudication.h"
#include "events/tournament/results.h"
#include "events/tournament/tournament.h"

namespace hnefatafl::events {
namespace {

using engine::EndReason;
using engine::Side;

void start(Tournament& tournament, Schedule& schedule) {
  const auto players = static_cast<std::uint32_t>(tournament.entrants.size());
  tournament.status = TournamentStatus::running;
  schedule.unstarted.resize(players);
  if (tournament.rules->format == TournamentFormat::round_robin) {
    for (const auto& [first, second] : engine::round_robin(players)) schedule.add_meeting(tournament, first, second);
  } else if (tournament.rules->format == TournamentFormat::gauntlet) {
    for (std::uint32_t rival = 1; rival < players; ++rival) schedule.add_meeting(tournament, 0, rival);
  }
}

void begin_round(Tournament& tournament, Schedule& schedule, const std::vector<PlayerId>& players) {
  const auto place = [&](std::size_t index) { return tournament.place_of(players[index]).value(); };
  ++tournament.round;
  for (std::size_t i = 0; i + 1 < players.size(); i += 2) schedule.add_meeting(tournament, place(i), place(i + 1));
  if (players.size() % 2 == 1) tournament.entrants[place(players.size() - 1)].bye_rounds.push_back(tournament.round);
}

void note_choice(Tournaments& all, PlayerId player, engine::Variant variant) {
  all.players.at(number_of(player) - 1).has_chosen[variant] = true;
}

void add_entrant(Tournaments& all, Tournament& tournament, PlayerId player, Instant time,
                 const std::optional<std::string>& version = {}) {
  std::vector<Entrant>& entrants = tournament.entrants;
  const Entrant entrant{
      .player = player, .house_level = all.at(player).house_level, .version = version, .joined = time};
  tournament.steering.removed.erase(player);
  note_choice(all, player, tournament.rules->variant);
  if (tournament.is_ladder()) return enter_ladder(all, tournament, entrant);
  if (tournament.status == TournamentStatus::open) {
    entrants.insert(entrant.is_house() ? entrants.end() : std::ranges::find_if(entrants, &Entrant::is_house), entrant);
    if (entrants.size() == 2 && all.is_candidate(entrants[1].player, *tournament.rules)) std::ranges::reverse(entrants);
    return;
  }
  const auto place = static_cast<std::uint32_t>(entrants.size());
  entrants.push_back(entrant);
  Schedule& schedule = all.schedules.at(tournament.id);
  schedule.unstarted.emplace_back();
  if (tournament.rules->format == TournamentFormat::gauntlet) schedule.add_meeting(tournament, 0, place);
  if (tournament.rules->format != TournamentFormat::round_robin) return;
  for (std::uint32_t rival = 0; rival < place; ++rival) schedule.add_meeting(tournament, rival, place);
}

void withdraw(Tournaments& all, Tournament& tournament, PlayerId player) {
  const auto entrant = tournament.entrants.begin() + tournament.place_of(player).value();
  entrant->withdrawn = true;
  if (tournament.status == TournamentStatus::open) tournament.entrants.erase(entrant);
  queue_adjudications(all, tournament);
}

void reinstate(Tournaments& all, Tournament& tournament, const EntrantReinstated& reinstated, Instant time) {
  if (tournament.status == TournamentStatus::open) return add_entrant(all, tournament, reinstated.player, time);
  Entrant& entrant = tournament.entrants[tournament.place_of(reinstated.player).value()];
  entrant.withdrawn = false;
  entrant.absences = 0;
  entrant.reinstated = std::make_shared<Act>(reinstated.act);
  tournament.steering.removed.erase(reinstated.player);
  std::erase_if(all.pending_adjudications, [&](const auto& pending) {
    const auto game = all.games.find(pending.first);
    return game != all.games.end() && game->second.tournament == tournament.id;
  });
  queue_adjudications(all, tournament);
}

Slot take_next_slot(Tournament& tournament, Schedule& schedule, engine::BySide<std::uint32_t> places,
                    const engine::Position& opening) {
  const Slot slot = schedule.next_slot(tournament, places.attackers, places.defenders);
  const std::uint32_t number = slot.meeting;
  if (number == tournament.meetings.size()) schedule.add_meeting(tournament, places.attackers, places.defenders);
  ++tournament.meetings[number].started;
  if (schedule.half_started.erase(number) == 0) schedule.half_started.emplace(number, opening);
  if (slot.game + 1 == tournament.rules->games_per_pair && !tournament.is_ladder()) {
    for (const Side side : engine::kSides) std::erase(schedule.unstarted[places[side]], number);
  }
  ++tournament.games_started;
  return slot;
}

void begin_game(Tournaments& all, const GameStarted& started, Seq seq) {
  Tournament& tournament = all[tournament_of(started.origin).value()];
  Schedule& schedule = all.schedules.at(tournament.id);
  schedule.last_change = seq;
  Tournaments::ActiveGame& game = all.games[started.game];
  game.tournament = tournament.id;
  game.number = tournament.games_started;
  game.to_move = started.side_at(0);
  game.fingerprint = started.terms.start.king.empty() ? 0 : started.terms.start.key();
  for (const Side side : engine::kSides) {
    game.places[side] = tournament.place_of(started.seats[side].player).value();
    game.fingerprint = engine::mix(game.fingerprint + game.places[side]);
    ++tournament.entrants[game.places[side]].playing;
    tournament.entrants[game.places[side]].has_been_paired = true;
  }
  if (const auto voided = replay_of(started.origin)) {
    game.slot = schedule.replays_due.extract(*voided).mapped().slot;
    game.is_replay = true;
    --tournament.steering.replays_due;
    tournament.steering.replays.emplace_back(started.game, game.slot);
  } else {
    game.slot = take_next_slot(tournament, schedule, game.places, started.terms.start);
  }
  ++tournament.games_active;
  queue_adjudication(all, started.game, game);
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

void count_absence(Entrant& entrant, const Attendance& attendance, GameId game, Seq seq) {
  const auto turn = attendance.turns.find(game);
  if (entrant.is_house() || turn == attendance.turns.end()) return;
  const Seq last_move = attendance.last_move_of(entrant.player);
  if (turn->second.began < std::max(last_move, entrant.last_absence)) return;
  entrant.absences = last_move > entrant.last_absence ? 1 : entrant.absences + 1;
  entrant.last_absence = seq;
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

/// Brings the director's work that is due up to date with a tournament.
void list_due_work(Tournaments& all, const Tournament& tournament) {
  const auto list_if = [](auto& list, auto entry, bool is_due) {
    is_due ? void(list.insert(entry)) : void(list.erase(entry));
  };
  const auto must_go = [&all](const Entrant& entrant) {
    return all.at(entrant.player).is_banned && !entrant.withdrawn;
  };
  list_if(all.with_banned_entrants, tournament.id,
          !tournament.is_over() && !tournament.is_on_runners() && std::ranges::any_of(tournament.entrants, must_go));
  list_if(all.with_games_to_void, tournament.id,
          tournament.games_to_void() > 0 || tournament.awaiting_replays() != nullptr);
  if (const auto time = tournament.rules->starts_at)
    list_if(all.timed_starts, std::pair(*time, tournament.id),
            tournament.status == TournamentStatus::open && tournament.entrants.size() >= 2);
}

void end_game(Tournaments& all, const GameEnded& ended, Seq seq, Instant time) {
  all.pending_adjudications.erase(ended.game);
  const auto entry = all.games.extract(ended.game);
  if (!entry) return;
  const Tournaments::ActiveGame& game = entry.mapped();
  Tournament& tournament = all[game.tournament];
  --tournament.games_active;
  for (const Side side : engine::kSides) {
    Entrant& entrant = tournament.entrants[game.places[side]];
    --entrant.playing;
    if (ended.outcome != engine::Outcome{loss_for(side), EndReason::timeout}) continue;
    entrant.last_timeout = time;
    count_absence(entrant, all.attendance, ended.game, seq);
  }
  if (ended.outcome.counts()) count_in(tournament, all.schedules.at(tournament.id), game, ended);
  note_change(all, tournament, seq);
}

void void_game(Tournaments& all, const GameVoided& voided, Seq seq) {
  if (!voided.in_tournament) return;
  Tournament& tournament = all[voided.in_tournament->tournament];
  const auto schedule = all.schedules.find(tournament.id);
  count_out(tournament, schedule == all.schedules.end() ? nullptr : &schedule->second, voided);
  ++tournament.steering.games_voided;
  ++(voided.replay ? tournament.steering.replays_due : tournament.steering.games_dropped);
  if (voided.replay) schedule->second.replays_due.emplace(voided.game, *voided.in_tournament);
  note_change(all, tournament, seq);
  list_due_work(all, tournament);
}

void note_ban(Tournaments& all, const PlayerBanned& ban) {
  all.players.at(number_of(ban.player) - 1).is_banned = ban.banned;
  for (const TournamentId id : all.unfinished) {
    list_due_work(all, all[id]);
    if (all[id].is_ladder()) queue_adjudications(all, all[id]);
  }
  for (const auto& [game, turn] : all.attendance.turns) queue_forfeit_if_banned(all, game);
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

void steer(Tournaments& all, Tournament& tournament, const Event& event, Instant time) {
  on_event(
      event, [&](const TournamentPaused& /*paused*/) { tournament.steering.is_paused = true; },
      [&](const TournamentResumed& /*resumed*/) { tournament.steering.is_paused = false; },
      [&](const EntrantAdded& added) { add_entrant(all, tournament, added.player, time); },
      [&](const EntrantRemoved& removed) {
        tournament.steering.removed.insert(removed.player);
        withdraw(all, tournament, removed.player);
      },
      [&](const EntrantReinstated& reinstated) { reinstate(all, tournament, reinstated, time); },
      [&](const TournamentReopened& /*reopened*/) {
        tournament.status = TournamentStatus::running;
        all.unfinished.insert(tournament.id);
        all.schedules[tournament.id].unstarted.resize(tournament.entrants.size());
      },
      [&](const TournamentVoided& voided) {
        tournament.steering.voided = std::make_shared<Act>(voided.act);
        if (tournament.rules->sprt) end_sprt(tournament, {});
        for (Entrant& entrant : tournament.entrants) entrant.bye_rounds.clear();
      });
}

void evolve_one(Tournaments& all, Tournament& tournament, const Event& event, Instant time) {
  on_event(
      event, [&](const TournamentJoined& joined) { add_entrant(all, tournament, joined.player, time, joined.version); },
      [&](const TournamentLeft& left) { withdraw(all, tournament, left.player); },
      [&](const EngineDeclared& declared) {
        std::ranges::find(tournament.entrants, declared.player, &Entrant::player)->engine =
            std::make_shared<EngineDeclared>(declared);
      },
      [&](const WorkerJoined& joined) { tournament.workers.push_back({std::make_shared<WorkerJoined>(joined)}); },
      [&](const TournamentStarted& /*started*/) { start(tournament, all.schedules[tournament.id]); },
      [&](const RoundPaired& paired) { begin_round(tournament, all.schedules.at(tournament.id), paired.players); },
      [&](const SprtEnded& ended) { end_sprt(tournament, ended); },
      [&](const TournamentEnded& ended) {
        tournament.status = ended.status;
        tournament.steering.is_paused = false;
        all.unfinished.erase(tournament.id);
        queue_adjudications(all, tournament);
      });
  steer(all, tournament, event, time);
}

}  // namespace

void evolve(Tournaments& tournaments, const Recorded& recorded) {
  on_event(
      recorded.event,
      [&](const PlayerRegistered& registered) {
        tournaments.players.push_back({name_key(registered.name), registered.house_level});
        if (registered.house_level) tournaments.house.emplace(*registered.house_level, registered.player);
      },
      [&](const PlayerRenamed& renamed) { rename_in_rules(tournaments, renamed); },
      [&](const PlayerBanned& ban) { note_ban(tournaments, ban); },
      [&](const TournamentCreated& created) {
        if (tournaments.all.empty()) tournaments.left_out = number_of(created.tournament) - 1;
        tournaments.all.push_back(
            {created.tournament, created.creator, std::make_shared<TournamentRules>(created.rules)});
        tournaments.unfinished.insert(created.tournament);
      },
      [&](const GameStarted& started) {
        tournaments.last_game = started.game;
        for (const Side side : engine::kSides) note_choice(tournaments, started.seats[side].player, started.variant());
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
      [&](const GameEnded& ended) { end_game(tournaments, ended, recorded.seq, recorded.time); },
      [&](const GameVoided& voided) { void_game(tournaments, voided, recorded.seq); });
  evolve(tournaments.attendance, recorded);
  // The matchmaker may pair a player just as the ban lands.
  if (const auto* started = std::get_if<GameStarted>(&recorded.event))
    queue_forfeit_if_banned(tournaments, started->game);
  evolve_elos(tournaments.players, recorded.event);
  if (const auto id = tournament_of(recorded.event)) {
    evolve_one(tournaments, tournaments[*id], recorded.event, recorded.time);
    note_change(tournaments, tournaments[*id], recorded.seq);
    list_due_work(tournaments, tournaments[*id]);
  }
}

}  // namespace hnefatafl::events
