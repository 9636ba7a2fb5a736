// Flags that more than one subcommand has.

#pragma once

#include <optional>
#include <vector>

#include "actors/runner/engine_pool.h"
#include "actors/runner/network.h"
#include "cli/support/flags.h"

namespace hnefatafl::cli {

void add_source(const Command& command, std::string& source);
void add_game(const Command& command, const std::string& about, std::optional<events::GameId>& game);

/// `--seed` and `--threads`, for a subcommand that uses self-play.
std::vector<Flag> add_self_play(const Command& command, std::uint64_t& seed, int& threads);

/// Says whether the key is `nodes`, `depth` or `movetime`.
bool read_limit(std::string_view key, const FlagValue& given, engine::GoLimits& limits);

/// `--nodes`, `--depth` and `--movetime`. The two defaults are appended to the help of `--nodes` and `--movetime`.
void add_limits(const Command& command, engine::GoLimits& limits, const std::string& nodes_default = "",
                const std::string& time_default = "");

std::string read_server(const FlagValue& given);

/// Its error does not quote the key.
std::string read_organiser_key(const FlagValue& given);

actors::EngineOption read_engine_option(const FlagValue& given);

/// `--protocol`, `--address` and `--start-timeout`, for the engine that `setup_for` gives.
void add_protocol(const Command& command, const std::function<actors::EngineSetup&(const FlagValue&)>& setup_for);

/// `--option` and those, for a command that has one engine.
void add_engine_setup(const Command& command, actors::EngineSetup& setup);

/// Throws `UsageError` if the engine's flags do not go with its protocol.
void check_protocol(const actors::EngineSetup& setup);

/// Throws `UsageError` unless a Bologna bot can play by these.
void check_bologna_terms(std::string_view name, engine::Variant variant, const engine::GoLimits& limits);

/// Refuses a `house:` that names no level.
std::string read_engine_command(const FlagValue& given);

/// `[HOST:]PORT`
actors::NetworkAddress read_address(const FlagValue& given);

/// What `--engine [NAME=]CMD`, `--option`, `--dir` and the protocol's flags have said.
struct EngineList {
  std::vector<actors::NamedEngine> given;
  std::vector<actors::EngineOption> shared_options;

  /// With a name for each, and the shared options. Throws `UsageError`.
  std::vector<actors::NamedEngine> engines() const;

  /// The engine that a flag follows.
  actors::NamedEngine& latest(const FlagValue& flag);
};

void add_engine_list(const Command& command, EngineList& list);

}  // namespace hnefatafl::cli
