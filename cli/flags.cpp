#include "cli/flags.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <limits>

namespace hnefatafl::cli {

std::uint32_t Given::count() const { return number<std::uint32_t>(0, std::numeric_limits<std::uint32_t>::max()); }

events::Millis Given::seconds(double lowest) const {
  return std::chrono::round<events::Millis>(std::chrono::duration<double>(number(lowest, 86'400.0)));
}

const std::string& Given::filled() const {
  if (text.empty()) refuse("it is empty");
  return text;
}

void Given::refuse(std::string_view cause) const { throw UsageError(fmt::format("{}: {}", flag, cause)); }

void Given::refuse_as_not(std::string_view wanted) const {
  refuse(fmt::format("{} is not {}", engine::quote(text), wanted));
}

std::size_t Given::place_among(std::span<const std::string_view> names) const {
  if (const auto index = engine::find_name(names, text)) return *index;
  refuse_as_not(fmt::format("one of {}", fmt::join(names, ", ")));
}

Flag Flag::required() const { return Flag(*option_.required()); }
Flag Flag::needs(const std::string& other) const { return Flag(*option_.needs(other)); }
Flag Flag::excludes(const std::string& other) const { return Flag(*option_.excludes(other)); }
Flag Flag::under(const std::string& heading) const { return Flag(*option_.group(heading)); }
Flag Flag::repeated() const { return Flag(*option_.trigger_on_parse()); }

Command Command::add(const std::string& name, const std::string& about, std::function<void()> run) const {
  return Command(*app_.add_subcommand(name, about)->callback(std::move(run)));
}

Flag Command::flag(const std::string& name, const std::string& value, const std::string& about,
                   std::function<void(const Given&)> read) const {
  const auto pass_on = [name, to = std::move(read)](const std::string& given) { to({name, given}); };
  return Flag(*app_.add_option_function<std::string>(name, pass_on, about)->type_name(value));
}

Flag Command::toggle(const std::string& name, const std::string& about, bool& target) const {
  return Flag(*app_.add_flag(name, target, about));
}

bool run_subcommand(int argc, const char* const* argv, void (*declare)(const Command&)) {
  CLI::App app("A server and tools for 9x9 Viking chess", "hnefatafl");
  app.ignore_case()->require_subcommand(0, 1)->option_defaults()->ignore_case();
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
