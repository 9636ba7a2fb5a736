#include "events/voiding/voiding_job.h"

#include <algorithm>

#include "events/archive/archive.h"
#include "events/log/follower.h"
#include "events/projections/game_filter.h"
#include "events/tournament/results.h"

namespace hnefatafl::events {
namespace {

/// The archive is locked for one page at a time.
constexpr std::size_t kGamesInAPage = 256;

/// Every game that passes a filter of players and a tournament, without its number of moves.
std::map<GameId, GameSummary> find_games(Log& log, GameFilter filter) {
  std::map<GameId, GameSummary> games;
  const auto fold = [&](const Recorded& recorded) {
    GameSummary game;
    if (std::holds_alternative<GameStarted>(recorded.event)) {
      evolve(game, recorded);
      if (filter.passes(game)) games.emplace(game.game, game);
    } else if (const auto found = games.find(game_of(recorded.event).value()); found != games.end()) {
      evolve(found->second, recorded);
    }
  };
  SnapshotPtr snapshot;
  {
    Follower follower(log, Head::appended, [] {});
    snapshot = follower.snapshot();
    snapshot->replay_games(fold);
    follower.catch_up(EventTypes::of<GameStarted, GameEnded, GameVoided>(), [&](const Recorded& recorded) {
      const auto* voided = std::get_if<GameVoided>(&recorded.event);
      if (voided != nullptr && filter.passes(summary_of(*voided))) games.try_emplace(voided->game, summary_of(*voided));
      fold(recorded);
    });
  }
  filter.limit = kGamesInAPage;
  for (bool has_more = snapshot->games > 0; has_more;) {
    const std::vector<GameSummary> page = log.archive().select(filter);
    for (const GameSummary& game : page) games.try_emplace(game.game, game);
    has_more = page.size() == filter.limit;
    if (has_more) filter.before = page.back().game;
  }
  return games;
}

/// Gives each game its slot. The games of two players must come in order, all of them.
class SlotFinder {
 public:
  explicit SlotFinder(const Tournament& tournament) : tournament_(tournament) {
    for (std::uint32_t number = 0; const Meeting& meeting : tournament.meetings) {
      pairings_[std::minmax(tournament.entrants[meeting.first].player, tournament.entrants[meeting.second].player)]
          .meetings.push_back(number);
      ++number;
    }
  }

  Slot slot_of(const GameSummary& game) {
    const auto& replays = tournament_.steering.replays;
    const auto replay = std::ranges::lower_bound(replays, game.game, {}, &std::pair<GameId, Slot>::first);
    if (replay != replays.end() && replay->first == game.game) return replay->second;
    Pairing& pairing = pairings_.at(std::minmax(game.players.attackers, game.players.defenders));
    const std::uint32_t earlier = pairing.games++;
    const std::uint32_t games_per_pair = tournament_.rules->games_per_pair;
    return {pairing.meetings.at(earlier / games_per_pair), earlier % games_per_pair};
  }

 private:
  /// In a Swiss, two may meet more than once.
  struct Pairing {
    std::vector<std::uint32_t> meetings;
    std::uint32_t games = 0;
  };

