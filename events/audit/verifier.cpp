#include "events/audit/verifier.h"

#include "events/accounts/checks.h"
#include "events/challenges/checks.h"
#include "events/game/checks.h"
#include "events/queue/checks.h"
#include "events/ratings/checks.h"
#include "events/tournament/checks.h"
#include "events/voiding/checks.h"

namespace hnefatafl::events {
namespace {

/// Sees each event once the validator has found its structure sound.
class Verifier {
 public:
  explicit Verifier(const LogState& log) : state_{log} {}

  void visit(const Recorded& recorded) {
    try {
      if (!may_follow_last_move(recorded.event)) check_no_end_is_due();
      if (!EventTypes::of<TournamentPaused, GameVoided>().contains(recorded.event.index())) check_no_voiding_is_due();
      on_event(recorded.event,
               [this](const auto& typed) -> decltype(check_rules(state_, typed)) { check_rules(state_, typed); });
    } catch (const BadRecord& fault) {
      throw does_not_follow(recorded, fault.what());
    }
    evolve(state_, recorded);
    on_event(
        recorded.event,
        [this](const GameEnded& ended) {
          due_end_.reset();
          const auto& pending = state_.log.tournaments.pending_adjudications;
          const bool has_cause = pending.contains(ended.game) && pending.at(ended.game).outcome == ended.outcome;
          if (!ended.outcome.counts() && !has_cause && !state_.log.has_games_alone()) due_voiding_ = ended.game;
        },
        [this](const GameVoided& voided) {
          if (due_voiding_ == voided.game) due_voiding_.reset();
        },
        [this](const MovePlayed& played) {
          const Game& game = state_.log.active_game(played.game);
          if (const auto outcome = outcome_after(game, played.move, played.captures))
            due_end_ = {played.game, *outcome};
        });
  }

  /// A move that ends a game is appended together with the end.
  void check_no_end_is_due() const {
    if (!due_end_) return;
    throw BadRecord("the last move ended game {} as {}, and its GameEnded is missing", number_of(due_end_->game),
                    due_end_->outcome.describe());
  }

  /// A game that is cancelled by itself is voided in the same append.
  void check_no_voiding_is_due() const {
    if (due_voiding_)
      throw BadRecord("no withdrawal or cancellation gives game {} its draw by cancelled", number_of(*due_voiding_));
  }

 private:
  bool may_follow_last_move(const Event& event) const {
    return due_end_ && game_of(event) == due_end_->game && !std::holds_alternative<MoveRefused>(event);
  }

  AuditState state_;
  std::optional<GameEnded> due_end_;
  std::optional<GameId> due_voiding_;
};

}  // namespace

void verify(LogReader& reader, const EventVisitor& also_visit) {
  Verifier verifier(reader.state());
  reader.read([&](const Recorded& recorded) {
    verifier.visit(recorded);
    also_visit(recorded);
  });
  try {
    verifier.check_no_end_is_due();
    verifier.check_no_voiding_is_due();
  } catch (const BadRecord& fault) {
    reader.fail(fmt::format("after event {}: {}", reader.state().last_seq, fault.what()));
  }
}

}  // namespace hnefatafl::events
