#include "http/api/backend.h"

#include <utility>
#include <vector>

namespace hnefatafl::http {

// A task runs only while the reactor does, and the reactor stops before this object goes.
Backend::Backend(const actors::System& system, const actors::Environment& environment, std::shared_ptr<Inbox> inbox,
                 Timers& timers)
    : system_(system),
      environment_(environment),
      inbox_(std::move(inbox)),
      waiting_room_(timers),
      follower_(environment.log, events::Head::committed, [this, to = inbox_] { to->post([this] { catch_up(); }); }) {
  catch_up();
}

void Backend::catch_up() {
  std::vector<WaitingRoom::Subject> news;
  follower_.catch_up(events::EventTypes::all(), [&](const events::Recorded& recorded) {
    evolve(accounts_, recorded);
    evolve(queue_, recorded);
    if (const auto game = game_of(recorded.event)) news.emplace_back(*game);
    on_event(
        recorded.event, [&](const events::QueueJoined& joined) { news.emplace_back(joined.player); },
        [&](const events::QueueLeft& left) { news.emplace_back(left.player); },
        [&](const events::GameStarted& started) {
          for (const engine::Side side : engine::kSides) news.emplace_back(started.seats[side].player);
        });
  });
  for (const WaitingRoom::Subject& subject : news) waiting_room_.notify(subject);
  while (!awaiting_commit_.empty() && awaiting_commit_.begin()->first <= cursor()) {
    awaiting_commit_.extract(awaiting_commit_.begin()).mapped()();
  }
}

void Backend::when_committed(events::Seq seq, Task task) {
  if (seq > cursor()) catch_up();
  if (seq <= cursor()) return task();
  awaiting_commit_.emplace(seq, std::move(task));
}

}  // namespace hnefatafl::http
