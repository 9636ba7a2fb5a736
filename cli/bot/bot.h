#pragma once

#include <optional>
#include <string>

#include "actors/runner/uci_engine.h"
#include "cli/bot/retrying_client.h"
#include "events/event.h"
#include "events/formats/json_writer.h"

namespace hnefatafl::cli {

struct BotOptions {
  std::string server = "http://127.0.0.1:8080";
  std::string name;
  std::optional<std::string> key_file;
  std::optional<std::string> registration_code;
  actors::EngineSetup setup;
  engine::GoLimits limits;
  engine::Variant variant = engine::kDefaultVariant;
  int concurrency = 1;

  std::optional<std::uint32_t> tournament;
  bool joins_ladder = false;
  std::optional<std::string> version;
  std::vector<std::string> accepted;  ///< Names, or `kAnyone`.
  std::optional<std::uint32_t> games;

  bool shuns_queue = false;
  std::optional<int> level;
  events::WantSide side = events::WantSide::any;

  /// The default goes unsaid, since a server from before the variants may refuse the field.
  void write_variant(events::JsonWriter& json) const {
    if (variant != engine::kDefaultVariant) json.field("variant", name_of(variant));
  }

  bool enters() const { return tournament || joins_ladder; }
  bool queues() const { return !enters() && !shuns_queue; }
};

inline constexpr std::string_view kAnyone = "anyone";

class BotEngine;

/// Plays every game of the bot's player, until it has no more to play. Throws `Refused` with the code `unauthorized` if
/// the server no longer knows the client's key. `games_played` carries the count from one call to the next.
void play_games(const BotOptions& options, RetryingClient& server, BotEngine& bot_engine, std::uint32_t& games_played);

}  // namespace hnefatafl::cli