  const Tournament& tournament_;
  std::map<std::pair<PlayerId, PlayerId>, Pairing> pairings_;
};

/// Empty unless the game counts.
std::optional<PairScore> score_of_first(const Tournament& tournament, Slot slot, const GameSummary& game) {
  if (!game.counts()) return std::nullopt;
  const bool attacks = game.players.attackers == tournament.entrants[tournament.meetings[slot.meeting].first].player;
  return pair_score_of(*game.outcome, attacks ? engine::Side::attackers : engine::Side::defenders);
}

bool is_wanted(const GameSummary& game, const VoidGames& command) {
  if (command.game) return game.game == command.game;
  if (game.voided || !game.outcome) return false;
  const engine::Side side =
      game.players.attackers == command.forfeiter ? engine::Side::attackers : engine::Side::defenders;
  return !command.forfeiter || (game.outcome->reason == engine::EndReason::forfeit && game.status() != win_for(side));
}

}  // namespace

VoidingJob::VoidingJob(VoidGames command, const Tournaments& tournaments)
    : command_(std::move(command)), last_game_(tournaments.last_game) {
  if (const Tournament* found = tournaments.find(command_.tournament.value_or(TournamentId{}))) tournament_ = *found;
}

std::vector<VoidDraft> VoidingJob::read(Log& log, std::size_t most) {
  if (!targets_) targets_ = find_targets(log);
  std::vector<VoidDraft> drafts;
  for (; !is_done() && drafts.size() < most; ++next_) {
    Target target = (*targets_)[next_];
    const Seq head = log.head(Head::appended);
    VoidDraft draft{replay_game(log, target.game, kEndOfLog), std::nullopt, false, head};
    if (!draft.game.exists() || tournament_of(draft.game.setup.origin) != command_.tournament) continue;
    if (tournament_ && tournament_->is_ladder()) target = on_ladder(log, draft.game);
    draft.knows_other_game = target.other.has_value();
    if (tournament_)
      draft.in_tournament = {tournament_->id, target.slot, draft.game.setup.terms.start,
                             target.other.value_or(PairScore())};
    drafts.push_back(std::move(draft));
  }
  return drafts;
}

std::vector<VoidingJob::Target> VoidingJob::find_targets(Log& log) {
  if (!tournament_) return {{command_.game.value()}};
  GameFilter filter{
      .player = command_.forfeiter, .tournament = tournament_->id, .before = GameId{number_of(last_game_) + 1}};
  if (command_.game) {
    const auto seats = replay_game(log, *command_.game, kEndOfLog).setup.seats;
    filter.player = seats.attackers.player;
    filter.opponent = seats.defenders.player;
  }
  std::vector<Target> targets;
  if (tournament_->is_ladder()) {
    for (const auto& [id, game] : find_games(log, filter)) {
      ladder_games_[std::minmax(game.players.attackers, game.players.defenders)].push_back(game);
      if (is_wanted(game, command_)) targets.push_back({id});
    }
    return targets;
  }
  std::map<std::uint32_t, std::vector<std::optional<PairScore>>> scores;  ///< By meeting and game, of those that count.
  SlotFinder slots(*tournament_);
  for (const auto& [id, game] : find_games(log, filter)) {
    const Slot slot = slots.slot_of(game);
    auto& of_meeting = scores.try_emplace(slot.meeting, tournament_->meetings[slot.meeting].started + 1).first->second;
    of_meeting.at(slot.game) = score_of_first(*tournament_, slot, game);
    if (is_wanted(game, command_)) targets.push_back({id, slot});
  }
  for (Target& target : targets) target.other = scores.at(target.slot.meeting).at(target.slot.game ^ 1U);
  return targets;
}

VoidingJob::Target VoidingJob::on_ladder(Log& log, const Game& game) const {
  Target target{game.id(), ladder_slot_of(game.setup.origin).value()};
  if ((target.slot.game ^ 1U) >= tournament_->meetings.at(target.slot.meeting).started) return target;
  const auto& seats = game.setup.seats;
  const auto& games = ladder_games_.at(std::minmax(seats.attackers.player, seats.defenders.player));
  // The pair's other game is the nearest of the same meeting. Any between are of other versions.
  const std::ptrdiff_t step = target.slot.game % 2 == 0 ? 1 : -1;
  const std::ptrdiff_t own = std::ranges::lower_bound(games, game.id(), {}, &GameSummary::game) - games.begin();
  for (std::ptrdiff_t i = own + step; i >= 0 && i < std::ssize(games); i += step) {
    const GameSummary& other = games[static_cast<std::size_t>(i)];
    if (ladder_slot_of(replay_game(log, other.game, kEndOfLog).setup.origin)->meeting != target.slot.meeting) continue;
    target.other = score_of_first(*tournament_, target.slot, other);
    break;
  }
  return target;
}

}  // namespace hnefatafl::events
