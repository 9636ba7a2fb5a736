#include "events/audit/verifier.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "engine/rules/legality.h"
#include "engine/rules/rules.h"
#include "events/audit/tournament_verifier.h"
#include "events/queue/queue.h"
#include "events/ratings/ratings.h"
#include "events/support/bad_record.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

using engine::EndReason;
using engine::Side;

/// The code that a server would refuse the move with, if any.
std::optional<MoveRefused::Code> due_code(const MoveRefused& refused, const Game* game) {
  if (game == nullptr) return MoveRefused::Code::game_over;
  if (refused.sent_ply && refused.sent_ply != refused.ply) return MoveRefused::Code::stale_ply;
  if (!game->is_turn_of(refused.side)) return MoveRefused::Code::not_your_turn;
  const bool is_whole = refused.move && count_characters(*refused.move) < kLongestRefusedMove;
  if (is_whole && !fault_in_move(game->position(), *refused.move)) return std::nullopt;
  return MoveRefused::Code::illegal_move;
}

bool can_end_off_board(engine::Outcome outcome, const Game& game) {
  const bool is_draw = outcome.status == engine::Status::draw;
  // A record does not say where its game was played.
  const bool may_be_on_runner = game.setup.is_on_runner() || std::holds_alternative<RecordOrigin>(game.setup.origin);
  switch (outcome.reason) {
    case EndReason::resignation: return !is_draw;
    case EndReason::agreement:
    case EndReason::cancelled: return is_draw;
    case EndReason::forfeit: return true;
    case EndReason::illegal_move: return may_be_on_runner && outcome.status == loss_for(game.position().side_to_move);
    case EndReason::engine_failure: return may_be_on_runner && !is_draw;
    default: return false;
  }
}

/// Sees each event after the intake has found it sound. Its `judge` functions throw the cause alone.
class Verifier {
 public:
  explicit Verifier(const LogReader& reader) : validator_(reader.validator()), is_whole_log_(!reader.header().game) {}

  void visit(const Recorded& recorded) {
    try {
      if (!std::holds_alternative<MoveNoted>(recorded.event) && game_of(recorded.event) != due_end_.game) finish();
      std::visit([&](const auto& typed) { judge(typed, validator_.game_in_play(recorded.event)); }, recorded.event);
      if (is_whole_log_) judge_for_tournaments(validator_.tournaments(), recorded.event);
    } catch (const BadRecord& fault) {
      throw does_not_follow(recorded, fault.what());
    }
    if (!is_whole_log_) return;
    evolve(queue_, recorded);
    evolve(ratings_, recorded);
  }

  /// A move that ends a game is appended together with the end.
  void finish() const {
    if (due_end_.game == GameId{}) return;
    throw BadRecord("the last move ended game {} as {}, and its GameEnded is missing", number_of(due_end_.game),
                    due_end_.outcome.describe());
  }

 private:
  void judge(const PlayerRegistered& registered, const Game* /*game*/) const {
    if (registered.house_level) return;
    const Decision decision = decide(validator_.accounts(), Register{registered.name});
    if (decision.refusal) throw BadRecord("{}", decision.refusal->message);
  }

  void judge(const QueueJoined& joined, const Game* /*game*/) const { check_free(joined.player); }

  void judge(const QueueLeft& left, const Game* /*game*/) const {
    if (queue_.entry_of(left.player) == nullptr) throw BadRecord("the player is not in the queue");
  }

  /// Notes need no judging, and the tournaments have a judge of their own.
  template <class Other>
  void judge(const Other& /*other*/, const Game* /*game*/) const {}

  static void judge(const EngineFailed& /*failed*/, const Game* game) {
    if (!game->setup.is_on_runner()) throw BadRecord("the game is not at a table");
  }

