#include "cli/bot/bot_engine.h"

#include <random>

#include "engine/rules/fen.h"
#include "events/formats/json_writer.h"
#include "http/views/assessment_view.h"

namespace hnefatafl::cli {
namespace {

using namespace std::chrono_literals;
using engine::Millis;

/// Move overhead: time kept back for the move to reach the server.
constexpr Millis kNetworkMargin = 30ms;

/// A game from the queue allows minutes for a move, which no opponent wants to wait.
constexpr Millis kUsualMoveTime = 1s;

constexpr int kTriesForAMove = 2;

}  // namespace

BotTurn::BotTurn(const events::JsonFields& fields, std::uint32_t plies_played)
    : game(fields.count("gameId")),
      ply(plies_played),
      position(engine::parse_fen(fields.text("fen"))),
      is_in_tournament(fields.has("tournamentId")) {
  if (outcome_of(position)) throw events::BadRecord("the server asks for a move in game {}, which is over", game);
  for (const engine::Side side : engine::kSides)
    time_left[side] = Millis{fields.object("timeLeftMs").integer(name_of(side), 0, std::int64_t{1} << 50)};
  if (fields.has("incrementMs")) increment = Millis{fields.count("incrementMs")};
}

BotEngine::BotEngine(const actors::NamedEngine& named, const engine::GoLimits& limits, Foreground& foreground)
    : name_(named.name),
      level_(actors::built_in_level(named.setup.command)),
      limits_(limits),
      foreground_(foreground),
      engine_pool_({named}, foreground.ending()) {
  engine_pool_.try_out();
}

void BotEngine::play(const BotTurn& turn, RetryingClient& server, int shares) {
  std::optional<engine::uci::Answer> answer;
  for (int tries = 1; !answer && tries <= kTriesForAMove; ++tries) {
    try {
      answer = think(turn, shares);
    } catch (const actors::EngineFailure& failure) {
      if (foreground_.ending().is_raised()) throw Stopped();
      foreground_.tell(fmt::format("{} game {}: {}", tries < kTriesForAMove ? "Trying again in" : "Resigning",
                                   turn.game, failure.what()));
    }
  }
  if (foreground_.ending().is_raised()) throw Stopped();
  const std::string body = events::json_object([&](events::JsonWriter& json) {
    json.field("gameId", turn.game);
    if (!answer) return;
    json.field("ply", turn.ply);
    json.field("move", engine::parse_move(answer->move));
    json.object("assessment", [&] { http::write_assessment(json, answer->assessment); });
  });
  try {
    server.post(answer ? "Move" : "Resign", body);
  } catch (const Refused& refusal) {
    if (refusal.code != "game_over" && refusal.code != "stale_ply") throw;
  }
}

engine::GoLimits BotEngine::go_limits_for(const BotTurn& turn, int shares) const {
  const engine::Side side = turn.position.side_to_move;
  const auto waited = std::chrono::ceil<Millis>(std::chrono::steady_clock::now() - turn.seen);
  const Millis left = std::max(turn.time_left[side] - waited - kNetworkMargin, 1ms);
  engine::GoLimits go_limits = limits_;
  if (turn.increment) {
    go_limits.time_left = {turn.time_left.attackers, turn.time_left.defenders};
    go_limits.time_left[side] = left;
    go_limits.increment = {*turn.increment, *turn.increment};
    if (go_limits.move_time) go_limits.move_time = std::clamp(left / 2, 1ms, *go_limits.move_time);
    return go_limits;
  }
  if (!turn.is_in_tournament && limits_ == engine::GoLimits{}) go_limits.move_time = kUsualMoveTime;
  const Millis most = std::max(left * 3 / 4 / shares, 1ms);
  go_limits.move_time = std::min(most, go_limits.move_time.value_or(most));
  return go_limits;
}

engine::uci::Answer BotEngine::think(const BotTurn& turn, int shares) {
  if (level_) {
    thread_local engine::Rng rng(std::random_device{}());
    return built_in_answer(*level_, turn.position, go_limits_for(turn, shares), rng, foreground_.ending());
  }
  auto process =
      engine_pool_.take(name_, turn.ply < 2 ? actors::EnginePool::Use::new_game : actors::EnginePool::Use::one_move);
  engine::uci::Answer answer = process->think(engine::Line(turn.position), go_limits_for(turn, shares));
  process->check_legal(turn.position, answer.move);
  engine_pool_.put_back(name_, std::move(process));
  return answer;
}

}  // namespace hnefatafl::cli
