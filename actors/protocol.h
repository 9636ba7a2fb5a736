#pragma once

// The typed interface of each actor. It includes CAF, which is slow to compile, so it stays inside actors/.

#include <caf/allowed_unsafe_message_type.hpp>
#include <caf/typed_actor.hpp>

#include <memory>

#include "actors/system.h"

namespace hnefatafl::actors {

/// The log has events that the actor follows, a new epoch, or a snapshot that waits for the actor to read on.
struct LogGrew {};

struct TimerFired {
  events::Instant set_for;
};

/// A game is to look at its clock as of a watermark.
struct JudgeFlag {
  events::GameId game{};
  events::Instant heard_until;
};

/// A game asks for a `JudgeFlag` at its deadline.
struct WakeGame {
  events::GameId game{};
  events::Instant deadline;
};

class GameFold;
class MoveBatch;

struct BatchedMove {
  std::shared_ptr<MoveBatch> batch;
  std::size_t place = 0;
};

struct KillGame {
  events::GameId game{};
};

/// The house's last search for this game has been answered.
struct HouseTurnDone {
  events::GameId game{};
  bool accepted = false;
};

struct RetryHouseTurn {
  events::GameId game{};
};

struct RetryForMemory {};

struct RatingsFitted {
  events::TournamentId tournament{};
};

struct StartTimeCame {};

/// An absent player is back, or the timer for the end of a bot's patience has fired.
struct LaddersMayPair {
  std::optional<events::Instant> set_for{};
};

/// The games of this tournament, or with 0 of none, have been read for voiding, or it is time to try again.
struct VoidingMayGoOn {
  events::TournamentId tournament{};
};

struct Respawn {
  Role role{};
};

}  // namespace hnefatafl::actors

// These messages never leave the process, so they need no serialisation.
template <class Question, class Value>
struct caf::allowed_unsafe_message_type<hnefatafl::actors::Request<Question, Value>> : std::true_type {};
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::LogGrew)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::TimerFired)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::WakeGame)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::BatchedMove)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::KillGame)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::HouseTurnDone)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::RetryHouseTurn)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::RetryForMemory)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::RatingsFitted)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::StartTimeCame)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::LaddersMayPair)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::VoidingMayGoOn)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::Respawn)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::JudgeFlag)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::events::Interruption)

namespace hnefatafl::actors {

template <class... Messages>
using ActorFor = caf::typed_actor<caf::reacts_to<Messages>...>;

using RegistrarActor =
    ActorFor<RegisterRequest, ReplaceKeyRequest, IssueKeyRequest, RenameRequest, BanRequest, SettingsRequest, LogGrew>;
using MatchmakerActor = ActorFor<JoinRequest, PollRequest, LeaveRequest, ChallengeRequest, AcceptRequest,
                                 DeclineRequest, LogGrew, TimerFired>;
using RatingBoardActor = ActorFor<RatingRequest, LeadersRequest, LeadersSearchRequest, LogGrew>;
using DirectorActor = ActorFor<CreateTournamentRequest, ChangeTournamentRequest, SteerTournamentRequest,
                               VoidGameRequest, EnforceBansRequest, AdmitWorkerRequest, AdvanceRequest,
                               TournamentsRequest, VersionsRequest, StandingsRequest, LogGrew, TimerFired,
                               RetryForMemory, RatingsFitted, StartTimeCame, LaddersMayPair, VoidingMayGoOn>;
using GameActor = ActorFor<BatchedMove, MoveRequest, ResignRequest, ReportRequest, JudgeFlag, events::Interruption>;
using GameSupervisorActor = ActorFor<MoveRequest, MovesRequest, ResignRequest, ReportRequest, JudgeFlag, WakeGame,
                                     KillGame, LogGrew, TimerFired>;
using HousePlayerActor = ActorFor<LogGrew, HouseTurnDone, RetryHouseTurn>;
using SupervisorActor = ActorFor<Respawn, LogGrew>;

/// A fixed backoff, so that a fault that repeats cannot spin a core.
inline constexpr events::Millis kRetryDelay{100};

SupervisorActor spawn_supervisor(caf::actor_system& system, const ContextPtr& context);
RegistrarActor spawn_registrar(caf::actor_system& system, const ContextPtr& context);
MatchmakerActor spawn_matchmaker(caf::actor_system& system, const ContextPtr& context);
RatingBoardActor spawn_rating_board(caf::actor_system& system, const ContextPtr& context);
GameSupervisorActor spawn_game_supervisor(caf::actor_system& system, const ContextPtr& context);
HousePlayerActor spawn_house_player(caf::actor_system& system, const ContextPtr& context);
DirectorActor spawn_director(caf::actor_system& system, const ContextPtr& context);

/// `fetched` is the game as it has been read from the archive, if it is there.
GameActor spawn_game(caf::actor_system& system, const ContextPtr& context, events::GameId game,
                     std::shared_ptr<GameFold> fetched = nullptr);

}  // namespace hnefatafl::actors
