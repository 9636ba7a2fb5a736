// The Events route: the log itself, a page at a time.

#include <algorithm>
#include <unordered_map>

#include "events/archive/archive.h"
#include "events/formats/event_json.h"
#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/table.h"
#include "http/views/common_fields.h"
#include "http/views/event_shape.h"

namespace hnefatafl::http {
namespace {

using events::GameId;
using events::Recorded;
using events::Seq;

/// A page ends early once its events list this many openings, names or the like, which keeps it to a few MiB.
constexpr std::size_t kMostListed = 20'000;
constexpr std::size_t kItemsPerOutputLine = 10;

/// A page that needs more games replayed is left to the reading pool.
constexpr std::size_t kMostReplayedAtOnce = 16;

struct EventsPage {
  Seq head = 0;
  std::vector<Recorded> events{};
  std::unordered_map<GameId, events::MoveOrder> orders{};  ///< Of each game, before its first move or note here.
};

/// Reads a page, on any thread.
struct PageReader {
  const events::Log& log;
  std::optional<GameId> game;
  Seq after;
  Seq head;
  std::size_t limit;

  std::optional<EventsPage> operator()(events::Reach reach) const {
    EventsPage page{head};
    if (!read_events(page.events, reach)) return std::nullopt;
    for (const Recorded& recorded : page.events) {
      if (!events::EventTypes::of<events::MovePlayed, events::MoveNoted>().contains(recorded.event.index())) continue;
      const GameId id = game_of(recorded.event).value();
      if (page.orders.contains(id)) continue;
      if (reach == events::Reach::memory && page.orders.size() == kMostReplayedAtOnce) return std::nullopt;
      const auto order = order_before(id, recorded.seq, reach);
      if (!order) return std::nullopt;
      page.orders.emplace(id, *order);
    }
    return page;
  }

  bool read_events(std::vector<Recorded>& page, events::Reach reach) const {
    std::size_t listed = 0;
    const auto keep = [&](const Recorded& recorded) {
      if (page.size() == limit || listed > kMostListed) return;
      on_event(
          page.emplace_back(recorded).event,
          [&](const events::TournamentCreated& created) {
            listed += created.rules.openings.size() + created.rules.invited.size();
          },
          [&](const events::RoundPaired& paired) { listed += paired.players.size(); },
          [&](const events::EngineFailed& failed) { listed += kItemsPerOutputLine * failed.output.size(); });
    };
    return game ? log.replay(*game, after, head, keep, reach)
                : log.read(after, std::min(after + limit, head), keep, reach);
  }

  /// A page may touch a thousand archived games, so those are not replayed.
  std::optional<events::MoveOrder> order_before(GameId id, Seq seq, events::Reach reach) const {
    if (const auto before = replay_game(log, id, seq - 1, events::Reach::memory)) return before->move_order();
    return reach == events::Reach::archive ? std::optional(log.archive().move_order(id, seq)) : std::nullopt;
  }
};

void write_page(JsonWriter& json, const Backend& backend, EventsPage& page) {
  json.list("events", page.events, [&](Recorded recorded) {
    const GameId id = game_of(recorded.event).value_or(GameId{});
    if (backend.catalog().is_active(id)) withhold_private_text(recorded.event);
    use_latest_names(recorded, backend.accounts());
    const auto order = page.orders.find(id);
    if (order == page.orders.end()) return write_event(json, recorded, backend.accounts(), std::nullopt);
    write_event(json, recorded, backend.accounts(), order->second);
    if (std::holds_alternative<events::MovePlayed>(recorded.event)) ++order->second.plies;
  });
}

void show_events(Call& call) {
  const Backend& backend = call.backend();
  const auto game = call.inputs().as<GameId>("gameId");
  if (game) backend.started_game(*game);
  const Seq after = call.inputs().as<Seq>("after").value();
  const PageReader read{backend.environment().log, game, after, backend.cursor(),
                        call.inputs().as<std::size_t>("limit").value()};
  call.read_log(read, [game, after](Call& self, EventsPage& page) {
    // A cursor past the head is from another log, and its owner should learn that now.
    if (page.events.empty() && after <= page.head && self.may_wait()) {
      const bool may_have_missed_one = page.head < self.backend().cursor();
      if (may_have_missed_one) return show_events(self);
      return self.wait_for(game ? WaitingRoom::Subject(*game) : WaitingRoom::AnyEvent{}, show_events);
    }
    self.reply(json_object([&](JsonWriter& json) {
      json.field("logId", self.backend().environment().log.id());
      json.field("head", page.head);
      json.field("next", page.events.empty() ? after : page.events.back().seq);
      write_page(json, self.backend(), page);
    }));
  });
}

}  // namespace

Route events_route() {
  return {.method = Method::get,
          .name = "Events",
          .access = Access::open,
          .about = "Reads the event log in order. Notes and refused text are null until their game is over.",
          .inputs = {seq_input("after", "Only later events: the next of the reply before.", 9).by_default("0"),
                     count_input("gameId", "Only this game's events.", 1).optional(), limit_input(100),
                     wait_input("there is an event to give")},
          .replies = {response({log_id_field(), integer("head", "The seq of the log's last event.", 10),
                                integer("next", "What to give as after for the next page.", 10),
                                list("events", "In order.", event_shape())})},
          .refusals = {ErrorCode::not_found},
          .handle = show_events};
}

}  // namespace hnefatafl::http
