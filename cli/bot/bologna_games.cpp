#include "cli/bot/bologna_games.h"

namespace hnefatafl::cli {

engine::uci::Answer BolognaGames::think(std::uint32_t id, const engine::Line& game, engine::Millis limit) {
  actors::Stopwatch stopwatch;
  std::unique_ptr<actors::BolognaBot> bot;
  std::unique_lock lock(mutex_);
  if (seats_.size() < kMostKept) seats_.try_emplace(id, Seat{nullptr, game});
  if (const auto seat = seats_.find(id); seat != seats_.end()) bot = std::move(seat->second.bot);
  lock.unlock();
  if (!bot) bot = std::make_unique<actors::BolognaBot>(setup_, game.position().side_to_move, move_time_, interrupt_);
  engine::uci::Answer answer = bot->think(game, limit, stopwatch);
  bot->check_legal(game.position(), answer.move);
  engine::Line after = game;
  after.play(engine::parse_move(answer.move).value());
  bot->show(after);
  lock.lock();
  // The game may have ended meanwhile.
  if (const auto seat = seats_.find(id); seat != seats_.end()) seat->second = {std::move(bot), std::move(after)};
  lock.unlock();
  return answer;
}

void BolognaGames::end(std::uint32_t id, std::optional<engine::Status> result) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(leaving_,
                [](const auto& each) { return each.wait_for(engine::Millis{0}) == std::future_status::ready; });
  const auto seat = seats_.extract(id);
  if (!seat || !seat.mapped().bot) return;
  if (result) seat.mapped().bot->show_result(seat.mapped().game, *result);
  leaving_.push_back(std::async(std::launch::async, [bot = std::move(seat.mapped().bot)]() mutable { bot.reset(); }));
}

}  // namespace hnefatafl::cli
