#include <csignal>

#include "cli/bot/account.h"
#include "cli/bot/bot_engine.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/variant_flag.h"
#include "events/accounts/accounts.h"
#include "events/support/unicode.h"
#include "events/tournament/commands.h"

namespace hnefatafl::cli {
namespace {

void sign_in_and_play(BotOptions options, Foreground& foreground) {
  BotEngine bot_engine(options, foreground);
  if (!options.version)
    options.version = events::storable(events::printable(bot_engine.id_name()), events::kLongestVersion);
  RetryingClient server(options.server, foreground);
  for (std::uint32_t games_played = 0;;) {
    sign_in(options, server);
    try {
      return play_games(options, server, bot_engine, games_played);
    } catch (const Refused& refusal) {
      if (refusal.code != "unauthorized") throw;
      foreground.tell("The server no longer knows the key. It may have restarted without --data.");
    }
  }
}

void run_bot(const BotOptions& options) {
  if (actors::built_in_level(options.setup.command) && !options.setup.options.empty())
    throw UsageError(fmt::format("--option: {} is built in, and has no options", options.setup.command));
  check_protocol(options.setup);
  if (options.setup.protocol == actors::Protocol::bologna)
    check_bologna_terms(options.name, options.variant, options.limits);
  raise_descriptor_limit();
  std::signal(SIGPIPE, SIG_IGN);
  Foreground foreground;
  try {
    sign_in_and_play(options, foreground);
  } catch (const std::exception& error) {
    foreground.end(error.what());  // Ignored after a signal.
  }
  foreground.throw_fault();
}

void declare(const Command& command, BotOptions& options) {
  command.flag("--server", "URL", "The server (default http://127.0.0.1:8080)",
               [&](const FlagValue& given) { options.server = read_server(given); });
  command
      .flag("--name", "NAME", "The player",
            [&](const FlagValue& given) {
              if (const auto refusal = decide(events::Accounts{}, events::Register{given.text}).refusal)
                given.refuse(refusal->message);
              options.name = events::tidy_name(given.text);
            })
      .required();
  command
      .flag("--engine", "CMD", "An engine's command, house:LEVEL or random",
            [&](const FlagValue& given) { options.setup.command = read_engine_command(given); })
      .required();
  add_engine_setup(command, options.setup);
  add_variant_flag(command, options.variant, "The games to look for (default hnefatafl)");
  add_limits(command, options.limits, "", " (default: by the clock, or 1000 in the queue)");
  command.text("--key-file", "FILE", "Where the key is kept (default: under ~/.local/state/hnefatafl)",
               options.key_file);
  command.with_variables().text("--registration-code", "CODE", "To register on a private server",
                                options.registration_code);
  command.flag("--concurrency", "N", "Engine processes, which all its games share (default 1)",
               [&](const FlagValue& given) { options.concurrency = given.threads(); });
  command.flag("--tournament", "ID", "Join this tournament instead of the queue",
               [&](const FlagValue& given) { options.tournament = given.count(); });
  command.toggle("--ladder", "Join the server's standing ladder instead of the queue", options.joins_ladder)
      .excludes("--tournament");
  command.flag("--version-label", "LABEL", "Its row on a ladder (default: the engine's id name)",
               [&](const FlagValue& given) { options.version = given.filled(); });
  command
      .flag("--accept", "NAME|anyone", "Take this player's challenges and invitations; may be repeated",
            [&](const FlagValue& given) {
              if (!events::is_utf8(given.filled())) given.refuse_as_not("UTF-8");
              options.accepted.push_back(events::tidy_name(given.text));
            })
      .repeated();
  command.toggle("--no-queue", "Stay out of the queue, and play only what comes", options.shuns_queue);
  command
      .flag("--games", "N", "Begin no more after this many (default: never)",
            [&](const FlagValue& given) { options.games = given.count(); })
      .excludes("--tournament");
  for (const Flag& flag :
       {command.flag("--level", "N", "Play this house bot",
                     [&](const FlagValue& given) { options.level = given.number(1, events::kHouseLevels); }),
        command.flag("--side", "attackers|defenders", "Play only this side", [&](const FlagValue& given) {
          options.side = given.choice<events::WantSide>(events::kWantSideNames);
        })}) {
    flag.under("In the queue").excludes("--tournament").excludes("--ladder").excludes("--no-queue");
  }
}

}  // namespace

void add_bot(const Command& program) { program.add("bot", "Play on a server with an engine", declare, run_bot); }

}  // namespace hnefatafl::cli
