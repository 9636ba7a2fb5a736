#include "events/game/game.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/rules/legality.h"
#include "engine/rules/rules.h"
#include "engine/util/ascii.h"
#include "events/log/log.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

using Code = Refusal::Code;
using engine::Side;

bool is_repeat(const Game& game, Side side, const PlayMove& command) {
  if (!command.ply || *command.ply >= game.moves.size()) return false;
  return game.side_at(*command.ply) == side && game.moves[*command.ply] == engine::parse_move(command.move);
}

/// Refuses to go on with a game that is over, and ends it first if its time has run out unnoticed.
std::optional<Decision> refuse_if_over(const Game& game, TurnSoFar turn) {
  Decision decision = decide(game, CheckClock{game.id()}, turn);
  if (!game.is_over() && decision.events.empty()) return std::nullopt;
  const engine::Outcome outcome = game.is_over() ? *game.outcome : std::get<GameEnded>(decision.events[0]).outcome;
  decision.refusal = Refusal{Code::game_over,
                             fmt::format("Game {} is over: {}.", number_of(game.id()), outcome.describe()), game.id()};
  return decision;
}

Decision end_now(const Game& game, engine::Outcome outcome, Millis thinking) {
  return record(ending_of(game.setup, game.moves.size(), outcome, thinking));
}

Decision play(const Game& game, const PlayMove& command, Millis thinking) {
  const engine::Move move = engine::parse_move(command.move).value();
  const std::string note = command.note.empty() ? command.assessment.text() : command.note;
  const engine::Captures captures = engine::captures_of(game.position(), move);
  Decision decision = record(MovePlayed{game.id(), move, captures, thinking});
  if (!note.empty())
    decision.events.emplace_back(MoveNoted{game.id(), storable(note, kLongestNote), command.assessment});
  if (const auto outcome = outcome_after(game, move, captures))
    decision.events.emplace_back(ending_of(game.setup, game.moves.size() + 1, *outcome));
  return decision;
}

Decision judge(const Game& game, Side side, const PlayMove& command, TurnSoFar turn) {
  if (!command.fault.empty()) return refuse(Code::bad_request, command.fault);
  if (auto over = refuse_if_over(game, turn)) return *std::move(over);
  if (command.ply && *command.ply != game.moves.size()) {
    return refuse(Code::stale_ply,
                  fmt::format("The move is for ply {}, but the game is at ply {}.", *command.ply, game.moves.size()));
  }
  if (!game.is_turn_of(side)) {
    return refuse(Code::not_your_turn, fmt::format("It is the {}' turn.", name_of(game.position().side_to_move)));
  }
  if (auto fault = fault_in_move(game.position(), command.move)) return refuse(Code::illegal_move, *std::move(fault));
  return play(game, command, turn.thinking);
}

MoveRefused evidence_of(const Game& game, Side side, const PlayMove& command, Code code) {
  MoveRefused refused{game.id(), command.player, side, static_cast<std::uint32_t>(game.moves.size()),
                      storable(engine::trim(command.move), kLongestRefusedMove)};
  if (code == Code::not_your_turn) refused.code = MoveRefused::Code::not_your_turn;
  if (code == Code::stale_ply) refused.code = MoveRefused::Code::stale_ply;
  if (code == Code::game_over) refused.code = MoveRefused::Code::game_over;
  if (code == Code::bad_request) {
    refused.code = MoveRefused::Code::bad_request;
    refused.error = storable(command.fault, kLongestNote);
  }
  if (command.ply) refused.sent_ply = static_cast<std::uint32_t>(*command.ply);
  return refused;
}

std::optional<Refusal> check_may_act(const Game& game, GameId id, PlayerId player) {
  if (!game.setup.is_on_runner()) return check_seat(game, id, player);
  return Refusal{Code::forbidden, fmt::format("Game {} belongs to a run of the tournament command.", number_of(id))};
}

}  // namespace

std::optional<Side> Game::side_of(PlayerId player) const {
  for (const Side side : engine::kSides) {
    if (setup.seats[side].player == player) return side;
  }
  return std::nullopt;
}

