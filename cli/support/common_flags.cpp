#include "cli/support/common_flags.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "cli/source/server.h"
#include "engine/uci/command.h"
#include "engine/util/parallel.h"
#include "events/accounts/accounts.h"
#include "events/accounts/keyring.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

constexpr std::size_t kMostEngines = 64;

bool is_variable_name(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
}

/// Such as "python3 bot.py" for "/usr/bin/python3 bots/bot.py". It leaves room for a suffix such as "-2".
std::string name_from(std::string_view command) {
  std::string name;
  for (auto word = engine::take_word(command); !word.empty(); word = engine::take_word(command)) {
    const bool sets_variable =
        name.empty() && is_variable_name(word.substr(0, word.find('='))) && word.find('=') != std::string_view::npos;
    if (!sets_variable) name.append(word.substr(word.rfind('/') + 1)).append(" ");
  }
  return events::tidy_name(events::first_characters(events::printable(name), events::kLongestName - 3));
}

actors::NamedEngine read_engine(const FlagValue& given) {
  std::string_view command = given.text;
  const std::string_view name = engine::trim(engine::take_until(command, "="));
  const bool is_named = given.text.find('=') != std::string::npos && name.find_first_of(" \t/") == std::string::npos;
  // To a shell, NAME=WORD REST sets a variable. That is certain to be meant only if WORD is a number, as no program is.
  std::string_view rest = command;
  const std::string_view word = engine::take_word(rest);
  const bool may_set_variable = is_variable_name(name) && !engine::trim(rest).empty();
  if (!is_named ||
      (may_set_variable && word.find_first_not_of("-0123456789,.") == std::string_view::npos && word != "."))
    return {"", {read_engine_command(given)}};
  if (const auto refusal = decide(events::Accounts{}, events::Register{std::string(name)}).refusal)
    given.refuse(refusal->message);
  return {events::tidy_name(name),
          {read_engine_command({given.flag, std::string(command)})},
          may_set_variable
              ? fmt::format(
                    "\n{0} was read as its name. If it is a variable, put a name first: --engine 'NAME={0}=...'", name)
              : ""};
}

}  // namespace

void add_source(const Command& command, std::string& source) {
  command
      .text("SOURCE", "", "A data folder, an exported file, an .otg file, a gameLog.txt, - or a server's URL", source)
      .required();
}

void add_game(const Command& command, const std::string& about, std::optional<events::GameId>& game) {
  command.flag("--game", "N", about, [&game](const FlagValue& given) { game = events::GameId{given.count()}; });
}

std::vector<Flag> add_self_play(const Command& command, std::uint64_t& seed, int& threads) {
  threads = engine::cores();
  return {command.flag("--seed", "N", "The same seed gives the same output (default 1)",
                       [&seed](const FlagValue& given) { seed = given.count(); }),
          command.flag("--threads", "N", "Threads to play on (default: one for each core)",
                       [&threads](const FlagValue& given) { threads = given.threads(); })};
}

bool read_limit(std::string_view key, const FlagValue& given, engine::GoLimits& limits) {
  if (key == "nodes") limits.nodes = given.number<std::uint64_t>(1, 1'000'000'000'000);
  if (key == "depth") limits.depth = given.number(1, engine::kDeepest);
  if (key == "movetime") limits.move_time = engine::Millis{given.number(1, 86'400'000)};
  return key == "nodes" || key == "depth" || key == "movetime";
}

void add_limits(const Command& command, engine::GoLimits& limits, const std::string& nodes_default,
                const std::string& time_default) {
  const auto read = [&limits](const FlagValue& given) { read_limit(given.flag.substr(2), given, limits); };
  command.flag("--nodes", "N", "Nodes for each search" + nodes_default, read);
  command.flag("--depth", "N", "Plies for each search", read);
  command.flag("--movetime", "MS", "Milliseconds for each search" + time_default, read);
}

std::string read_server(const FlagValue& given) {
  if (!is_url(given.text)) given.refuse_as_not("a URL that begins with http:// or https://");
  return given.text;
}

std::string read_organiser_key(const FlagValue& given) {
  const std::string_view key = engine::trim(given.text);
  if (!events::Keyring::can_be_sent(key))
    given.refuse(
        fmt::format("a key has 1 to {} ASCII characters, and no space or semicolon", events::Keyring::kLongestKey));
  return std::string(key);
}

actors::EngineOption read_engine_option(const FlagValue& given) {
  std::string_view value = given.text;
  const std::string_view name = engine::trim(engine::take_until(value, "="));
  if (name.empty() || given.text.find('=') == std::string::npos ||
      given.text.find_first_of("\r\n") != std::string::npos)
    given.refuse_as_not("NAME=VALUE on one line");
  const auto variant = engine::find_name(engine::kVariantNames, value);
  if (engine::equal_ignoring_case(name, engine::uci::kVariantOption) && variant &&
      static_cast<engine::Variant>(*variant) != engine::kDefaultVariant)
    given.refuse("an engine is told the variant of each game, so choose it with --variant");
  return {std::string(name), std::string(engine::trim(value))};
}

void add_protocol(const Command& command, const std::function<actors::EngineSetup&(const FlagValue&)>& setup_for) {
  command
      .flag("--protocol", "uci|bologna", "What the engine before it speaks (default uci)",
            [setup_for](const FlagValue& given) {
              setup_for(given).protocol = given.choice<actors::Protocol>(actors::kProtocolNames);
            })
      .repeated();
  command
      .flag(
          "--address", "own|localhost", "Where the Bologna bot before it connects (default: an address of its own)",
          [setup_for](const FlagValue& given) {
            setup_for(given).dials_localhost = given.choice<bool>(std::array<std::string_view, 2>{"own", "localhost"});
          })
      .repeated();
  command
      .flag("--start-timeout", "S", "Seconds in which the engine before it must be ready (default 30)",
            [setup_for](const FlagValue& given) { setup_for(given).patience = given.seconds(0.001); })
      .repeated();
}

