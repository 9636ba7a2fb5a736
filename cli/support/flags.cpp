#include "cli/support/flags.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace hnefatafl::cli {
namespace {

constexpr std::array<std::string_view, 8> kTruthNames{"0", "1", "false", "true", "no", "yes", "off", "on"};

std::string variable_for(std::string_view flag) {
  std::string name = "HNEFATAFL_";
  for (const char c : flag.substr(2)) name += c == '-' ? '_' : static_cast<char>(c - 'a' + 'A');
  return name;
}

/// Not CLI11's `envname`, which would read the variables of other subcommands too, and name the flag in their errors.
void read_variable(const std::string& flag, const CLI::Option& option,
                   const std::function<void(const FlagValue&)>& read) {
  const std::string name = variable_for(flag);
  const std::string_view text = variable(name.c_str());
  if (option.count() == 0 && !text.empty()) read({name, std::string(text)});
}

}  // namespace

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return engine::trim(value == nullptr ? "" : value);
}

std::uint32_t FlagValue::count() const { return number<std::uint32_t>(0, std::numeric_limits<std::uint32_t>::max()); }

events::Millis FlagValue::seconds(double lowest) const {
  return std::chrono::round<events::Millis>(std::chrono::duration<double>(number(lowest, 86'400.0)));
}

std::size_t FlagValue::bytes() const {
  constexpr double kMostMebibytes = 1 << 22;
  const std::string lower = engine::to_lower(engine::trim(text));
  const std::size_t unit_start = std::min(lower.find_first_of("kmgt"), lower.size());
  const std::string_view unit = unit_start < lower.size() ? std::string_view(lower).substr(unit_start) : "m";
  const auto amount = engine::parse_number(engine::trim(std::string_view(lower).substr(0, unit_start)), 0.0, 1e12);
  const double mebibytes =
      amount.value_or(0) * std::array{1.0 / 1024, 1.0, 1024.0, 1048576.0}.at(std::string_view("kmgt").find(unit[0]));
  const bool is_unit = unit.size() == 1 || unit.substr(1) == "b" || unit.substr(1) == "ib";
  if (!is_unit || mebibytes < 1 || mebibytes > kMostMebibytes)
    refuse_as_not("a size from 1M to 4T, such as 512M or 2G");
  return static_cast<std::size_t>(mebibytes * (1 << 20));
}

const std::string& FlagValue::filled() const {
  if (text.empty()) refuse("it is empty");
  return text;
}

void FlagValue::refuse(std::string_view cause) const { throw UsageError(fmt::format("{}: {}", flag, cause)); }

void FlagValue::refuse_as_not(std::string_view wanted) const {
  refuse(fmt::format("{} is not {}", engine::quote(text), wanted));
}

std::size_t FlagValue::index_among(std::span<const std::string_view> names) const {
  if (const auto index = engine::find_name(names, text)) return *index;
  refuse_as_not(fmt::format("one of {}", fmt::join(names, ", ")));
}

Flag Flag::required() const { return Flag(*option_.required()); }
Flag Flag::needs(const std::string& other) const { return Flag(*option_.needs(other)); }
Flag Flag::excludes(const std::string& other) const { return Flag(*option_.excludes(other)); }
Flag Flag::under(const std::string& heading) const { return Flag(*option_.group(heading)); }
Flag Flag::repeated() const { return Flag(*option_.trigger_on_parse()); }

Command Command::add(const std::string& name, const std::string& about, std::function<void()> run) const {
  Command added(*app_.add_subcommand(name, about));
  added.app_.callback([readers = added.variable_readers_, then = std::move(run)] {
    for (const auto& read : *readers) read();
    then();
  });
  return added;
}

Command Command::with_variables() const {
  Command copy = *this;
  copy.has_variables_ = true;
  return copy;
}

Flag Command::flag(const std::string& name, const std::string& value, const std::string& about,
                   const std::function<void(const FlagValue&)>& read) const {
  const auto pass_on = [name, read](const std::string& given) { read({name, given}); };
  return finish(name, *app_.add_option_function<std::string>(name, pass_on, about)->type_name(value), read);
}

Flag Command::words(const std::string& name, const std::string& value, const std::string& about, int most,
                    const std::function<void(const std::vector<std::string>&)>& read) const {
  return Flag(
      *app_.add_option_function<std::vector<std::string>>(name, read, about)->expected(1, most)->option_text(value));
}

Flag Command::toggle(const std::string& name, const std::string& about, bool& target) const {
  return finish(name, *app_.add_flag(name, target, about),
                [&target](const FlagValue& given) { target = given.choice<std::size_t>(kTruthNames) % 2 == 1; });
}

Flag Command::finish(const std::string& name, CLI::Option& option,
                     const std::function<void(const FlagValue&)>& read) const {
  if (has_variables_) {
    option.description(fmt::format("{} [{}]", option.get_description(), variable_for(name)));
    variable_readers_->emplace_back([name, &option, read] { read_variable(name, option, read); });
  }
  return Flag(option);
}

bool run_subcommand(int argc, const char* const* argv, void (*declare)(const Command&)) {
  CLI::App app("A server and tools for 9x9 Viking chess", "hnefatafl");
  app.ignore_case()->require_subcommand(0, 1)->option_defaults()->ignore_case();
  app.set_version_flag("--version", "hnefatafl " HNEFATAFL_VERSION);
  declare(Command(app));
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return true;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (app.get_subcommands().empty()) fmt::print(stderr, "{}", app.help());
  return !app.get_subcommands().empty();
}

}  // namespace hnefatafl::cli
