#include "events/tournament/progress.h"

#include <algorithm>
#include <queue>

#include "engine/match/pairing.h"
#include "events/tournament/adjudication.h"
#include "events/tournament/openings.h"

namespace hnefatafl::events {
namespace {

using engine::Side;

/// An SPRT match begins no new pair once it has a verdict, or has lost a player.
bool is_stopping(const Tournament& tournament) {
  return tournament.rules->sprt &&
         (tournament.verdict || std::ranges::any_of(tournament.entrants, &Entrant::withdrawn));
}

/// Starts every game whose players are free. Earlier pairs go first, so all meetings advance together, and a busy
/// player holds up only its own games.
class GameStarter {
 public:
  GameStarter(const Tournaments& all, const AdvanceTournament& command)
      : all_(all),
        tournament_(*all.find(command.tournament)),
        rules_(*tournament_.rules),
        schedule_(all.schedules.at(command.tournament)),
        room_(command.most_active - std::min(command.most_active, tournament_.games_active)) {
    for (const Entrant& entrant : tournament_.entrants) playing_.push_back(entrant.playing);
  }

  Decision start_games() && {
    start_replays();
    std::priority_queue queue(std::greater<>(), candidates());
    while (!queue.empty() && room_ > 0 && decision_.events.size() < kMostEventsInAStep) {
      const std::uint32_t number = queue.top().second;
      const Meeting& meeting = tournament_.meetings[number];
      std::uint32_t game = std::max(queue.top().first * 2, meeting.started);
      queue.pop();
      if (game % 2 == 0 && can_play(meeting) && !is_stopping(tournament_)) {
        start(meeting, game, opening_of(rules_, number, game / 2));
        ++game;
      }
      if (game % 2 == 0 || !can_play(meeting)) continue;
      start(meeting, game, game == meeting.started ? schedule_.half_started.at(number) : last_opening_);
      if (++game < rules_.games_per_pair) queue.emplace(game / 2, number);
    }
    return std::move(decision_);
  }

 private:
  using Candidate = std::pair<std::uint32_t, std::uint32_t>;  ///< A pair of games, and its meeting.

  bool has_left(std::uint32_t place) const { return tournament_.entrants[place].withdrawn; }
  bool is_free(std::uint32_t place) const { return has_left(place) || playing_[place] < rules_.concurrency; }

  bool can_play(const Meeting& meeting) const {
    return room_ > 0 &&
           (has_left(meeting.first) || has_left(meeting.second) || (is_free(meeting.first) && is_free(meeting.second)));
  }

  /// Only the first few are looked at, so that a step stays short however many are due.
  void start_replays() {
    constexpr int kMostLookedAt = 1024;
    int looked_at = 0;
    for (const auto& [game, voided] : schedule_.replays_due) {
      ++looked_at;
      if (looked_at > kMostLookedAt || decision_.events.size() >= kMostEventsInAStep) return;
      if (const Meeting& meeting = tournament_.meetings[voided.slot.meeting]; can_play(meeting))
        start(meeting, voided.slot.game, voided.opening, game);
    }
  }

  std::vector<Candidate> candidates() const {
    std::vector<Candidate> found;
    for (std::uint32_t place = 0; room_ > 0 && place < playing_.size(); ++place) {
      if (!is_free(place)) continue;
      for (const std::uint32_t number : schedule_.unstarted[place]) {
        const Meeting& meeting = tournament_.meetings[number];
        const bool is_found_elsewhere = place == meeting.second && is_free(meeting.first);
        if (!is_found_elsewhere && can_play(meeting)) found.emplace_back(meeting.started / 2, number);
      }
    }
    return found;
  }

  void start(const Meeting& meeting, std::uint32_t game, const engine::Position& opening,
             std::optional<GameId> replay_of = {}) {
    engine::BySide<std::uint32_t> places{meeting.first, meeting.second};
    if (game % 2 == 1) std::swap(places.attackers, places.defenders);
    const engine::BySide<bool> left{has_left(places.attackers), has_left(places.defenders)};
    const bool is_forfeit = left.attackers || left.defenders;
    decision_.events.emplace_back(
        GameStarted{.seats = all_.seats_for(tournament_, places),
                    .origin = TournamentOrigin{tournament_.id, tournament_.is_on_runners(), replay_of},
                    .terms = tournament_.terms_for(places, last_opening_ = opening)});
    if (is_forfeit) {
      decision_.events.emplace_back(GameEnded{{}, forfeit_by(left)});
    } else {
      for (const Side side : engine::kSides) ++playing_[places[side]];
      --room_;
    }
  }

