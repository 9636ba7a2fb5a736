#include <fmt/format.h>

#include "cli/replay/replay.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "http/limits.h"

namespace hnefatafl::cli {
namespace {

void add_filters(const Command& command, ReplayOptions& options) {
  const auto add = [&](const std::string& name, const std::string& value, const std::string& about, auto read) {
    const auto filter_by = [&options, read](const FlagValue& given) {
      options.wants_list = true;
      read(given);
    };
    command.flag(name, value, about, filter_by).under("Filters for the list");
  };
  events::GameFilter& filter = options.filter;
  add("--player", "NAME", "A player of either side", [&](const FlagValue& given) { options.player = given.text; });
  add("--tournament", "ID", "A tournament's games",
      [&](const FlagValue& given) { filter.tournament = events::TournamentId{given.count()}; });
  add("--status", "S", fmt::format("{}", fmt::join(engine::kStatusNames, ", ")),
      [&](const FlagValue& given) { filter.status = given.choice<engine::Status>(engine::kStatusNames); });
  add("--end-reason", "R", fmt::format("{}", fmt::join(engine::kEndReasonNames, ", ")),
      [&](const FlagValue& given) { filter.reason = given.choice<engine::EndReason>(engine::kEndReasonNames); });
  add("--variant", "V", fmt::format("{}", fmt::join(engine::kVariantNames, ", ")),
      [&](const FlagValue& given) { filter.variant = given.choice<engine::Variant>(engine::kVariantNames); });
  add("--before", "N", "Only games with a lower id",
      [&](const FlagValue& given) { filter.before = events::GameId{given.count()}; });
  add("--limit", "N", "The most games to list (default 100)",
      [&](const FlagValue& given) { filter.limit = given.number<std::size_t>(1, http::kLargestPage); });
}

void add_review(const Command& command, ReviewOptions& options) {
  command.toggle("--analyse,--analyze", "Score every move, and mark the blunders", options.analyses);
  command.text("--engine", "CMD", "Show where this engine plays differently", options.setup.command);
  command
      .flag("--option", "NAME=VALUE", "A UCI option for the engine; may be repeated",
            [&](const FlagValue& given) { options.setup.options.push_back(read_engine_option(given)); })
      .repeated();
  add_protocol(command, [&](const FlagValue& /*given*/) -> actors::EngineSetup& { return options.setup; });
  command.flag("--side", "attackers|defenders", "Ask the engine for this side's moves only",
               [&](const FlagValue& given) { options.side = given.choice<engine::Side>(engine::kSideNames); });
  add_limits(command, options.go_limits, " (default 100000 for the house)", " (default 100 for an engine)");
  command.flag("--threads", "N", "Threads to analyse on (default: one for each core)",
               [&](const FlagValue& given) { options.threads = given.threads(); });
}

void declare(const Command& command, ReplayOptions& options) {
  add_source(command, options.source);
  add_game(command, "The game to show", options.game);
  command.flag("--ply", "P", "Show it after this many moves (default: all)",
               [&](const FlagValue& given) { options.ply = given.count(); });
  command.flag("--format", "text|json|otg", "json is the API's reply, otg is OpenTafl's notation (default text)",
               [&](const FlagValue& given) { options.format = given.choice<ReplayFormat>(kReplayFormatNames); });
  add_review(command, options.review);
  add_filters(command, options);
}

}  // namespace

void add_replay(const Command& program) {
  program.add("replay", "Show a game at any ply, or list the games", declare, replay);
}

}  // namespace hnefatafl::cli