void evolve(Game& game, const Recorded& recorded) {
  on_event(
      recorded.event,
      [&](const GameStarted& started) {
        game.setup = started;
        game.is_rated = started.terms.rated;
        game.current = {started.terms.start, started.terms.clock, started.terms.side_clocks};
        game.turn_seq = recorded.seq;
      },
      [&](const MovePlayed& played) {
        game.conduct[game.current.side_to_move()].add_move(played.elapsed);
        game.current.apply(played.move, played.captures, played.elapsed);
        game.moves.push_back(played.move);
        game.turn_seq = recorded.seq;
      },
      [&](const GameEnded& ended) {
        game.outcome = ended.outcome;
        game.is_rated = game.is_rated && ended.can_be_rated();
        game.last_turn = ended.elapsed;
      },
      [&](const MoveRefused& refused) {
        ++game.refusals[refused.side];
        if (!game.is_over()) ++game.conduct[refused.side].refused;
      },
      [&](const GameVoided& voided) {
        game.is_voided = true;
        game.is_replayed = voided.replay;
        if (game.elo_changes) game.elo_changes.emplace();
      },
      [&](const GameInterrupted& /*interrupted*/) { ++game.interruptions; },
      [&](const GameRated& rated) {
        game.elo_changes = {rated.ratings.attackers.change, rated.ratings.defenders.change};
      });
}

std::optional<engine::Outcome> outcome_after(const Game& game, engine::Move move, engine::Captures captures) {
  engine::Position after = game.position();
  after.apply(move, captures);
  if (!rules_of(after.variant).history_matters()) return outcome_of(after);
  std::vector<engine::Move> moves = game.moves;
  moves.push_back(move);
  return outcome_of(engine::GameSoFar{after, moves});
}

Game replay_game(const Log& log, GameId id, Seq up_to) { return replay_game(log, id, up_to, Reach::archive).value(); }

std::optional<Game> replay_game(const Log& log, GameId id, Seq up_to, Reach reach) {
  std::optional<Game> game(std::in_place);
  const auto fold = [&game](const Recorded& recorded) { evolve(*game, recorded); };
  if (!log.replay(id, 0, up_to, fold, reach)) game.reset();
  return game;
}

std::optional<Refusal> check_seat(const Game& game, GameId id, PlayerId player) {
  if (!game.exists()) return Refusal{Code::not_found, fmt::format("There is no game {}.", number_of(id))};
  if (!game.side_of(player))
    return Refusal{Code::forbidden, fmt::format("You are not a player in game {}.", number_of(id))};
  return std::nullopt;
}

Decision decide(const Game& game, const PlayMove& command, TurnSoFar turn) {
  if (auto refusal = check_may_act(game, command.game, command.player)) return {.refusal = std::move(refusal)};
  const Side side = *game.side_of(command.player);
  if (command.fault.empty() && is_repeat(game, side, command)) return {};
  Decision decision = judge(game, side, command, turn);
  if (decision.refusal && command.keep_if_refused && game.refusals[side] < kMostRefusalsKept) {
    decision.events.emplace_back(evidence_of(game, side, command, decision.refusal->code));
  }
  return decision;
}

Decision decide(const Game& game, const Resign& command, TurnSoFar turn) {
  if (auto refusal = check_may_act(game, command.game, command.player)) return {.refusal = std::move(refusal)};
  if (auto over = refuse_if_over(game, turn)) return *std::move(over);
  return end_now(game, {engine::loss_for(*game.side_of(command.player)), engine::EndReason::resignation},
                 turn.thinking);
}

Decision decide(const Game& game, const CheckClock& /*command*/, TurnSoFar turn) {
  if (!game.exists() || game.is_over()) return {};
  // Only an imported log, cut between a move and the end that it brought, can leave this to be done.
  if (const auto outcome = engine::outcome_of(game.so_far())) return end_now(game, *outcome, {});
  if (game.setup.is_on_runner() || !game.current.has_flag_fallen(turn.thinking)) return {};
  const engine::Outcome outcome{engine::loss_for(game.position().side_to_move), engine::EndReason::timeout};
  GameEnded ended = ending_of(game.setup, game.moves.size(), outcome, turn.thinking);
  ended.turn_fetched = turn.was_fetched;
  return record(ended);
}

Decision decide(const Game& game, const Interruption& command, TurnSoFar /*turn*/) {
  if (!game.exists() || game.is_over() || game.setup.is_on_runner() || game.interruptions >= kMostInterruptionsKept)
    return {};
  return record(GameInterrupted{game.id(), command.cause, std::clamp(command.length, Millis{0}, kLongestSpan)});
}

Decision decide(const Game& game, const Adjudicate& command, TurnSoFar turn) {
  if (game.is_over()) return {};
  GameEnded ended =
      ending_of(game.setup, game.moves.size(), outcome_of(game.so_far()).value_or(command.outcome), turn.thinking);
  if (command.is_unrated && game.is_rated && ended.can_be_rated() && ended.outcome == command.outcome)
    ended.unrated = true;
  return record(ended);
}

}  // namespace hnefatafl::events
