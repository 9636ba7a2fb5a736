#include "cli/bot/bot_engine.h"

#include <random>

#include "actors/runner/enlistment.h"
#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/util/ascii.h"
#include "http/views/assessment_view.h"

namespace hnefatafl::cli {
namespace {

using namespace std::chrono_literals;
using engine::Millis;

/// Move overhead: time kept back for the move to reach the server.
constexpr Millis kNetworkMargin = 30ms;

/// A game from the queue allows minutes for a move, which no opponent wants to wait.
constexpr Millis kUsualMoveTime = 1s;

constexpr Millis kShortestWait = 250ms;

constexpr int kTriesForAMove = 2;

engine::Line line_of(const events::JsonFields& turn) {
  const auto variant = turn.has("variant") ? static_cast<engine::Variant>(turn.choice("variant", engine::kVariantNames))
                                           : engine::kDefaultVariant;
  if (!turn.has("startFen")) return engine::Line(engine::parse_fen(turn.text("fen"), variant));
  engine::Line line(engine::parse_fen(turn.text("startFen"), variant));
  for (const std::string_view move : turn.texts("moves")) {
    if (line.outcome() || fault_in_move(line.position(), move))
      throw events::BadRecord("the server's game has the illegal move {}", engine::quote(move));
    line.play(engine::parse_move(move).value());
  }
  return line;
}

}  // namespace

BotTurn::BotTurn(const events::JsonFields& fields, std::uint32_t plies_played)
    : game(fields.count("gameId")),
      ply(plies_played),
      line(line_of(fields)),
      is_in_tournament(fields.has("tournamentId")) {
  if (line.outcome()) throw events::BadRecord("the server asks for a move in game {}, which is over", game);
  for (const engine::Side side : engine::kSides)
    time_left[side] = Millis{fields.object("timeLeftMs").integer(name_of(side), 0, std::int64_t{1} << 50)};
  if (fields.has("incrementMs")) increment = Millis{fields.count("incrementMs")};
}

std::chrono::steady_clock::time_point BotTurn::deadline() const { return seen + time_left[side()] - kNetworkMargin; }

Millis BotTurn::time_left_now() const {
  return std::max(std::chrono::floor<Millis>(deadline() - std::chrono::steady_clock::now()), 0ms);
}

void BotMove::write(events::JsonWriter& json) const {
  json.field("gameId", game);
  json.field("ply", ply);
  json.field("move", engine::parse_move(answer.move));
  json.object("assessment", [&] { http::write_assessment(json, answer.assessment); });
}

BotEngine::BotEngine(const BotOptions& options, Foreground& foreground)
    : name_(options.name),
      level_(actors::built_in_level(options.setup.command)),
      limits_(options.limits),
      variant_(options.variant),
      foreground_(foreground),
      engine_pool_({{options.name, options.setup}}, foreground.ending()) {
  if (options.setup.protocol == actors::Protocol::bologna)
    bologna_games_.emplace(options.setup, limits_.move_time.value(), foreground.ending());
  const int processes = bologna_games_ ? 1 : options.concurrency;
  for (int i = 0; i < processes; ++i) identity_ = engine_pool_.try_out().at(0);
  if (const auto fault = actors::fault_in_variant({identity_}, variant_)) throw std::runtime_error(*fault);
  for (int i = 0; i < processes; ++i) prepare_for_game();
}

void BotEngine::prepare_for_game() {
  if (level_ || bologna_games_) return;
  engine_pool_.put_back(name_, engine_pool_.take(name_, actors::EnginePool::Use::new_game, variant_));
}

void BotEngine::end_game(std::uint32_t game, std::optional<engine::Status> result) {
  if (bologna_games_) bologna_games_->end(game, result);
}

std::optional<BotMove> BotEngine::choose(const BotTurn& turn, RetryingClient& server, TimeShare share) {
  for (int tries = 1; tries <= kTriesForAMove; ++tries) {
    try {
      BotMove move{turn.game, turn.ply, think(turn, share)};
      if (foreground_.ending().is_raised()) throw Stopped();
      return move;
    } catch (const actors::EngineFailure& failure) {
      if (foreground_.ending().is_raised()) throw Stopped();
      const bool is_late = failure.is_silence() && turn.time_left_now() == 0ms;
      const std::string_view next = tries < kTriesForAMove ? "Trying again in" : "Resigning";
      foreground_.tell(fmt::format("{} game {}: {}", is_late ? "Out of time in" : next, turn.game, failure.what()));
      if (is_late) return std::nullopt;
    }
  }
  try {
    server.post("Resign", fmt::format(R"({{"gameId":{}}})", turn.game));
  } catch (const Refused& refusal) {
    if (!is_too_late(refusal.code)) throw;
  }
  return std::nullopt;
}

engine::GoLimits BotEngine::go_limits_for(const BotTurn& turn, TimeShare share) const {
  const engine::Side side = turn.side();
  const Millis left = std::max(share.of(turn.time_left_now()), 1ms);
  engine::GoLimits go_limits = limits_;
  if (turn.increment) {
    go_limits.time_left[side] = left;
    go_limits.time_left[opponent_of(side)] = std::max(share.of(turn.time_left[opponent_of(side)]), 1ms);
    go_limits.increment = {share.of(*turn.increment), share.of(*turn.increment)};
    if (go_limits.move_time) go_limits.move_time = std::clamp(left / 2, 1ms, *go_limits.move_time);
    return go_limits;
  }
  if (!turn.is_in_tournament && limits_ == engine::GoLimits{}) go_limits.move_time = kUsualMoveTime;
  const Millis most = std::max(left * 3 / 4, 1ms);
  go_limits.move_time = std::min(most, go_limits.move_time.value_or(most));
  return go_limits;
}

engine::uci::Answer BotEngine::think(const BotTurn& turn, TimeShare share) {
  const engine::Position& position = turn.line.position();
  // Another client of the same player may have begun such a game.
  if (!identity_.plays[position.variant])
    throw actors::EngineFailure(lack_of(position.variant, identity_.protocol), {});
  if (level_) {
    thread_local engine::Rng rng(std::random_device{}());
    actors::Stopwatch stopwatch;
    return built_in_answer(*level_, turn.line, go_limits_for(turn, share), rng, foreground_.ending(), stopwatch);
  }
  // A sound engine is not killed for a turn that came to it too late.
  const auto until_flag = [&turn] { return std::max(turn.time_left_now() + kNetworkMargin, kShortestWait); };
  if (bologna_games_) return bologna_games_->think(turn.game, turn.line, until_flag());
  auto process = engine_pool_.take(name_, actors::EnginePool::Use::one_move, position.variant);
  const engine::GoLimits go_limits = go_limits_for(turn, share);
  const Millis limit = std::min(until_flag(), process->patience_for(go_limits, turn.side()));
  engine::uci::Answer answer = process->think(turn.line, go_limits, limit);
  process->check_legal(position, answer.move);
  engine_pool_.put_back(name_, std::move(process));
  return answer;
}

}  // namespace hnefatafl::cli
