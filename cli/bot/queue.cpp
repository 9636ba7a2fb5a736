#include "cli/bot/queue.h"

#include "events/formats/json_writer.h"

namespace hnefatafl::cli {

std::optional<std::uint32_t> QueuePlace::poll() {
  if (state_ == State::playing) return std::nullopt;
  try {
    if (is_out())
      server_.post("Queue", events::json_object([&](events::JsonWriter& json) {
                     json.field("wantSide", name_of(options_.side));
                     json.field("level", options_.level);
                     options_.write_variant(json);
                   }));
  } catch (const Refused& refusal) {
    if (refusal.code != "already_playing") throw;
  }
  state_ = State::waiting;
  const JsonText status = server_.get("QueueStatus");
  if (status.fields().boolean("matched")) {
    state_ = State::playing;
    return status.fields().count("gameId");
  }
  if (!status.fields().boolean("queued")) state_ = State::out;
  return std::nullopt;
}

void QueuePlace::leave() {
  if (std::exchange(state_, State::out) == State::waiting) server_.post("LeaveQueue");
}

}  // namespace hnefatafl::cli
