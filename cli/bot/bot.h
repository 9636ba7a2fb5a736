#pragma once

#include <optional>
#include <string>

#include "actors/runner/uci_engine.h"
#include "cli/bot/retrying_client.h"
#include "events/event.h"

namespace hnefatafl::cli {

struct BotOptions {
  std::string server = "http://127.0.0.1:8080";
  std::string name;
  std::optional<std::string> key_file;
  std::optional<std::string> registration_code;
  actors::EngineSetup setup;
  engine::GoLimits limits;
  std::optional<std::uint32_t> tournament;
  int concurrency = 1;
  std::optional<std::uint32_t> games;
  std::optional<int> level;
  events::WantSide side = events::WantSide::any;
};

class BotEngine;

// Each returns when it has no more to play. It throws `Refused` with the code `unauthorized` if the server no longer
// knows the client's key.

/// One game after another. `games_played` carries the count from one call to the next.
void play_in_queue(const BotOptions& options, RetryingClient& server, BotEngine& bot_engine,
                   std::uint32_t& games_played);
void play_in_tournament(const BotOptions& options, RetryingClient& server, BotEngine& bot_engine);

}  // namespace hnefatafl::cli
