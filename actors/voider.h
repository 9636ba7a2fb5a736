#pragma once

#include <deque>
#include <map>

#include "actors/context.h"
#include "actors/runtime/aggregate.h"
#include "events/voiding/voiding_job.h"

namespace hnefatafl::actors {

/// The part of the director that voids games: those that are asked for, and those that the log says are due. So a
/// restart takes up a tournament that is half voided. Each tournament has one job at a time, which reads in the reading
/// pool.
class Voider {
 public:
  Voider(DirectorActor::pointer self, ContextPtr context, Aggregate<events::Tournaments>& tournaments)
      : self_(self), context_(std::move(context)), tournaments_(tournaments) {}

  void enqueue(const VoidGameRequest& request);
  void start_due_jobs();
  void go_on(events::TournamentId tournament);

 private:
  /// It is the pool's from `read_more` until `go_on`.
  struct Reading {
    events::VoidingJob job;
    std::vector<events::VoidDraft> drafts{};
    std::optional<std::string> fault{};
  };

  /// A tournament has one while a job is under way or is to be tried again.
  struct Work {
    std::deque<VoidGameRequest> requests;
    std::shared_ptr<Reading> reading;
    bool is_for_request = false;  ///< For the first one.
  };

  void start_job(events::TournamentId tournament);
  void read_more(events::TournamentId tournament);
  void try_later(events::TournamentId tournament, events::Millis delay);

  /// Empty if the draft is stale.
  std::optional<Answer<>> apply(const events::VoidGames& command, events::VoidDraft draft);

  DirectorActor::pointer self_;
  ContextPtr context_;
  Aggregate<events::Tournaments>& tournaments_;
  std::map<events::TournamentId, Work> work_;
};

}  // namespace hnefatafl::actors
