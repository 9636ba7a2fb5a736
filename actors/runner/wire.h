#pragma once

// What a coordinator and its workers say to each other, in one process or between machines. It includes CAF.

#include <caf/meta/load_callback.hpp>

#include "actors/protocol.h"
#include "actors/runner/coordinator.h"
#include "actors/runner/enlistment.h"
#include "engine/rules/fen.h"

namespace hnefatafl::actors {

/// The protocol version: CAF refuses a peer that gives another name. Change it with any message below.
inline constexpr std::string_view kWireName = "hnefatafl-tables-3";

/// The interval between heartbeats, which go both ways.
inline constexpr events::Millis kHeartbeat{250};

using Heartbeat = caf::atom_constant<caf::atom("heartbeat")>;

/// The coordinator's heartbeat.
struct Pulse {
  events::Millis timeout{};  ///< After this long a silence, each counts the other as dead.
};

/// The coordinator has no more games for this worker, or the worker can play no more.
struct Farewell {
  std::string fault;  ///< Empty if all is well.
};

// These stay in their process.

struct Tick {};
struct Close {};

struct Admitted {
  caf::actor_addr worker;
  Answer<std::uint32_t> number;
};

struct Judged {
  events::GameId game{};
  caf::actor_addr worker;
  std::optional<events::Refusal> refusal;
};

/// Serialises a `std::optional` as a flag and a value, since CAF knows only its own optional.
template <class Value>
struct Flagged {
  std::optional<Value>& value;
};

template <class Inspector, class Value>
typename Inspector::result_type inspect(Inspector& visit, Flagged<Value>& optional) {
  bool is_present = optional.value.has_value();
  Value value = optional.value.value_or(Value{});
  return visit(is_present, value, caf::meta::load_callback([&] {
                 if (is_present) optional.value = std::move(value);
                 return caf::error();
               }));
}

template <class Inspector>
typename Inspector::result_type inspect(Inspector& visit, EngineOption& option) {
  return visit(option.name, option.value);
}

template <class Inspector>
typename Inspector::result_type inspect(Inspector& visit, EngineIdentity& engine) {
  return visit(engine.name, engine.id_name, engine.options, engine.protocol, engine.plays.values);
}

template <class Inspector>
typename Inspector::result_type inspect(Inspector& visit, Contender& engine) {
  Flagged<events::Millis> increment{engine.clock.control.increment};
  Flagged<events::Millis> move_time{engine.limits.move_time};
  Flagged<std::uint64_t> nodes{engine.limits.nodes};
  Flagged<int> depth{engine.limits.depth};
  return visit(engine.name, engine.options, engine.clock.control.time, increment, engine.clock.period_moves,
               engine.clock.margin, move_time, nodes, depth, engine.protocol, engine.warm_up);
}

template <class Inspector>
typename Inspector::result_type inspect(Inspector& visit, Pulse& pulse) {
  return visit(pulse.timeout);
}

template <class Inspector>
typename Inspector::result_type inspect(Inspector& visit, Assignment& game) {
  std::string fen = to_fen(game.start);
  engine::Variant variant = game.start.variant;
  return visit(game.game, game.engines.attackers, game.engines.defenders, variant, fen, game.seed, game.keeps_notes,
               caf::meta::load_callback([&]() -> caf::error {
                 if (static_cast<std::size_t>(variant) >= engine::kVariants.size()) return caf::sec::invalid_argument;
                 try {
                   game.start = engine::parse_fen(fen, variant);
                   return {};
                 } catch (const engine::FenError&) {
                   return caf::sec::invalid_argument;
                 }
               }));
}

template <class Inspector>
typename Inspector::result_type inspect(Inspector& visit, Enlist& enlist) {
  return visit(enlist.runners, enlist.host, enlist.engines);
}

template <class Inspector>
typename Inspector::result_type inspect(Inspector& visit, Farewell& farewell) {
  return visit(farewell.fault);
}

}  // namespace hnefatafl::actors

namespace hnefatafl::events {

template <class Inspector>
typename Inspector::result_type inspect(Inspector& visit, ReportGame::Ply& ply) {
  actors::Flagged<std::uint32_t> depth{ply.assessment.depth};
  actors::Flagged<int> score{ply.assessment.score};
  actors::Flagged<int> mate{ply.assessment.mate};
  actors::Flagged<std::uint64_t> nodes{ply.assessment.nodes};
  return visit(ply.move, ply.elapsed, depth, score, mate, nodes, ply.stalled);
}

template <class Inspector>
typename Inspector::result_type inspect(Inspector& visit, ReportGame::Failure& failure) {
  bool is_of_attackers = failure.side == engine::Side::attackers;
  return visit(is_of_attackers, failure.elapsed, failure.cause, failure.output, failure.is_silence, failure.stalled,
               caf::meta::load_callback([&] {
                 failure.side = is_of_attackers ? engine::Side::attackers : engine::Side::defenders;
                 return caf::error();
               }));
}

template <class Inspector>
typename Inspector::result_type inspect(Inspector& visit, ReportGame& report) {
  actors::Flagged<ReportGame::Failure> failure{report.failure};
  return visit(report.game, report.plies, failure);
}

}  // namespace hnefatafl::events

CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::Tick)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::Close)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::Admitted)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hnefatafl::actors::Judged)

namespace hnefatafl::actors {

/// A worker is known by the sender of its messages.
using CoordinatorActor =
    ActorFor<Enlist, events::ReportGame, Heartbeat, Farewell, Admitted, Judged, LogGrew, Tick, Close>;
using WorkerActor = ActorFor<Assignment, Pulse, Farewell, Tick>;

struct Coordinator::Actor {
  CoordinatorActor handle;
};

}  // namespace hnefatafl::actors