  void judge(const GameStarted& started, const Game* /*game*/) const {
    if (!is_whole_log_) return;
    for (const Side side : engine::kSides) {
      const auto [player, elo] = started.seats[side];
      if (is_from_queue(started.origin)) check_free(player);
      if (is_from_queue(started.origin) && !queue_.at(player).is_house && queue_.entry_of(player) == nullptr) {
        throw BadRecord("the player of the {} is not in the queue", name_of(side));
      }
      // A rating can land between the match and its event, so any earlier one will do.
      const auto& history = ratings_.at(player).history;
      const auto has_elo = [wanted = elo](const RatingPoint& point) { return point.elo == wanted; };
      if (elo != engine::kStartingElo && std::none_of(history.rbegin(), history.rend(), has_elo)) {
        throw BadRecord("the player of the {} never had the rating {}", name_of(side), elo);
      }
    }
  }

  void judge(const MovePlayed& played, const Game* game) {
    if (const auto over = outcome_of(game->position())) throw BadRecord("the game has ended as {}", over->describe());
    if (const auto illegal = check_move(game->position(), played.move)) throw BadRecord("{}", illegal->describe());
    if (const auto captures = captures_of(game->position(), played.move); captures != played.captures) {
      throw BadRecord("{} captures {}, not {}", played.move.name(), captures.describe(played.move),
                      played.captures.describe(played.move));
    }
    const Millis timeout = game->current.time_for_move();
    if (game->setup.terms.clock.time > Millis{0} && played.elapsed >= timeout) {
      throw BadRecord("the move took {} ms, and the timeout is {} ms", played.elapsed.count(), timeout.count());
    }
    if (const auto outcome = outcome_of(play(game->position(), played.move))) due_end_ = {played.game, *outcome};
  }

  void judge(const GameEnded& ended, const Game* game) {
    due_end_ = {};
    const auto [status, reason] = ended.outcome;
    if (const auto outcome = outcome_of(game->position())) {
      if (ended.outcome != *outcome) throw BadRecord("the board says {}", outcome->describe());
    } else if (reason == EndReason::timeout) {
      const Side late = game->position().side_to_move;
      if (status != loss_for(late)) throw BadRecord("only the {} could lose on time", name_of(late));
      if (ended.elapsed < game->current.time_for_move()) throw BadRecord("the {} still had time", name_of(late));
    } else if (!can_end_off_board(ended.outcome, *game)) {
      throw BadRecord("the position does not give {}", ended.outcome.describe());
    }
  }

  void judge(const GameRated& rated, const Game* /*game*/) const {
    engine::BySide<int> before;
    for (const Side side : engine::kSides) {
      const RatingChange& rating = rated.ratings[side];
      before[side] = is_whole_log_ ? ratings_.at(rating.player).rating.elo : rating.elo - rating.change;
    }
    const auto changes = engine::elo_changes(before, rated.result);
    for (const Side side : engine::kSides) {
      if (rated.ratings[side].change == changes[side] && rated.ratings[side].elo == before[side] + changes[side])
        continue;
      throw BadRecord("the rating of the {} should change by {} to {}", name_of(side), changes[side],
                      before[side] + changes[side]);
    }
  }

  void judge(const MoveRefused& refused, const Game* game) {
    finish();
    const auto code = due_code(refused, game);
    if (!code) throw BadRecord("the move is legal");
    if (code != refused.code) throw BadRecord("the code should be {}", name_of(*code));
    if (++refusals_[refused.game][refused.side] > kMostRefusalsKept) {
      throw BadRecord("a game keeps only {} of a player's refused moves", kMostRefusalsKept);
    }
  }

  void check_free(PlayerId player) const {
    if (const auto game = queue_.active_game_of(player))
      throw BadRecord("a player is still in game {}", number_of(*game));
  }

  const LogValidator& validator_;
  bool is_whole_log_;
  Queue queue_;
  Ratings ratings_;
  GameEnded due_end_;  ///< Of game 0 when none is due.
  std::unordered_map<GameId, engine::BySide<int>> refusals_;
};

}  // namespace

void verify(LogReader& reader) {
  Verifier verifier(reader);
  reader.read([&verifier](const Recorded& recorded) { verifier.visit(recorded); });
  try {
    verifier.finish();
  } catch (const BadRecord& fault) {
    reader.fail(fmt::format("after event {}: {}", reader.validator().last_seq(), fault.what()));
  }
}

}  // namespace hnefatafl::events
