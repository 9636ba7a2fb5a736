#include "events/game/checks.h"

#include <algorithm>

#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/rules/rules.h"
#include "events/challenges/checks.h"
#include "events/queue/checks.h"
#include "events/support/unicode.h"
#include "events/tournament/checks.h"

namespace hnefatafl::events {
namespace {

using engine::EndReason;
using engine::Side;

/// The code that a server would refuse the move with, if any.
std::optional<MoveRefused::Code> due_code(const MoveRefused& refused, const Game* game) {
  if (refused.code == MoveRefused::Code::bad_request) return refused.code;  // The request itself is not stored.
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
    case EndReason::timeout:  // In a record, whose last move may have come too late.
    case EndReason::resignation: return !is_draw;
    case EndReason::agreement:
    case EndReason::cancelled: return is_draw;
    case EndReason::forfeit: return true;
    case EndReason::illegal_move: return may_be_on_runner && outcome.status == loss_for(game.position().side_to_move);
    case EndReason::engine_failure: return may_be_on_runner && !is_draw;
    default: return false;
  }
}

/// A log takes the board of any variant.
void check_board(engine::Position start) {
  if (start == engine::start_position(start.variant)) return;
  start.quiet_plies = 0;  // A counter past its limit shows as a game that has ended.
  try {
    engine::parse_fen(to_fen(start), start.variant);
  } catch (const engine::FenError& error) {
    throw BadRecord("its start is no position of {}. {}", engine::name_of(start.variant), error.what());
  }
}

void check_origin(const AuditState& /*before*/, const GameStarted& /*started*/, const RecordOrigin& /*origin*/) {
  throw BadRecord("a server starts no game from a record");
}

}  // namespace

void check_structure(const LogState& before, const GameStarted& started) {
  if (before.only_game && before.games > 0) throw BadRecord("the game has started already");
  if (before.is_partial() ? number_of(started.game) <= before.games : number_of(started.game) != before.games + 1)
    throw BadRecord("the next gameId is {}{}", before.games + 1, before.is_partial() ? " or more" : "");
  for (const Side side : engine::kSides) before.check_known(started.seats[side].player);
  if (!before.has_games_alone() && started.seats.attackers.player == started.seats.defenders.player) {
    throw BadRecord("one player has both sides");
  }
  if (tournament_of(started.origin) && !before.has_games_alone()) check_pairing(before, started);
}

void check_structure(const LogState& before, const MovePlayed& played) {
  const engine::Position& position = before.active_game(played.game).position();
  const auto [from, to] = played.move;
  if (!position.pieces[position.side_to_move].contains(from)) {
    throw BadRecord("the {} have no piece on {}", name_of(position.side_to_move), from.name());
  }
  if (position.occupied().contains(to)) throw BadRecord("{} is occupied", to.name());
  for (const engine::Square victim : played.captures.squares(played.move)) {
    if (!position.pieces[opponent_of(position.side_to_move)].contains(victim)) {
      throw BadRecord("there is no enemy to capture on {}", victim.name());
    }
  }
}

void check_structure(const LogState& before, const MoveNoted& noted) {
  if (before.just_moved != noted.game) throw BadRecord("a note belongs straight after its move");
}

void check_structure(const LogState& before, const GameEnded& ended) {
  const Game& game = before.active_game(ended.game);
  if (ended.worker && !before.has_games_alone()) check_worker_known(before, game.setup, *ended.worker);
  if (ended.outcome.status == engine::Status::active) throw BadRecord("a game cannot end as active");
}

void check_structure(const LogState& before, const MoveRefused& refused) {
  before.check_started(refused.game);
  const auto game = before.summary_of(refused.game);
  if (!game) return before.check_known(refused.player);
  if (refused.player != game->players[refused.side])
    throw BadRecord("another player had the {}", name_of(refused.side));
  if (refused.ply != game->moves) throw BadRecord("the game is at ply {}", game->moves);
}

void check_structure(const LogState& before, const GameInterrupted& interrupted) {
  before.active_game(interrupted.game);
}

void check_structure(const LogState& before, const EngineFailed& failed) { before.active_game(failed.game); }

void check_rules(const AuditState& before, const GameStarted& started) {
  check_board(started.terms.start);
  if (before.log.has_games_alone()) return;
  std::visit([&](const auto& origin) { check_origin(before, started, origin); }, started.origin);
  if (before.log.is_partial()) return;
  for (const Side side : engine::kSides) {
    const auto [player, elo] = started.seats[side];
    // A rating can land between the match and its event, so any earlier one will do.
    if (elo != engine::kStartingElo && !before.elos.contains({player, started.variant(), elo}))
      throw BadRecord("the player of the {} never had the rating {}", name_of(side), elo);
  }
}

void check_rules(const AuditState& before, const MovePlayed& played) {
  const Game& game = before.log.active_game(played.game);
  const TimedPosition& current = game.current;
  if (const auto over = outcome_of(game.so_far())) throw BadRecord("the game has ended as {}", over->describe());
  if (const auto illegal = check_move(current.position, played.move)) throw BadRecord("{}", illegal->describe());
  if (const auto captures = captures_of(current.position, played.move); captures != played.captures) {
    throw BadRecord("{} captures {}, not {}", played.move.name(), captures.describe(played.move),
                    played.captures.describe(played.move));
  }
  if (current.clock.time > Millis{0} && current.has_flag_fallen(played.elapsed))
    throw BadRecord("the move took {} ms, and the timeout is {} ms", played.elapsed.count(),
                    current.time_to_flag().count());
}

void check_rules(const AuditState& before, const GameEnded& ended) {
  const Game& game = before.log.active_game(ended.game);
  const auto [status, reason] = ended.outcome;
  if (const auto outcome = outcome_of(game.so_far())) {
    if (ended.outcome != *outcome) throw BadRecord("the board says {}", outcome->describe());
  } else if (reason == EndReason::timeout && !std::holds_alternative<RecordOrigin>(game.setup.origin)) {
    const Side late = game.current.side_to_move();
    if (status != loss_for(late)) throw BadRecord("only the {} could lose on time", name_of(late));
    if (!game.current.has_flag_fallen(ended.elapsed)) throw BadRecord("the {} still had time", name_of(late));
  } else if (!can_end_off_board(ended.outcome, game)) {
    throw BadRecord("the position does not give {}", ended.outcome.describe());
  }
  if (ended.turn_fetched && reason != EndReason::timeout) throw BadRecord("turnFetched belongs to a timeout");
  // Format 2 marked none, and rated them all.
  if (ended.never_moved && ended.never_moved != ending_of(game.setup, game.moves.size(), ended.outcome).never_moved)
    throw BadRecord("neverMoved does not fit the game");
  if (ended.unrated && reason != EndReason::forfeit) throw BadRecord("unrated belongs to a forfeit");
  if (!before.log.has_games_alone()) check_adjudication(before.log.tournaments, ended);
}

void check_rules(const AuditState& before, const MoveRefused& refused) {
  const auto code = due_code(refused, before.log.game_in_play(refused));
  if (!code) throw BadRecord("the move is legal");
  if (code != refused.code) throw BadRecord("the code should be {}", name_of(*code));
  const auto earlier = before.refusals.find(refused.game);
  if (earlier != before.refusals.end() && earlier->second[refused.side] >= kMostRefusalsKept)
    throw BadRecord("a game keeps only {} of a player's refused moves", kMostRefusalsKept);
}

void check_rules(const AuditState& before, const EngineFailed& failed) {
  if (!before.log.active_game(failed.game).setup.is_on_runner())
    throw BadRecord("the game is not one of the tournament command");
}

}  // namespace hnefatafl::events
