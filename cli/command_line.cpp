// Every flag is declared here, because CLI11 is slow to compile.

#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <limits>

#include "cli/book.h"
#include "cli/engine.h"
#include "cli/export.h"
#include "cli/import.h"
#include "cli/key.h"
#include "cli/perft.h"
#include "cli/replay.h"
#include "cli/serve.h"
#include "cli/train.h"
#include "cli/verify.h"
#include "engine/ascii.h"
#include "engine/parallel.h"
#include "http/limits.h"

namespace hnefatafl::cli {
namespace {

constexpr double kLongestSeconds = 86'400;

/// CLI11's own conversion would read 010 as octal.
template <class Number>
Number read_number(const std::string& option, const std::string& given, Number lowest, Number highest) {
  if (const auto number = engine::parse_number(engine::trim(given), lowest, highest)) return *number;
  throw CLI::ValidationError(option,
                             fmt::format("{} is not a number from {} to {}", engine::quote(given), lowest, highest));
}

events::Millis read_seconds(const std::string& option, const std::string& given, double lowest) {
  return std::chrono::round<events::Millis>(
      std::chrono::duration<double>(read_number(option, given, lowest, kLongestSeconds)));
}

std::uint32_t read_count(const std::string& option, const std::string& given) {
  return read_number<std::uint32_t>(option, given, 0, std::numeric_limits<std::uint32_t>::max());
}

template <class Enum>
Enum read_choice(const std::string& option, const std::string& given, std::span<const std::string_view> names) {
  if (const auto index = engine::find_name(names, given)) return static_cast<Enum>(*index);
  throw CLI::ValidationError(option, fmt::format("{} is not one of {}", engine::quote(given), fmt::join(names, ", ")));
}

/// Adds an option whose text goes to `read(name, text)`.
template <class Read>
CLI::Option* add_option(CLI::App& command, const std::string& name, const std::string& value, const std::string& about,
                        Read read) {
  return command
      .add_option_function<std::string>(
          name, [=](const std::string& given) { read(name, given); }, about)
      ->type_name(value);
}

/// For a path or a name. An empty one is most likely a shell variable that was not set.
template <class Text>
CLI::Option* add_text(CLI::App& command, const std::string& name, const std::string& value, const std::string& about,
                      Text& target) {
  return add_option(command, name, value, about, [&target](const auto& option, const auto& given) {
    if (given.empty()) throw CLI::ValidationError(option, "it is empty");
    target = given;
  });
}

template <class Count>
void add_threads(CLI::App& command, const std::string& about, Count& threads) {
  add_option(command, "--threads", "N", about,
             [&threads](const auto& name, const auto& given) { threads = read_number(name, given, 1, 256); });
}

void add_seed(CLI::App& command, std::uint64_t& seed) {
  add_option(command, "--seed", "N", "The same seed gives the same output (default 1)",
             [&seed](const auto& name, const auto& given) { seed = read_count(name, given); });
}

void add_source(CLI::App& command, std::string& source) {
  add_text(command, "SOURCE", "", "A data folder, an exported file, an .otg file, - or a server's URL", source)
      ->required();
}

void add_game(CLI::App& command, const std::string& about, std::optional<events::GameId>& game) {
  add_option(command, "--game", "N", about,
             [&game](const auto& name, const auto& given) { game = events::GameId{read_count(name, given)}; });
}

void add_serve(CLI::App& app, ServeOptions& options) {
  CLI::App& command = *app.add_subcommand("serve", "Run the server");
  add_option(command, "--host", "H", "The address to listen on (default 127.0.0.1)",
             [&](const auto& /*name*/, const auto& given) { options.server.host = engine::trim(given); });
  add_option(command, "--port", "P", "The port; 0 picks a free one (default 8080)",
             [&](const auto& name, const auto& given) {
               options.server.port = read_number<std::uint16_t>(name, given, 0, 65535);
             });
  add_text(command, "--data", "DIR", "Keep the log in this folder (default: in memory only)", options.data);
  add_option(command, "--house-wait", "S|off", "Seconds in the queue before the house steps in (default 5)",
             [&](const auto& name, const auto& given) {
               options.queue.house_wait.reset();
               if (!engine::equal_ignoring_case(engine::trim(given), "off"))
                 options.queue.house_wait = read_seconds(name, given, 0);
             });
  add_option(
      command, "--move-timeout", "S", "Seconds that a player has for each move (default 600)",
      [&](const auto& name, const auto& given) { options.queue.move_timeout = read_seconds(name, given, 0.001); });
  command.callback([&options] { serve(options); });
}

void add_perft(CLI::App& app, PerftOptions& options) {
  CLI::App& command = *app.add_subcommand("perft", "Count the move sequences of a given length");
  add_option(command, "DEPTH", "N", "The length in plies", [&](const auto& name, const auto& given) {
    options.depth = read_number(name, given, 0, 10);
  })->required();
  add_option(command, "--fen", "F", "The position (default: the start)", [&](const auto& name, const auto& given) {
    try {
      options.position = engine::parse_fen(given);
    } catch (const engine::FenError& error) {
      throw CLI::ValidationError(name, error.what());
    }
  });
  add_threads(command, "Threads to count on (default 1)", options.threads);
  command.add_flag("--divide", options.divides, "Print the count of each first move too");
  command.callback([&options] { perft(options); });
}

void add_train(CLI::App& app, engine::TrainingPlan& plan) {
  CLI::App& command = *app.add_subcommand("train", "Fit the engine's evaluation to self-play, and print its weights");
  add_option(command, "--rounds", "N", fmt::format("Rounds of playing and fitting (default {})", plan.rounds),
             [&](const auto& name, const auto& given) { plan.rounds = read_number(name, given, 1, 100); });
  add_option(
      command, "--games", "N", fmt::format("Round R has R + 1 times this many games (default {})", plan.games),
      [&](const auto& name, const auto& given) { plan.games = read_number<std::size_t>(name, given, 1, 100'000); });
  add_seed(command, plan.seed);
  add_threads(command, "Threads to play on (default: one for each core)", plan.threads);
  command.callback([&plan] { train(plan); });
}

void add_book(CLI::App& app, engine::BookPlan& plan) {
  CLI::App& command = *app.add_subcommand("book", "Print the built-in openings, a FEN a line");
  add_option(command, "--make", "N", "Find this many by self-play instead", [&](const auto& name, const auto& given) {
    plan.openings = read_number<std::size_t>(name, given, 1, 100'000);
  });
  add_seed(command, plan.seed);
  add_threads(command, "Threads to play on (default: one for each core)", plan.threads);
  for (const auto* name : {"--seed", "--threads"}) command.get_option(name)->needs("--make");
  command.callback([&plan] { book(plan); });
}

void add_export(CLI::App& app, ExportOptions& options) {
  CLI::App& command = *app.add_subcommand("export", "Print a log as JSON Lines, without keys");
  add_source(command, options.source);
  add_game(command, "Only this game", options.game);
  command.callback([&options] { export_log(options); });
}

void add_import(CLI::App& app, ImportOptions& options) {
  CLI::App& command = *app.add_subcommand("import", "Make a data folder from an exported log");
  add_text(command, "FILE", "", "An exported file, or any other source of a whole log", options.source)->required();
  add_text(command, "--data", "DIR", "A folder that holds no log yet", options.data)->required();
  command.callback([&options] { import_log(options); });
}

void add_key(CLI::App& app, KeyOptions& options) {
  CLI::App& command = *app.add_subcommand("key", "Print a new key for a player, in place of the old one");
  add_text(command, "NAME", "", "The player", options.name)->required();
  add_text(command, "--data", "DIR", "The data folder of a server that is stopped", options.data)->required();
  command.callback([&options] { issue_key(options); });
}

void add_verify(CLI::App& app, VerifyOptions& options) {
  CLI::App& command = *app.add_subcommand("verify", "Play a log again through the rules");
  add_source(command, options.source);
  command.callback([&options] { verify_log(options); });
}

void add_filters(CLI::App& command, ReplayOptions& options) {
  const auto add = [&](const std::string& name, const std::string& value, const std::string& about, auto read) {
    add_option(command, name, value, about, [&options, read](const auto& option, const auto& given) {
      options.wants_list = true;
      read(option, given);
    })->group("Filters for the list");
  };
  events::GameFilter& filter = options.filter;
  add("--player", "NAME", "A player of either side",
      [&](const auto& /*name*/, const auto& given) { options.player = given; });
  add("--tournament", "ID", "A tournament's games",
      [&](const auto& name, const auto& given) { filter.tournament = read_count(name, given); });
  add("--status", "S", fmt::format("{}", fmt::join(engine::kStatusNames, ", ")),
      [&](const auto& name, const auto& given) {
        filter.status = read_choice<engine::Status>(name, given, engine::kStatusNames);
      });
  add("--end-reason", "R", fmt::format("{}", fmt::join(engine::kEndReasonNames, ", ")),
      [&](const auto& name, const auto& given) {
        filter.reason = read_choice<engine::EndReason>(name, given, engine::kEndReasonNames);
      });
  add("--before", "N", "Only games with a lower id",
      [&](const auto& name, const auto& given) { filter.before = events::GameId{read_count(name, given)}; });
  add("--limit", "N", "The most games to list (default 100)", [&](const auto& name, const auto& given) {
    filter.limit = read_number<std::size_t>(name, given, 1, http::kLargestPage);
  });
}

actors::EngineOption read_engine_option(const std::string& option, const std::string& given) {
  std::string_view value = given;
  const std::string_view name = engine::trim(engine::take_until(value, "="));
  if (name.empty() || given.find('=') == std::string::npos || given.find_first_of("\r\n") != std::string::npos)
    throw CLI::ValidationError(option, fmt::format("{} is not NAME=VALUE on one line", engine::quote(given)));
  return {std::string(name), std::string(engine::trim(value))};
}

void add_allowance(CLI::App& command, engine::Allowance& allowance) {
  add_option(command, "--nodes", "N", "Nodes for each search (default 100000 for the house)",
             [&](const auto& name, const auto& given) {
               allowance.nodes = read_number<std::uint64_t>(name, given, 1, 1'000'000'000'000);
             });
  add_option(command, "--depth", "N", "Plies for each search", [&](const auto& name, const auto& given) {
    allowance.depth = read_number(name, given, 1, engine::kDeepest);
  });
  add_option(command, "--movetime", "MS", "Milliseconds for each search (default 100 for an engine)",
             [&](const auto& name, const auto& given) {
               allowance.move_time = engine::Millis{read_number(name, given, 1, 86'400'000)};
             });
}

void add_review(CLI::App& command, ReviewOptions& options) {
  command.add_flag("--analyse,--analyze", options.analyses, "Score every move, and mark the blunders");
  add_text(command, "--engine", "CMD", "Show where this UCI engine plays differently", options.setup.command);
  add_option(
      command, "--option", "NAME=VALUE", "A UCI option for the engine; may be repeated",
      [&](const auto& name, const auto& given) { options.setup.options.push_back(read_engine_option(name, given)); })
      ->trigger_on_parse();
  add_option(command, "--side", "attackers|defenders", "Ask the engine for this side's moves only",
             [&](const auto& name, const auto& given) {
               options.side = read_choice<engine::Side>(name, given, engine::kSideNames);
             });
  add_allowance(command, options.allowance);
  add_threads(command, "Threads to analyse on (default: one for each core)", options.threads);
}

void add_replay(CLI::App& app, ReplayOptions& options) {
  CLI::App& command = *app.add_subcommand("replay", "Show a game at any ply, or list the games");
  add_source(command, options.source);
  add_game(command, "The game to show", options.game);
  add_option(command, "--ply", "P", "Show it after this many moves (default: all)",
             [&](const auto& name, const auto& given) { options.ply = read_count(name, given); });
  add_option(command, "--format", "text|json|otg", "json is the API's reply, otg is OpenTafl's notation (default text)",
             [&](const auto& name, const auto& given) {
               options.format = read_choice<ReplayFormat>(name, given, kReplayFormatNames);
             });
  add_review(command, options.review);
  add_filters(command, options);
  command.callback([&options] { replay(options); });
}

int refuse_usage(const std::exception& error) {
  fmt::print(stderr, "hnefatafl: {} (see --help)\n", error.what());
  return kWrongUsage;
}

}  // namespace

int run_command_line(int argc, const char* const* argv) {
  CLI::App app("A server and tools for 9x9 Viking chess", "hnefatafl");
  app.ignore_case()->require_subcommand(0, 1)->option_defaults()->ignore_case();
  ServeOptions serve_options;
  PerftOptions perft_options;
  ExportOptions export_options;
  ImportOptions import_options;
  KeyOptions key_options;
  VerifyOptions verify_options;
  ReplayOptions replay_options;
  engine::TrainingPlan training_plan{.threads = engine::cores()};
  engine::BookPlan book_plan{.threads = engine::cores()};
  add_serve(app, serve_options);
  add_replay(app, replay_options);
  add_verify(app, verify_options);
  add_export(app, export_options);
  add_import(app, import_options);
  add_key(app, key_options);
  add_perft(app, perft_options);
  app.add_subcommand("engine", "Be the house as a UCI engine")->callback(run_engine);
  add_book(app, book_plan);
  add_train(app, training_plan);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    return refuse_usage(error);
  } catch (const UsageError& error) {
    return refuse_usage(error);
  }
  if (!app.get_subcommands().empty()) return kDone;
  fmt::print(stderr, "{}", app.help());
  return kWrongUsage;
}

}  // namespace hnefatafl::cli
