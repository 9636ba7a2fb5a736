#include "actors/voider.h"

#include <fmt/core.h>

#include "actors/runtime/actor_shell.h"
#include "events/archive/archive.h"

namespace hnefatafl::actors {
namespace {

using events::Refusal;
using events::TournamentId;

constexpr std::chrono::seconds kPauseAfterFault{1};

/// A director that is being replaced works on beside its successor for a moment.
bool may_be_voided_since(const events::Log& log, const events::VoidDraft& draft, events::Seq now) {
  bool is_voided = false;
  const auto look = [&is_voided](const events::Recorded& recorded) {
    is_voided = is_voided || std::holds_alternative<events::GameVoided>(recorded.event);
  };
  return !log.replay(draft.game.id(), draft.read_after, now, look, events::Reach::memory) || is_voided;
}

}  // namespace

void Voider::enqueue(const VoidGameRequest& request) {
  const TournamentId id = request.question.tournament.value_or(TournamentId{});
  const auto [work, is_new] = work_.try_emplace(id);
  work->second.requests.push_back(request);
  if (is_new) start_job(id);
}

void Voider::start_due_jobs() {
  for (const TournamentId id : tournaments_.state().with_games_to_void) {
    if (work_.try_emplace(id).second) start_job(id);
  }
}

void Voider::go_on(TournamentId tournament) {
  Work& work = work_.at(tournament);
  if (!work.reading) return start_job(tournament);
  Reading& reading = *work.reading;
  const events::VoidGames& command = reading.job.command();
  std::optional<Answer<>> answer;
  if (reading.fault) {
    answer = {.refusal = Refusal{Refusal::Code::unavailable,
                                 fmt::format("The game cannot be read for now: {}.", *reading.fault)}};
  } else if (reading.drafts.empty()) {
    answer = {tournaments_.mark(), Refusal{Refusal::Code::not_found, "There is no such game."}};
  }
  for (events::VoidDraft& draft : std::exchange(reading.drafts, {})) {
    answer = apply(command, std::move(draft));
    if (answer && answer->refusal) break;
  }
  if (!answer) return try_later(tournament, kRetryDelay);
  if (work.is_for_request) {
    work.requests.front().reply(*std::move(answer));
    work.requests.pop_front();
  } else if (answer->refusal) {
    return try_later(tournament, kPauseAfterFault);
  }
  reading.job.is_done() || work.is_for_request ? start_job(tournament) : read_more(tournament);
}

void Voider::start_job(TournamentId tournament) {
  Work& work = work_.at(tournament);
  const events::Tournaments& all = tournaments_.state();
  work.is_for_request = !work.requests.empty();
  // The active games of a voided tournament are cancelled first.
  const bool is_due = all.with_games_to_void.contains(tournament) &&
                      context_->log.is_writable(tournaments_.mark().epoch) &&
                      (!all.find(tournament)->is_over() || all.find(tournament)->games_active == 0);
  if (!work.is_for_request && !is_due) {
    work_.erase(tournament);
    return;
  }
  work.reading = std::make_shared<Reading>(
      Reading{{work.is_for_request ? work.requests.front().question : due_voiding(*all.find(tournament)), all}});
  read_more(tournament);
}

void Voider::read_more(TournamentId tournament) {
  auto read = [reading = work_.at(tournament).reading, context = context_, tell = WeakSender<DirectorActor>(self_),
               tournament](const std::stop_token& /*stop*/) {
    try {
      reading->drafts = reading->job.read(context->log, events::kMostEventsInAStep);
    } catch (const events::ArchiveError& error) {
      reading->fault = error.what();
    } catch (const std::exception& error) {
      report(Severity::error, fmt::format("cannot read a game to void it: {}", error.what()));
      reading->fault = "the server has logged a fault";
    }
    tell(VoidingMayGoOn{tournament});
  };
  context_->reading_pool.submit(Lane::of(tournament), std::move(read));
}

void Voider::try_later(TournamentId tournament, events::Millis delay) {
  work_.at(tournament).reading = nullptr;
  self_->delayed_send(self_, delay, VoidingMayGoOn{tournament});
}

std::optional<Answer<>> Voider::apply(const events::VoidGames& command, events::VoidDraft draft) {
  bool is_current = true;
  Answer<> answer = tournaments_.execute([&](const events::Tournaments& all, events::Instant /*now*/) {
    if (!draft.game.is_over()) {
      auto latest = replay_game(context_->log, draft.game.id(), tournaments_.mark().seq, events::Reach::memory);
      is_current = latest && latest->exists();
      if (is_current) draft.game = *std::move(latest);
    }
    is_current =
        is_current && !is_stale(all, draft) && !may_be_voided_since(context_->log, draft, tournaments_.mark().seq);
    return is_current ? decide(all, command, draft) : events::Decision{};
  });
  return is_current ? std::optional(std::move(answer)) : std::nullopt;
}

}  // namespace hnefatafl::actors
