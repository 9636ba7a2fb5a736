#include <fmt/core.h>

#include <map>

#include "cli/organiser/roster.h"
#include "cli/organiser/verbs.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "engine/util/ascii.h"
#include "events/formats/json_writer.h"
#include "events/journal/organiser_key.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

constexpr const char* kOrganiserKeyVariable = "HNEFATAFL_ORGANISER_KEY";

/// One for all the verbs, since only one of them runs.
struct OrganiserOptions {
  std::optional<std::string> server;
  std::optional<std::string> key;
  std::optional<std::string> data;
  bool is_json = false;
  bool has_run = false;
  std::map<std::string, std::string> values;  ///< By field.
  std::map<std::string, bool> toggles;
  RosterOptions roster;
};

/// These may stand before the verb or after it. A flag wins over any variable, so those are read last.
void add_connection(const Command& command, OrganiserOptions& options) {
  command.flag("--server", "URL", "The server (default http://127.0.0.1:8080) [HNEFATAFL_SERVER]",
               [&options](const FlagValue& given) { options.server = read_server(given); });
  command.flag("--organiser-key", "KEY", fmt::format("The organiser's key [{}]", kOrganiserKeyVariable),
               [&options](const FlagValue& given) { options.key = read_organiser_key(given); });
  command.text("--data", "DIR", "Take the key from the server's data folder [HNEFATAFL_DATA]", options.data);
}

std::string chosen_key(const OrganiserOptions& options) {
  if (options.key) return *options.key;
  if (const std::string key(variable(kOrganiserKeyVariable)); !key.empty() && !options.data)
    return read_organiser_key(FlagValue{kOrganiserKeyVariable, key});
  const std::string folder = options.data.value_or(std::string(variable("HNEFATAFL_DATA")));
  if (folder.empty())
    throw UsageError(
        fmt::format("give the key with --organiser-key or {}, or its folder with --data", kOrganiserKeyVariable));
  return events::read_organiser_key(folder);
}

void with_server(OrganiserOptions& options, const std::function<void(ApiClient&, const std::string& key)>& act) {
  options.has_run = true;
  const std::string from_variable(variable("HNEFATAFL_SERVER"));
  const std::string url =
      options.server
          ? *options.server
          : read_server({"HNEFATAFL_SERVER", from_variable.empty() ? "http://127.0.0.1:8080" : from_variable});
  const std::string key = chosen_key(options);
  ApiClient server(url);
  try {
    act(server, key);
  } catch (const Unreachable& fault) {
    throw std::runtime_error(fmt::format("{}: {}", events::printable(url), fault.what()));
  }
}

void send(const Verb& verb, const OrganiserOptions& options, ApiClient& server, const std::string& key) {
  http::Pairs values = verb.fixed;
  values.insert(values.end(), options.values.begin(), options.values.end());
  for (const auto& [field, is_set] : options.toggles) {
    if (is_set) values.emplace_back(field, "true");
  }
  const auto write = [&values](events::JsonWriter& json) {
    for (const auto& [field, value] : values) json.field(field, value);
  };
  const JsonText reply = verb.route == "Players" ? server.get(verb.route, values, key)
                                                 : server.post(verb.route, events::json_object(write), key);
  write_out(options.is_json ? fmt::format("{}\n", engine::trim(reply.text)) : verb.text(reply.fields()));
}

void add_input(const Command& command, const VerbInput& input, OrganiserOptions& options) {
  const bool is_flag = input.flag.starts_with("--");
  if (is_flag && input.value.empty()) {
    command.toggle(input.flag, input.about, options.toggles[input.field]);
    return;
  }
  const Flag flag = command.flag(input.flag, input.value, input.about, [&input, &options](const FlagValue& given) {
    if (!events::is_utf8(given.filled())) given.refuse("it is not UTF-8");
    options.values[input.field] = given.text;
  });
  if (!is_flag) flag.required();
}

void add_roster(const Command& organiser, const std::shared_ptr<OrganiserOptions>& options) {
  const Command command =
      organiser.add("roster", "Open an account for each row of a CSV file, and print the keys", [options] {
        with_server(*options,
                    [&](ApiClient& server, const std::string& key) { enrol_roster(options->roster, server, key); });
      });
  RosterOptions& roster = options->roster;
  command.text("FILE", "", "The roster, or - for standard input", roster.file).required();
  command.text("--column", "HEADING|N", "The column of the names (default: the only one, or \"name\")", roster.column);
  command.text("--kind", "ai|human", "Of the new accounts (default ai)", roster.kind);
  command.text("--reason", "TEXT", "Why; it goes into the public log", roster.reason);
  add_connection(command, *options);
}

}  // namespace

void add_organiser(const Command& program) {
  const auto options = std::make_shared<OrganiserOptions>();
  const Command organiser = program.add("organiser", "Manage a running server's accounts and tournaments", [options] {
    if (!options->has_run) throw UsageError("organiser needs a verb, such as players");
  });
  add_connection(organiser, *options);
  add_roster(organiser, options);
  for (const Verb& verb : organiser_verbs()) {
    const Command command = organiser.add(verb.name, verb.about, [options, &verb] {
      with_server(*options, [&](ApiClient& server, const std::string& key) { send(verb, *options, server, key); });
    });
    for (const VerbInput& input : verb.inputs) add_input(command, input, *options);
    command.toggle("--json", fmt::format("Print the reply of {}", verb.route), options->is_json);
    add_connection(command, *options);
  }
}

}  // namespace hnefatafl::cli
