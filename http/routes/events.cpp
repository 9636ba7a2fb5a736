// The Events route: the log itself, a page at a time.

#include <algorithm>
#include <unordered_map>

#include "events/formats/event_json.h"
#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/table.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

using events::GameId;
using events::Recorded;
using events::Seq;

/// A page ends early once its events list this many openings, names or the like, which keeps it to a few MiB.
constexpr std::size_t kMostListed = 20'000;
constexpr std::size_t kItemsPerOutputLine = 10;

std::vector<Recorded> read_page(const Backend& backend, std::optional<GameId> game, Seq after, std::size_t limit) {
  std::vector<Recorded> page;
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
  if (game) {
    backend.environment().log.replay(backend.game(*game).game, after, backend.cursor(), keep);
  } else {
    backend.environment().log.read(after, std::min(after + limit, backend.cursor()), keep);
  }
  return page;
}

/// Writes the events of a page in order, and follows their games as it goes.
class PageWriter {
 public:
  PageWriter(JsonWriter& json, const Backend& backend) : json_(json), backend_(backend) {}

  void write(Recorded recorded) {
    const auto id = game_of(recorded.event);
    if (!id) return write_event(json_, recorded, backend_.accounts(), std::nullopt);
    if (!backend_.game(*id).outcome) withhold_private_text(recorded.event);
    const auto [entry, is_new] = games_.try_emplace(*id);
    events::Game& game = entry->second;
    if (is_new) game = replay_game(backend_.environment().log, *id, recorded.seq - 1);
    write_event(json_, recorded, backend_.accounts(), game.move_order());
    evolve(game, recorded);
  }

 private:
  JsonWriter& json_;
  const Backend& backend_;
  std::unordered_map<GameId, events::Game> games_;
};

void show_events(Call& call) {
  const Backend& backend = call.backend();
  const auto game = call.inputs().as<GameId>("gameId");
  const Seq after = call.inputs().as<Seq>("after").value();
  const auto page = read_page(backend, game, after, call.inputs().as<std::size_t>("limit").value());
  // A cursor past the head is from another log, and its owner should learn that now.
  if (page.empty() && after <= backend.cursor() && call.may_wait()) {
    return call.wait_for(game ? WaitingRoom::Subject(*game) : WaitingRoom::AnyEvent{}, show_events);
  }
  call.reply(json_object([&](JsonWriter& json) {
    json.field("logId", backend.environment().log.id());
    json.field("head", backend.cursor());
    json.field("next", page.empty() ? after : page.back().seq);
    PageWriter writer(json, backend);
    json.list("events", page, [&writer](const Recorded& recorded) { writer.write(recorded); });
  }));
}

}  // namespace

Route events_route() {
  const Field event = object("", "Each type has fields of its own, which docs/events.md lists.",
                             {integer("seq", "The event's place in the log, from 1 and without gaps.", 1),
                              text("time", "When it happened, in UTC.", "2026-12-25T09:30:00.000Z"),
                              choice("type", "What happened.", events::kEventNames, "MovePlayed").open_ended()})
                          .open_ended()
                          .with_example(R"({"seq":10,"time":"2026-12-25T09:30:00.000Z","type":"MovePlayed","gameId":1,)"
                                        R"("move":"e2d2","captured":[],"elapsedMs":120,"ply":0,"side":"attackers",)"
                                        R"("player":"Ragnar"})");
  return {.method = Method::get,
          .name = "Events",
          .access = Access::open,
          .about = "Reads the event log in order. Notes and refused text are null until their game is over.",
          .inputs = {seq_input("after", "Only later events: the next of the reply before.", 9).by_default("0"),
                     count_input("gameId", "Only this game's events.", 1).optional(), limit_input(100),
                     wait_input("there is an event to give")},
          .replies = {response({log_id_field(), integer("head", "The seq of the log's last event.", 10),
                                integer("next", "What to give as after for the next page.", 10),
                                list("events", "In order.", event)})},
          .refusals = {ErrorCode::not_found},
          .handle = show_events};
}

}  // namespace hnefatafl::http
