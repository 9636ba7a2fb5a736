#pragma once

#include "events/audit/log_state.h"

namespace hnefatafl::events {

void check_structure(const LogState& before, const TournamentCreated& created);
void check_structure(const LogState& before, const TournamentJoined& joined);
void check_structure(const LogState& before, const TournamentLeft& left);
void check_structure(const LogState& before, const TournamentStarted& started);
void check_structure(const LogState& before, const RoundPaired& paired);
void check_structure(const LogState& before, const SprtEnded& ended);
void check_structure(const LogState& before, const TournamentEnded& ended);
void check_structure(const LogState& before, const EngineDeclared& declared);
void check_structure(const LogState& before, const WorkerJoined& joined);
void check_structure(const LogState& before, const TournamentPaused& paused);
void check_structure(const LogState& before, const TournamentResumed& resumed);
void check_structure(const LogState& before, const EntrantAdded& added);
void check_structure(const LogState& before, const EntrantRemoved& removed);
void check_structure(const LogState& before, const EntrantReinstated& reinstated);
void check_structure(const LogState& before, const TournamentReopened& reopened);
void check_structure(const LogState& before, const TournamentVoided& voided);

void check_rules(const AuditState& before, const TournamentCreated& created);
void check_rules(const AuditState& before, const TournamentJoined& joined);
void check_rules(const AuditState& before, const TournamentLeft& left);
void check_rules(const AuditState& before, const RoundPaired& paired);
void check_rules(const AuditState& before, const SprtEnded& ended);
void check_rules(const AuditState& before, const TournamentEnded& ended);
void check_rules(const AuditState& before, const TournamentStarted& started);
void check_rules(const AuditState& before, const TournamentPaused& paused);
void check_rules(const AuditState& before, const TournamentResumed& resumed);
void check_rules(const AuditState& before, const EntrantAdded& added);
void check_rules(const AuditState& before, const EntrantRemoved& removed);
void check_rules(const AuditState& before, const EntrantReinstated& reinstated);
void check_rules(const AuditState& before, const TournamentVoided& voided);

// A tournament's part in the checks of its games.

/// Of structure: that the two players have a game left.
void check_pairing(const LogState& before, const GameStarted& started);

/// Of structure: that the game's tournament has such a worker.
void check_worker_known(const LogState& before, const GameStarted& started, std::uint32_t worker);

/// That the game has the sides, the opening and the terms that are due.
void check_origin(const AuditState& before, const GameStarted& started, const TournamentOrigin& origin);

/// That a forfeit has its cause in the log. A cancellation without one must be followed by its `GameVoided`.
void check_adjudication(const Tournaments& before, const GameEnded& ended);

}  // namespace hnefatafl::events
