#include "cli/bot/move_sender.h"

#include "events/support/unicode.h"
#include "http/limits.h"

namespace hnefatafl::cli {

MoveSender::MoveSender(const BotOptions& options, RetryingClient& server)
    : options_(options), server_(server), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void MoveSender::send(BotMove move) {
  const std::scoped_lock lock(mutex_);
  unsent_.push_back(std::move(move));
  added_.notify_one();
}

void MoveSender::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (added_.wait(lock, stop, [this] { return !unsent_.empty(); }) && !stop.stop_requested()) {
    const auto end = unsent_.begin() + std::min<std::ptrdiff_t>(std::ssize(unsent_), http::kLargestPage);
    const std::vector<BotMove> batch(unsent_.begin(), end);
    unsent_.erase(unsent_.begin(), end);
    lock.unlock();
    server_.end_on_fault([&] { post(batch); });
    lock.lock();
  }
}

void MoveSender::post(const std::vector<BotMove>& moves) {
  const JsonText reply =
      server_.post("Moves", events::json_object([&](events::JsonWriter& json) {
                     json.list("moves", moves, [&](const BotMove& move) { json.object([&] { move.write(json); }); });
                     // The turns come by another request.
                     json.field("limit", 1);
                     json.field("legalMoves", false);
                     options_.write_variant(json);
                   }));
  for (std::size_t place = 0; const events::JsonFields& result : reply.fields().objects("results")) {
    const BotMove& move = moves.at(place++);
    if (result.boolean("ok") || is_too_late(result.text("code"))) continue;
    if (result.text("code") != "unavailable")
      throw Refused(events::printable(result.text("error")), result.text("code"));
    send(move);
  }
}

}  // namespace hnefatafl::cli
