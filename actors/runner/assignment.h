#pragma once

#include <string>
#include <vector>

#include "engine/search/go_limits.h"
#include "events/game/side_clock.h"

namespace hnefatafl::actors {

enum class Protocol : std::uint8_t { uci, bologna };
inline constexpr std::array<std::string_view, 2> kProtocolNames{"uci", "bologna"};

struct EngineOption {
  std::string name;
  std::string value;

  std::string text() const { return name + "=" + value; }
};

/// An engine as the tournament has it play, on whatever machine.
struct Contender {
  std::string name{};
  std::vector<EngineOption> options{};
  engine::GoLimits limits{};  ///< Those besides the clock.
  events::SideClock clock{};
  Protocol protocol = Protocol::uci;
  engine::Millis warm_up{};  ///< How far a Bologna bot's first move of a game may overstep its time, uncharged.
};

/// All that a game runner needs to play one game.
struct Assignment {
  events::GameId game{};
  engine::BySide<Contender> engines{};
  engine::Position start{};
  std::uint64_t seed = 0;
  bool keeps_notes = false;
};

/// An engine as one machine has it.
struct EngineIdentity {
  std::string name;
  std::string id_name;
  std::vector<EngineOption> options;
  Protocol protocol = Protocol::uci;
  engine::ByVariant<bool> plays{};
};

}  // namespace hnefatafl::actors