void add_engine_setup(const Command& command, actors::EngineSetup& setup) {
  command
      .flag("--option", "NAME=VALUE", "A UCI option for the engine; may be repeated",
            [&](const FlagValue& given) { setup.options.push_back(read_engine_option(given)); })
      .repeated();
  add_protocol(command, [&](const FlagValue& /*given*/) -> actors::EngineSetup& { return setup; });
}

void check_protocol(const actors::EngineSetup& setup) {
  if (setup.protocol != actors::Protocol::bologna) {
    if (setup.dials_localhost) throw UsageError("--address is for an engine with --protocol bologna");
    return;
  }
  if (actors::built_in_level(setup.command))
    throw UsageError(fmt::format("--protocol: {} is built in; give it after the bot's own --engine", setup.command));
  if (!setup.options.empty()) throw UsageError("--option: a Bologna bot has no options; put them in its command");
}

void check_bologna_terms(std::string_view name, engine::Variant variant, const engine::GoLimits& limits) {
  if (variant != engine::bologna::kVariant)
    throw UsageError(fmt::format("{} {}", name, lack_of(variant, actors::Protocol::bologna)));
  if (limits.nodes || limits.depth)
    throw UsageError(fmt::format("{} is a Bologna bot, which takes no limit of nodes or depth", name));
  if (!limits.move_time || *limits.move_time % std::chrono::seconds(1) != engine::Millis{0}) {
    throw UsageError(fmt::format(
        "{} is a Bologna bot, which takes whole seconds for each move and no clock: give it such as --movetime 5000",
        name));
  }
}

std::string read_engine_command(const FlagValue& given) {
  const FlagValue trimmed{given.flag, std::string(engine::trim(given.text))};
  const std::string lower = engine::to_lower(trimmed.filled());
  if ((lower == "house" || lower.starts_with("house:")) && !actors::built_in_level(lower))
    given.refuse_as_not("one of house:1 to house:5");
  return trimmed.text;
}

actors::NetworkAddress read_address(const FlagValue& given) {
  const std::size_t colon = given.text.rfind(':');
  const auto port = engine::parse_number<std::uint16_t>(engine::trim(given.text.substr(colon + 1)), 0, 65535);
  if (!port) given.refuse_as_not("PORT or HOST:PORT");
  actors::NetworkAddress address{.port = *port};
  std::string_view host = engine::trim(std::string_view(given.text).substr(0, colon == std::string::npos ? 0 : colon));
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!host.empty()) address.host = host;
  return address;
}

std::vector<actors::NamedEngine> EngineList::engines() const {
  if (given.size() > kMostEngines) throw UsageError(fmt::format("there can be {} engines at most", kMostEngines));
  std::set<std::string> taken;
  for (int level = 1; level <= events::kHouseLevels; ++level) taken.insert(events::name_key(events::house_name(level)));
  for (const auto& [name, setup, advice] : given) {
    if (!name.empty() && !taken.insert(events::name_key(name)).second)
      throw UsageError(fmt::format("--engine: the name {} is given twice, or is the house's{}", name, advice));
  }
  taken.insert("");
  std::vector<actors::NamedEngine> all = given;
  for (auto& [name, setup, advice] : all) {
    check_protocol(setup);
    if (!actors::built_in_level(setup.command) && setup.protocol == actors::Protocol::uci)
      setup.options.insert(setup.options.begin(), shared_options.begin(), shared_options.end());
    if (setup.options.size() > events::kMostEngineOptions)
      throw UsageError(fmt::format("--option: an engine can have {} at most", events::kMostEngineOptions));
    if (!name.empty()) continue;
    const std::string stem = name = name_from(setup.command);
    for (int number = 2; !taken.insert(events::name_key(name)).second; ++number)
      name = fmt::format("{}-{}", stem, number);
  }
  return all;
}

actors::NamedEngine& EngineList::latest(const FlagValue& flag) {
  if (given.empty()) flag.refuse("it belongs after the --engine that it is for");
  return given.back();
}

void add_engine_list(const Command& command, EngineList& list) {
  command
      .flag("--engine", "[NAME=]CMD", "An engine's command, house:LEVEL or random; give it once for each",
            [&](const FlagValue& given) { list.given.push_back(read_engine(given)); })
      .repeated();
  command
      .flag("--option", "NAME=VALUE", "A UCI option for the engine before it; before any engine, for all",
            [&](const FlagValue& given) {
              if (list.given.empty()) return list.shared_options.push_back(read_engine_option(given));
              actors::EngineSetup& setup = list.given.back().setup;
              if (actors::built_in_level(setup.command))
                given.refuse(setup.command + " is built in, and has no options");
              setup.options.push_back(read_engine_option(given));
            })
      .repeated();
  command
      .flag("--dir", "DIR", "The folder in which the engine before it runs",
            [&](const FlagValue& given) {
              std::error_code ignored;
              if (!std::filesystem::is_directory(given.filled(), ignored)) given.refuse_as_not("a folder");
              list.latest(given).setup.folder = given.text;
            })
      .repeated();
  add_protocol(command, [&list](const FlagValue& given) -> actors::EngineSetup& { return list.latest(given).setup; });
}

}  // namespace hnefatafl::cli
