// How a subcommand declares its arguments. It hides CLI11, which is slow to compile.

#pragma once

#include <fmt/core.h>

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/util/ascii.h"
#include "events/support/ids.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace hnefatafl::cli {

/// Ends the program with status 2.
class UsageError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// An environment variable, trimmed. It is empty if it is not set.
std::string_view variable(const char* name);

/// The text given for a flag. Each way to read it throws a `UsageError` that names the flag.
struct FlagValue {
  std::string flag;
  std::string text;

  /// CLI11's own conversion would read 010 as octal.
  template <class Number>
  Number number(Number lowest, Number highest) const {
    if (const auto number = engine::parse_number(engine::trim(text), lowest, highest)) return *number;
    refuse_as_not(fmt::format("a number from {} to {}", lowest, highest));
  }

  template <class Enum>
  Enum choice(std::span<const std::string_view> names) const {
    return static_cast<Enum>(index_among(names));
  }

  /// An id, a ply or a seed.
  std::uint32_t count() const;

  /// Up to a day.
  events::Millis seconds(double lowest) const;

  /// Such as 512M or 1.5GiB. A bare number is in MiB.
  std::size_t bytes() const;

  bool is_off() const { return engine::equal_ignoring_case(engine::trim(text), "off"); }

  int threads() const { return number(1, 256); }

  /// A path or a name. An empty one is most likely a shell variable that was not set.
  const std::string& filled() const;

  [[noreturn]] void refuse(std::string_view cause) const;
  [[noreturn]] void refuse_as_not(std::string_view wanted) const;

 private:
  std::size_t index_among(std::span<const std::string_view> names) const;
};

class Flag {
 public:
  explicit Flag(CLI::Option& option) : option_(option) {}

  Flag required() const;
  Flag needs(const std::string& other) const;
  Flag excludes(const std::string& other) const;
  Flag under(const std::string& heading) const;

  /// It may be given again. Such flags are read in the order that they were given.
  Flag repeated() const;

 private:
  CLI::Option& option_;
};

class Command {
 public:
  explicit Command(CLI::App& app) : app_(app) {}

  /// Adds a subcommand. `declare` adds its flags, which fill in the options, and `run` is given those.
  template <class Options>
  void add(const std::string& name, const std::string& about, void (*declare)(const Command&, Options&),
           void (*run)(const Options&)) const {
    const auto options = std::make_shared<Options>();
    declare(add(name, about, [options, run] { run(*options); }), *options);
  }

  Command add(const std::string& name, const std::string& about, std::function<void()> run) const;

  /// A flag added through the result is also read from a variable: `--house-wait` from `HNEFATAFL_HOUSE_WAIT`.
  Command with_variables() const;

  /// A name without dashes is positional.
  Flag flag(const std::string& name, const std::string& value, const std::string& about,
            const std::function<void(const FlagValue&)>& read) const;

  /// A flag that takes from one word to `most`.
  Flag words(const std::string& name, const std::string& value, const std::string& about, int most,
             const std::function<void(const std::vector<std::string>&)>& read) const;

  /// For a path or a name.
  template <class Text>
  Flag text(const std::string& name, const std::string& value, const std::string& about, Text& target) const {
    return flag(name, value, about, [&target](const FlagValue& given) { target = given.filled(); });
  }

  Flag toggle(const std::string& name, const std::string& about, bool& target) const;

 private:
  using Readers = std::vector<std::function<void()>>;

  Flag finish(const std::string& name, CLI::Option& option, const std::function<void(const FlagValue&)>& read) const;

  CLI::App& app_;
  bool has_variables_ = false;
  std::shared_ptr<Readers> variable_readers_ = std::make_shared<Readers>();
};

/// Reads the arguments and runs the subcommand that they name, among those that `declare` adds. Says whether they named
/// one, or asked for help or the version.
bool run_subcommand(int argc, const char* const* argv, void (*declare)(const Command&));

}  // namespace hnefatafl::cli