  const Tournaments& all_;
  const Tournament& tournament_;
  const TournamentRules& rules_;
  const Schedule& schedule_;
  std::uint32_t room_;
  std::vector<std::uint32_t> playing_;
  engine::Position last_opening_;
  Decision decision_;
};

}  // namespace

bool is_on_hold(const Tournaments& tournaments, TournamentId id) {
  const Tournament* tournament = tournaments.find(id);
  return (tournament != nullptr && tournament->steering.is_paused) || tournaments.with_games_to_void.contains(id);
}

bool is_between_rounds(const Tournament& tournament) {
  return tournament.games_active == 0 && tournament.steering.replays_due == 0 &&
         tournament.games_started == tournament.meetings.size() * tournament.rules->games_per_pair;
}

bool is_played_out(const Tournament& tournament) {
  if (tournament.games_active > 0 || tournament.steering.replays_due > 0) return false;
  return tournament.games_started == tournament.games_scheduled() ||
         (is_stopping(tournament) && tournament.games_started % 2 == 0);
}

RoundPaired pair_round(const Tournament& tournament) {
  const std::vector<Entrant>& entrants = tournament.entrants;
  std::vector<std::uint32_t> ranked;
  for (std::uint32_t place = 0; place < entrants.size(); ++place) {
    if (!entrants[place].withdrawn) ranked.push_back(place);
  }
  std::ranges::stable_sort(ranked, std::greater(),
                           [&](auto place) { return tournament.half_points_of(entrants[place]); });

  std::optional<std::uint32_t> bye;
  if (ranked.size() % 2 == 1) {
    bye = *std::ranges::min_element(ranked.rbegin(), ranked.rend(), {},
                                    [&](auto place) { return entrants[place].bye_rounds.size(); });
    std::erase(ranked, *bye);
  }
  std::vector<bool> met(entrants.size() * entrants.size());
  const auto cell = [&](std::uint32_t a, std::uint32_t b) { return std::min(a, b) * entrants.size() + std::max(a, b); };
  for (const Meeting& meeting : tournament.meetings) met[cell(meeting.first, meeting.second)] = true;
  ranked = engine::swiss_round(std::move(ranked), [&](auto a, auto b) -> bool { return met[cell(a, b)]; });
  if (bye) ranked.push_back(*bye);

  RoundPaired paired{tournament.id};
  for (const std::uint32_t place : ranked) paired.players.push_back(entrants[place].player);
  return paired;
}

Decision decide(const Tournaments& tournaments, const AdvanceTournament& command) {
  const Tournament* tournament = tournaments.find(command.tournament);
  if (tournament == nullptr || tournament->status != TournamentStatus::running) return {};
  if (is_on_hold(tournaments, tournament->id)) return {};
  if (tournament->is_under_test()) {
    const SprtSample& sample = tournaments.schedules.at(tournament->id).sprt_sample;
    if (SprtEnded ended = sample.judge(tournament->id, *tournament->rules->sprt, command.undecided_pairs);
        ended.verdict)
      return record(ended);
  }
  if (!tournament->is_ladder() && is_played_out(*tournament))
    return end_tournament(*tournament, TournamentStatus::finished);
  for (const Entrant& entrant : tournament->entrants) {
    if (tournaments.is_absent(entrant, *tournament->rules) && !entrant.withdrawn)
      return record(TournamentLeft{tournament->id, entrant.player, TournamentLeft::Reason::silent});
  }
  if (tournament->is_ladder()) return {};
  if (is_between_rounds(*tournament)) return record(pair_round(*tournament));
  return GameStarter(tournaments, command).start_games();
}

Decision decide(const Tournaments& tournaments, const WithdrawBanned& /*command*/) {
  if (tournaments.with_banned_entrants.empty()) return {};
  const Tournament& tournament = *tournaments.find(*tournaments.with_banned_entrants.begin());
  Decision decision;
  for (const Entrant& entrant : tournament.entrants) {
    if (tournaments.at(entrant.player).is_banned && !entrant.withdrawn)
      decision.events.emplace_back(TournamentLeft{tournament.id, entrant.player, TournamentLeft::Reason::banned});
  }
  return decision;
}

Decision decide(const Tournaments& tournaments, const StartOnTime& command) {
  const Tournament& tournament = *tournaments.find(command.tournament);
  const bool is_ready = tournaments.timed_starts.contains({tournament.rules->starts_at.value(), tournament.id});
  return is_ready ? record(TournamentStarted{tournament.id}) : Decision{};
}

}  // namespace hnefatafl::events
