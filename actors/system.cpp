#include "actors/system.h"

#include <caf/actor_system.hpp>

#include "actors/context.h"

namespace hnefatafl::actors {

struct System::Actors {
  ContextPtr context;
  SupervisorActor supervisor;
};

System::System(caf::actor_system& actor_system, const Environment& environment) : actors_(std::make_unique<Actors>()) {
  actors_->context = std::make_shared<Context>(environment);
  actors_->supervisor = spawn_supervisor(actor_system, actors_->context);
}

System::~System() { caf::anon_send_exit(actors_->supervisor, caf::exit_reason::user_shutdown); }

void System::send(RegisterRequest request) const { actors_->context->registrar.send(std::move(request)); }
void System::send(ReplaceKeyRequest request) const { actors_->context->registrar.send(std::move(request)); }
void System::send(IssueKeyRequest request) const { actors_->context->registrar.send(std::move(request)); }
void System::send(RenameRequest request) const { actors_->context->registrar.send(std::move(request)); }
void System::send(BanRequest request) const { actors_->context->registrar.send(std::move(request)); }
void System::send(SettingsRequest request) const { actors_->context->registrar.send(std::move(request)); }
void System::send(JoinRequest request) const { actors_->context->matchmaker.send(std::move(request)); }
void System::send(PollRequest request) const { actors_->context->matchmaker.send(std::move(request)); }
void System::send(LeaveRequest request) const { actors_->context->matchmaker.send(std::move(request)); }
void System::send(ChallengeRequest request) const { actors_->context->matchmaker.send(std::move(request)); }
void System::send(AcceptRequest request) const { actors_->context->matchmaker.send(std::move(request)); }
void System::send(DeclineRequest request) const { actors_->context->matchmaker.send(std::move(request)); }
void System::send(MoveRequest request) const { actors_->context->game_supervisor.send(std::move(request)); }
void System::send(MovesRequest request) const { actors_->context->game_supervisor.send(std::move(request)); }
void System::send(ResignRequest request) const { actors_->context->game_supervisor.send(std::move(request)); }
void System::send(RatingRequest request) const { actors_->context->rating_board.send(std::move(request)); }
void System::send(LeadersRequest request) const { actors_->context->rating_board.send(std::move(request)); }
void System::send(LeadersSearchRequest request) const { actors_->context->rating_board.send(std::move(request)); }
void System::send(CreateTournamentRequest request) const { actors_->context->director.send(std::move(request)); }
void System::send(ChangeTournamentRequest request) const { actors_->context->director.send(std::move(request)); }
void System::send(SteerTournamentRequest request) const { actors_->context->director.send(std::move(request)); }
void System::send(VoidGameRequest request) const { actors_->context->director.send(std::move(request)); }
void System::send(EnforceBansRequest request) const { actors_->context->director.send(std::move(request)); }
void System::send(TournamentsRequest request) const { actors_->context->director.send(std::move(request)); }
void System::send(VersionsRequest request) const { actors_->context->director.send(std::move(request)); }
void System::send(StandingsRequest request) const { actors_->context->director.send(std::move(request)); }

std::unique_ptr<RollCall::Visit> System::attend(RollCall::Caller caller) const {
  Context& context = *actors_->context;
  if (context.roll_call->arrive(caller, context.clock.now())) context.director.send(LaddersMayPair{});
  return std::make_unique<RollCall::Visit>(context.roll_call, caller);
}

const ContextPtr& System::context() const { return actors_->context; }

void System::check_deadlines() const {
  const TimerFired timer{actors_->context->clock.now()};
  actors_->context->matchmaker.send(timer);
  actors_->context->game_supervisor.send(timer);
  actors_->context->director.send(StartTimeCame{});
  actors_->context->director.send(LaddersMayPair{timer.set_for});
}

void System::kill(Role role) const {
  actors_->context->visit(role,
                          [](const auto& address) { caf::anon_send_exit(address.get(), caf::exit_reason::kill); });
}

void System::kill(events::GameId game) const { actors_->context->game_supervisor.send(KillGame{game}); }

std::uint64_t System::restarts() const { return actors_->context->restarts; }

std::optional<std::string> System::crash_loop() const {
  return actors_->context->crash_loops.culprit(actors_->context->clock.now());
}

}  // namespace hnefatafl::actors
