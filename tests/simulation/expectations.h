// What an actor's answer must be. `agrees` has the fold of the log as the answer is given, and so compares the actor's
// live state with that. `is_kept` has the fold of the disk as a success is acknowledged.

#pragma once

#include <algorithm>

#include "tests/simulation/ledger.h"

namespace hnefatafl::test {

using actors::Answer;

/// A command that was refused changed nothing, so the fold must refuse it in the same way.
template <class Value>
bool is_refused_alike(const Answer<Value>& answer, const events::Decision& decision) {
  return decision.refusal && decision.refusal->code == answer.refusal->code;
}

inline bool is_kept(const Ledger& disk, const events::Register& command, const Answer<actors::Credentials>& answer) {
  return disk.accounts.find(command.name) == answer.value.player || !disk.accounts.renamed_from(command.name).empty();
}

inline bool agrees(const Ledger& log, const events::Register& command, const Answer<actors::Credentials>& answer) {
  return answer.refusal ? is_refused_alike(answer, decide(log.accounts, command)) : is_kept(log, command, answer);
}

/// The answer's mark is that of the join itself, or of the match that came with it. An earlier join does not count.
inline bool is_kept(const Ledger& disk, const events::JoinQueue& command, const Answer<>& answer) {
  events::Seq seq = answer.as_of.seq;
  if (std::holds_alternative<events::GameStarted>(disk.history().at(seq - 1).event)) --seq;
  return disk.history().at(seq - 1).event == events::Event(command.wish);
}

inline bool agrees(const Ledger& log, const events::JoinQueue& command, const Answer<>& answer) {
  if (answer.refusal) return is_refused_alike(answer, decide(log.queue, command, {}));
  return (log.queue.entry_of(command.wish.player) != nullptr) !=
         log.queue.active_game_of(command.wish.player).has_value();
}

inline bool agrees(const Ledger& /*log*/, const events::PollQueue& /*command*/, const Answer<>& answer) {
  return !answer.refusal;
}

inline bool agrees(const Ledger& log, const events::LeaveQueue& command, const Answer<>& answer) {
  return !answer.refusal && log.queue.entry_of(command.player) == nullptr;
}

template <class Command>
concept ChallengeCommand =
    events::reflection::OneOf<Command, events::IssueChallenge, events::AcceptChallenge, events::DeclineChallenge>;

/// An outcome is final, and an open challenge may have had one since.
template <ChallengeCommand Command>
bool is_kept(const Ledger& disk, const Command& command, const Answer<events::Challenge>& answer) {
  const events::Challenge* kept = disk.challenges.find(answer.value.id());
  if (kept == nullptr) return false;
  if constexpr (std::is_same_v<Command, events::AcceptChallenge>) {
    if (!kept->game || !disk.game(*kept->game).side_of(command.player)) return false;
  }
  if (answer.value.is_open()) return std::is_same_v<Command, events::IssueChallenge>;
  return kept->status == answer.value.status && kept->game == answer.value.game;
}

template <ChallengeCommand Command>
bool agrees(const Ledger& log, const Command& command, const Answer<events::Challenge>& answer) {
  if (!answer.refusal) return is_kept(log, command, answer);
  // While the journal fails, a challenge can expire with no event.
  return std::ranges::any_of(
      std::array{log.history().back().time, log.history().back().time + events::kLongestChallengeLifetime},
      [&](events::Instant now) { return is_refused_alike(answer, decide(log.challenges, command, {now})); });
}

inline bool is_kept(const Ledger& disk, const events::PlayMove& command, const Answer<engine::Status>& /*answer*/) {
  const auto& moves = disk.game(command.game).moves;
  return command.ply < moves.size() && moves[*command.ply].name() == command.move;
}

inline bool agrees(const Ledger& log, const events::PlayMove& command, const Answer<engine::Status>& answer) {
  const events::Game& game = log.game(command.game);
  if (answer.value != game.status()) return false;
  return answer.refusal ? is_refused_alike(answer, decide(game, command, {})) : is_kept(log, command, answer);
}

inline bool is_kept(const Ledger& disk, const events::Resign& command, const Answer<>& /*answer*/) {
  const events::Game& game = disk.game(command.game);
  return game.outcome ==
         engine::Outcome{loss_for(game.side_of(command.player).value()), engine::EndReason::resignation};
}

inline bool agrees(const Ledger& log, const events::Resign& command, const Answer<>& answer) {
  return answer.refusal ? log.game(command.game).is_over() : is_kept(log, command, answer);
}

inline bool is_kept(const Ledger& disk, const events::CreateTournament& command,
                    const Answer<events::TournamentId>& answer) {
  const events::Tournament* tournament = disk.tournaments.find(answer.value);
  if (tournament == nullptr) return false;
  events::TournamentRules rules = *tournament->rules;
  if (!disk.accounts.by_former_key.empty()) rules.invited = command.rules.invited;
  return rules == command.rules;
}

inline bool agrees(const Ledger& log, const events::CreateTournament& command,
                   const Answer<events::TournamentId>& answer) {
  return !answer.refusal && is_kept(log, command, answer);
}

/// A later act may undo an earlier one, so each is judged as of its answer.
template <class State>
State state_as_of(const Ledger& disk, events::Seq seq) {
  State state;
  for (const events::Recorded& recorded : std::span(disk.history()).first(seq)) evolve(state, recorded);
  return state;
}

/// Whether the player's last own act up to that event was to join.
inline bool had_joined(const Ledger& disk, const events::ChangeTournament& command, events::Seq seq) {
  for (; seq > 0; --seq) {
    const events::Event& event = disk.history().at(seq - 1).event;
    const auto* joined = std::get_if<events::TournamentJoined>(&event);
    if (event == events::Event(events::TournamentLeft{command.tournament, *command.player})) return false;
    const auto* added = std::get_if<events::EntrantAdded>(&event);
    const auto* back = std::get_if<events::EntrantReinstated>(&event);
    const auto is_about_it = [&](const auto* act) {
      return act && act->tournament == command.tournament && act->player == command.player;
    };
    if (is_about_it(joined) || is_about_it(added) || is_about_it(back)) return true;
  }
  return false;
}

/// A later request may undo a join or a leave, so those are judged as of the answer. After any other change that was
/// carried out, the same again has nothing left to do.
inline bool is_kept(const Ledger& disk, const events::ChangeTournament& command, const Answer<>& answer) {
  using Action = events::ChangeTournament::Action;
  if (command.action == Action::join) return had_joined(disk, command, answer.as_of.seq);
  if (command.action == Action::leave && !had_joined(disk, command, answer.as_of.seq)) return true;
  return decide(state_as_of<events::Tournaments>(disk, answer.as_of.seq), command).events.empty();
}

/// A player who was banned while the join was on its way is withdrawn again at once.
inline bool agrees(const Ledger& log, const events::ChangeTournament& command, const Answer<>& /*answer*/) {
  return decide(log.tournaments, command).events.empty() || log.tournaments.at(command.player.value()).is_banned;
}

template <class Command>
concept AccountAct =
    events::reflection::OneOf<Command, events::RenamePlayer, events::BanPlayer, events::ChangeSettings>;

template <AccountAct Command, class Value>
bool is_kept(const Ledger& disk, const Command& command, const Answer<Value>& answer) {
  const events::Decision again = decide(state_as_of<events::Accounts>(disk, answer.as_of.seq), command);
  return again.events.empty() && !again.refusal;
}

template <AccountAct Command, class Value>
bool agrees(const Ledger& log, const Command& command, const Answer<Value>& answer) {
  return answer.refusal ? is_refused_alike(answer, decide(log.accounts, command)) : is_kept(log, command, answer);
}

inline bool is_kept(const Ledger& disk, const events::IssueKey& command, const Answer<actors::Credentials>& answer) {
  return disk.history().at(answer.as_of.seq - 1).event ==
         events::Event(events::KeyIssued{answer.value.player, command.act});
}

inline bool agrees(const Ledger& log, const events::IssueKey& command, const Answer<actors::Credentials>& answer) {
  return answer.refusal ? is_refused_alike(answer, decide(log.accounts, command)) : is_kept(log, command, answer);
}

/// The answer may wait for games to be voided, and others may act meanwhile. So only what cannot be undone is judged.
inline bool is_kept(const Ledger& disk, const events::SteerTournament& command,
                    const Answer<std::uint64_t>& /*answer*/) {
  return command.action != events::SteerTournament::Action::void_all ||
         disk.tournaments.find(command.tournament)->steering.voided;
}

inline bool agrees(const Ledger& log, const events::SteerTournament& command, const Answer<std::uint64_t>& answer) {
  if (answer.refusal) return decide(log.tournaments, command).events.empty();
  return is_kept(log, command, answer) && answer.value == log.tournaments.find(command.tournament)->games_to_void();
}

inline bool is_kept(const Ledger& disk, const events::VoidGames& command, const Answer<>& /*answer*/) {
  const events::Game& game = disk.game(command.game.value());
  return game.is_voided && (game.is_replayed || !command.replay);
}

inline bool agrees(const Ledger& log, const events::VoidGames& command, const Answer<>& answer) {
  return answer.refusal ? command.replay && !log.game(command.game.value()).is_replayed : is_kept(log, command, answer);
}

inline bool agrees(const Ledger& log, const events::LeadersQuery& query,
                   const Answer<std::vector<events::PlayerRating>>& answer) {
  return answer.value == log.ratings.leaders(query);
}

inline bool agrees(const Ledger& log, const events::RatingQuery& query, const Answer<events::PlayerRating>& answer) {
  return answer.value == log.ratings.of(query.player, query.variant);
}

inline bool agrees(const Ledger& log, events::TournamentId id, const Answer<actors::StandingsRequest::Value>& answer) {
  const auto essence = [](const events::Tournament& tournament) {
    std::vector<std::pair<events::PlayerId, std::uint32_t>> points;
    points.reserve(tournament.entrants.size());
    for (const events::Entrant& each : tournament.entrants)
      points.emplace_back(each.player, tournament.half_points_of(each));
    return std::tuple(tournament.status, tournament.games_active, tournament.endings, tournament.games_repeated,
                      tournament.tested, tournament.verdict, points);
  };
  return essence(answer.value->tournament) == essence(standings_of(*log.tournaments.find(id)).tournament);
}

}  // namespace hnefatafl::test
