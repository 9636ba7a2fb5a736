#pragma once

#include <memory>
#include <string>
#include <vector>

#include "actors/reply.h"
#include "actors/runtime/listening_clock.h"
#include "events/accounts/accounts.h"
#include "events/accounts/moderation.h"
#include "events/challenges/commands.h"
#include "events/game/game_report.h"
#include "events/queue/queue.h"
#include "events/ratings/ratings.h"
#include "events/tournament/progress.h"
#include "events/tournament/standings.h"
#include "events/tournament/steering.h"
#include "events/tournament/versions.h"
#include "events/tournament/workers.h"
#include "events/voiding/voiding.h"

namespace hnefatafl::actors {

/// A message that asks `Question` and is answered with a `Value`.
template <class QuestionType, class ValueType = Done>
struct Request {
  using Question = QuestionType;
  using Value = ValueType;

  Question question;
  Reply<Value> reply;
  std::optional<Arrival> arrival{};  ///< By default, when an actor gets to it.
};

struct Credentials {
  events::PlayerId player{};
  std::string key;
};

using RegisterRequest = Request<events::Register, Credentials>;
using ReplaceKeyRequest = Request<Credentials, Credentials>;  ///< From the old key to the new.
using IssueKeyRequest = Request<events::IssueKey, Credentials>;
using RenameRequest = Request<events::RenamePlayer, events::PlayerId>;
using BanRequest = Request<events::BanPlayer, events::PlayerId>;
using SettingsRequest = Request<events::ChangeSettings>;
using JoinRequest = Request<events::JoinQueue>;
using PollRequest = Request<events::PollQueue>;
using LeaveRequest = Request<events::LeaveQueue>;
using ChallengeRequest = Request<events::IssueChallenge, events::Challenge>;
using AcceptRequest = Request<events::AcceptChallenge, events::Challenge>;
using DeclineRequest = Request<events::DeclineChallenge, events::Challenge>;
using MoveRequest = Request<events::PlayMove, engine::Status>;
using ReportRequest = Request<events::ReportGame>;
using ResignRequest = Request<events::Resign>;
using RatingRequest = Request<events::RatingQuery, events::PlayerRating>;
using LeadersRequest = Request<events::LeadersQuery, std::vector<events::PlayerRating>>;
using LeadersSearchRequest = Request<events::LeadersSearch, std::vector<events::Leader>>;
using CreateTournamentRequest = Request<events::CreateTournament, events::TournamentId>;
using ChangeTournamentRequest = Request<events::ChangeTournament>;
using SteerTournamentRequest = Request<events::SteerTournament, std::uint64_t>;  ///< Gives the games still to void.
using VoidGameRequest = Request<events::VoidGames>;  ///< Of one game, with the tournament that it is in.
using EnforceBansRequest = Request<Done>;  ///< Is answered once banned players have left their games and tournaments.
using AdmitWorkerRequest = Request<events::AdmitWorker, std::uint32_t>;  ///< Gives the worker's number.
using AdvanceRequest = Request<events::AdvanceTournament>;
using TournamentsRequest = Request<events::TournamentFilter, std::vector<events::TournamentSummary>>;
using VersionsRequest = Request<events::AskVersions, std::vector<events::VersionName>>;
using StandingsRequest = Request<events::TournamentId, std::shared_ptr<const events::Standings>>;

/// Each move has an answer of its own, in the same order, and each of those its own `as_of`.
using MovesRequest = Request<std::vector<events::PlayMove>, std::vector<Answer<engine::Status>>>;

}  // namespace hnefatafl::actors
