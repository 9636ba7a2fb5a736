// Every flag is declared here, because CLI11 is slow to compile.

#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <charconv>

#include "cli/perft.h"
#include "cli/serve.h"
#include "engine/ascii.h"

namespace hnefatafl::cli {
namespace {

constexpr double kLongestSeconds = 86'400;

/// CLI11's own conversion would read 010 as octal.
template <class Number>
Number read_number(const std::string& option, const std::string& given, Number lowest, Number highest) {
  const std::string_view digits = engine::trim(given);
  Number value{};
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
  if (error == std::errc{} && end == digits.end() && value >= lowest && value <= highest) return value;
  throw CLI::ValidationError(option,
                             fmt::format("{} is not a number from {} to {}", engine::quote(given), lowest, highest));
}

events::Millis read_seconds(const std::string& option, const std::string& given, double lowest) {
  return std::chrono::round<events::Millis>(
      std::chrono::duration<double>(read_number(option, given, lowest, kLongestSeconds)));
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

void add_serve(CLI::App& app, ServeOptions& options) {
  CLI::App& command = *app.add_subcommand("serve", "Run the server");
  add_option(command, "--host", "H", "The address to listen on (default 127.0.0.1)",
             [&](const auto& /*name*/, const auto& given) { options.server.host = engine::trim(given); });
  add_option(command, "--port", "P", "The port; 0 picks a free one (default 8080)",
             [&](const auto& name, const auto& given) {
               options.server.port = read_number<std::uint16_t>(name, given, 0, 65535);
             });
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
  add_option(command, "--threads", "N", "Threads to count on (default 1)",
             [&](const auto& name, const auto& given) { options.threads = read_number(name, given, 1, 256); });
  command.callback([&options] { perft(options); });
}

}  // namespace

int run_command_line(int argc, const char* const* argv) {
  CLI::App app("A server and tools for 9x9 Viking chess", "hnefatafl");
  app.ignore_case()->require_subcommand(0, 1)->option_defaults()->ignore_case();
  ServeOptions serve_options;
  PerftOptions perft_options;
  add_serve(app, serve_options);
  add_perft(app, perft_options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    fmt::print(stderr, "hnefatafl: {} (see --help)\n", error.what());
    return kWrongUsage;
  }
  if (!app.get_subcommands().empty()) return kDone;
  fmt::print(stderr, "{}", app.help());
  return kWrongUsage;
}

}  // namespace hnefatafl::cli
