#pragma once

#include <map>
#include <memory>

#include "actors/runtime/memory_gauge.h"
#include "actors/system.h"
#include "events/log/follower.h"
#include "events/projections/catalog.h"
#include "events/projections/endings.h"
#include "events/projections/invitations.h"
#include "events/projections/rating_history.h"
#include "events/projections/recent_games.h"
#include "events/projections/turns.h"
#include "http/api/admission.h"
#include "http/api/batch_gate.h"
#include "http/api/past_rankings.h"
#include "http/api/presence.h"
#include "http/api/quota.h"
#include "http/api/request_metrics.h"
#include "http/api/waiting_room.h"
#include "http/transport/server.h"

namespace hnefatafl::actors {
class JournalWriter;
}

namespace hnefatafl::http {

struct TournamentState {
  events::TournamentStatus status = events::TournamentStatus::open;
  bool is_paused = false;
  bool is_ladder = false;
  engine::Variant variant = engine::kDefaultVariant;

  bool operator==(const TournamentState&) const = default;
};

/// The server as the HTTP thread sees it: the actors to write to, and the committed log to read from. It follows the
/// log to keep its own projections (such as the accounts, the catalog and the turns), and to resume held requests.
class Backend {
 public:
  /// The writer is null if there is no journal.
  Backend(Server& server, Policy policy, const actors::System& system, const actors::Environment& environment,
          const actors::JournalWriter* journal_writer);

  const Server& server() const { return server_; }
  const Policy& policy() const { return policy_; }
  const actors::JournalWriter* journal_writer() const { return journal_writer_; }
  const actors::System& system() const { return system_; }
  const actors::Environment& environment() const { return environment_; }
  const std::shared_ptr<Inbox>& inbox() const { return inbox_; }
  Admission& admission() { return admission_; }
  events::RecentGames& recent_games() const { return recent_games_; }
  PastRankings& past_rankings() const { return past_rankings_; }
  Presence& presence() { return presence_; }
  const Presence& presence() const { return presence_; }
  BatchGate& batch_gate() { return batch_gate_; }
  WaitingRoom& waiting_room() { return waiting_room_; }
  const WaitingRoom& waiting_room() const { return waiting_room_; }
  const RequestMetrics& request_metrics() const { return request_metrics_; }
  const actors::MemoryGauge& memory() const { return memory_; }

  /// For a request that has the house search. Throws `ApiError` if too many are under way.
  Quota::Share take_analysis_share() const;

  /// Who has sent a request that has just been read.
  Sender sender_of(Exchange& exchange) const;

  /// Counts and logs an answer.
  void observe(const Served& served);

  /// Brings the projections up to the committed head, and resumes the requests that waited for those events.
  void catch_up();

  events::Seq cursor() const { return follower_.cursor(); }
  const events::Accounts& accounts() const { return accounts_; }
  const events::Queue& queue() const { return queue_; }
  const events::Catalog& catalog() const { return catalog_; }
  const events::RatingHistory& rating_history() const { return rating_history_; }
  const events::Turns& turns() const { return turns_; }
  const events::Endings& endings() const { return endings_; }
  const events::Challenges& challenges() const { return challenges_; }
  const events::Invitations& invitations() const { return invitations_; }

  /// A key can be known before its account is stored, and is nobody's until then.
  std::optional<events::PlayerId> if_stored(std::optional<events::PlayerId> player) const {
    return player && number_of(*player) <= accounts_.players.size() ? player : std::nullopt;
  }

  std::optional<events::PlayerId> owner_of(std::string_view key) const {
    return if_stored(environment_.keyring.owner_of(key));
  }

  bool is_organisers(std::string_view tidy_key) const;

  /// Whether the player has a request waiting, or has sent one of late. The house always is.
  bool is_connected(events::PlayerId player) const;

  // These throw `ApiError` if there is none.
  events::PlayerId player_named(std::string_view name) const;
  events::GameId started_game(events::GameId id) const;
  TournamentState state_of(events::TournamentId id) const;

  /// Whether the game is active, and its tournament is paused.
  bool is_paused(const events::Game& game) const;

  /// How long the game's turn has been on the clock.
  events::Millis thinking_time(const events::Game& game) const {
    actors::TurnClocks& clocks = environment_.turn_clocks;
    return clocks.look_at(game.id(), game.turn_seq, clocks.time().now()).thinking;
  }

  /// Whether no event can be appended here. A held request is resumed when that changes.
  bool is_suspended() const { return !environment_.log.is_writable(epoch_); }
  bool is_read_only() const { return environment_.log.is_replica(); }
  bool is_journal_failing() const { return is_suspended() && !is_read_only(); }

  /// Runs `task` once the cursor has reached the mark or the log has dropped it, which may be at once.
  void when_settled(events::Mark mark, Task task);

 private:
  struct Unsettled {
    events::Mark mark;
    Task task;
  };

  void restore(const events::Snapshot& snapshot);
  void fold_lists(const events::Recorded& recorded);
  void forget_archived();
  void fold_news(const events::Recorded& recorded, std::vector<WaitingRoom::Subject>& subjects);
  void list_subjects(const events::Event& event, std::vector<WaitingRoom::Subject>& subjects) const;
  void enter_epoch(events::Epoch epoch);

  const Server& server_;
  Policy policy_;
  const actors::JournalWriter* journal_writer_;
  const actors::System& system_;
  actors::Environment environment_;
  std::shared_ptr<Inbox> inbox_;
  WaitingRoom waiting_room_;
  Presence presence_;
  BatchGate batch_gate_;
  Quota analyses_;
  RequestMetrics request_metrics_;
  actors::MemoryGauge memory_;
  events::Follower follower_;
  events::Accounts accounts_;
  Admission admission_{policy_, accounts_};
  events::Queue queue_;
  events::Catalog catalog_;
  events::RatingHistory rating_history_;
  events::Seq base_ = 0;  ///< Those two leave what precedes this to the archive.
  std::vector<TournamentState> tournaments_;
  events::Turns turns_;
  events::Endings endings_{follower_.snapshot()->seq()};
  events::Challenges challenges_ = events::state_at<events::Challenges>(*follower_.snapshot());
  events::Invitations invitations_;
  mutable events::RecentGames recent_games_;
  mutable PastRankings past_rankings_;
  events::Epoch epoch_ = environment_.log.epoch();
  std::multimap<events::Seq, Unsettled> unsettled_;
};

}  // namespace hnefatafl::http
