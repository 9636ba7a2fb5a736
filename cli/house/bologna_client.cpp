#include "cli/house/bologna_client.h"

#include <fmt/core.h>

#include "actors/runner/frame_socket.h"
#include "cli/support/output.h"
#include "engine/rules/fen.h"
#include "engine/search/assessment.h"
#include "engine/util/ascii.h"
#include "events/formats/bologna/messages.h"

namespace hnefatafl::cli {
namespace {

using engine::Millis;

/// The referee forgives no lateness, so this much is kept back, or a quarter of a short time.
constexpr Millis kRefereeMargin{1000};

events::bologna::State next_state(actors::FrameSocket& referee) {
  try {
    for (;;) {
      if (const auto message = referee.receive(-1)) return events::bologna::read_state(*message);
      if (referee.has_ended())
        throw std::runtime_error("the referee has gone without a result, as it does when a player is out of time");
    }
  } catch (const events::bologna::BadMessage& fault) {
    throw std::runtime_error(fmt::format("the referee sent {}", fault.what()));
  }
}

engine::Move choose_move(engine::Line& game, const engine::GoLimits& limits, HouseEngine& house) {
  // A referee can be told to allow repetitions, and has no ply limit.
  if (game.outcome()) game = engine::Line(game.position());
  // It also waits for a side that has no move, which an illegal one cuts short.
  if (game.outcome()) return {};
  const engine::SearchReport report = house.searcher().search(game, house.limits_for(limits, game));
  write_out(fmt::format("{} {}\n", report.best_move().name(), assessment_of(report).text()));
  return report.best_move();
}

}  // namespace

void play_on_referee(const BolognaSeat& seat, engine::GoLimits limits, HouseEngine& house) {
  const Millis most = seat.time - std::min(kRefereeMargin, Millis{seat.time} / 4);
  limits.move_time = std::min(most, limits.move_time.value_or(most));
  const std::uint16_t port = engine::bologna::kPorts[seat.side];
  auto referee = actors::FrameSocket::connect(seat.address, port);
  if (!referee)
    throw std::runtime_error(
        fmt::format("no referee is listening on port {} of {}", port, engine::quote(seat.address)));
  referee->send(events::bologna::name_message("hnefatafl"));
  engine::Line game(engine::start_position(engine::bologna::kVariant));
  events::bologna::State state = next_state(*referee);
  for (; state.status == engine::Status::active; state = next_state(*referee)) {
    engine::bologna::follow(game, state.position);
    if (state.position.side_to_move != seat.side) continue;
    referee->send(events::bologna::move_message(choose_move(game, limits, house), seat.side));
    flush_out();
  }
  write_out(fmt::format("{}\n", name_of(state.status)));
}

}  // namespace hnefatafl::cli
