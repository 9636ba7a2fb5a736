#include "cli/organiser/roster.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "cli/organiser/roster_file.h"
#include "cli/support/output.h"
#include "engine/util/ascii.h"
#include "events/accounts/accounts.h"
#include "events/accounts/derived_keys.h"
#include "events/formats/json_writer.h"
#include "events/support/unicode.h"
#include "http/views/standings_csv.h"

namespace hnefatafl::cli {
namespace {

using events::BadRecord;

constexpr std::size_t kMostBadRowsShown = 20;

/// Asking for them also proves the key.
std::set<std::string> house_name_keys(ApiClient& server, const std::string& organiser_key) {
  std::set<std::string> keys;
  const JsonText reply = server.get("Players", {{"name", "House-"}, {"limit", "1000"}}, organiser_key);
  for (const events::JsonFields& player : reply.fields().objects("players")) {
    if (player.has("houseLevel")) keys.insert(events::name_key(player.text("displayName")));
  }
  return keys;
}

/// Throws an error that names every bad row.
void check_rows(const std::vector<RosterRow>& rows, const std::set<std::string>& house) {
  std::map<std::string, std::size_t> first_lines;
  std::vector<std::string> faults;
  for (const auto& [line, name] : rows) {
    const auto add = [&, at = line](const std::string& fault) {
      faults.push_back(fmt::format("line {}: {}", at, fault));
    };
    if (const auto refusal = events::check_name({}, name)) {
      add(fmt::format("{}: {}", engine::quote(name), refusal->message));
      continue;
    }
    const std::string key = events::name_key(events::tidy_name(name));
    const auto [first, is_new] = first_lines.emplace(key, line);
    if (!is_new) add(fmt::format("{} is on line {} too.", name, first->second));
    if (house.contains(key)) add(fmt::format("{} is a house bot.", name));
  }
  if (faults.empty()) return;
  const std::size_t count = faults.size();
  faults.resize(std::min(count, kMostBadRowsShown));
  throw BadRecord("no account was made, because of {}:\n{}", counted(count, "bad row"), fmt::join(faults, "\n"));
}

std::vector<RosterRow> sound_rows(const RosterOptions& options, const std::set<std::string>& house) {
  try {
    std::vector<RosterRow> rows = read_roster(options.file, options.column);
    check_rows(rows, house);
    return rows;
  } catch (const BadRecord& fault) {
    throw std::runtime_error(fmt::format("{}: {}", events::printable(options.file), fault.what()));
  }
}

/// The `displayName` of the reply, unless the request is refused with one of these codes.
std::optional<std::string> name_unless(const std::set<std::string>& codes, const std::function<JsonText()>& request) {
  try {
    return std::string(request().fields().text("displayName"));
  } catch (const Refused& refusal) {
    if (!codes.contains(refusal.code)) throw;
    return std::nullopt;
  }
}

}  // namespace

void enrol_roster(const RosterOptions& options, ApiClient& server, const std::string& organiser_key) {
  const std::vector<RosterRow> rows = sound_rows(options, house_name_keys(server, organiser_key));
  const events::DerivedKeys keys(engine::to_lower(organiser_key),
                                 server.get("Events", {{"limit", "1"}}, organiser_key).fields().text("logId"));
  std::string csv = "displayName,apiKey\n";
  for (const RosterRow& row : rows) {
    const std::string name = events::tidy_name(row.name);
    std::string key = keys.key_for(name);
    const std::string request = events::json_object([&](events::JsonWriter& json) {
      json.field("player", name);
      json.field("create", true);
      json.field("kind", options.kind);
      json.field("chosenKey", key);
      json.field("reason", options.reason);
    });
    // An earlier run's account is found by its key, whatever its name is now.
    auto owner = name_unless({"unauthorized", "forbidden"}, [&] {
      return server.post("Login", fmt::format(R"({{"apiKey":"{}"}})", key), organiser_key);
    });
    if (!owner) {
      owner = name_unless({"not_found"}, [&] {
        return server.get("Player", {{"name", name}, {"limit", "1"}}, organiser_key);
      });
      if (owner) {
        fmt::print(stderr,
                   "Line {}: {} has an account already, with another key or a ban. It is left as it is; issue-key "
                   "gives it a new key.\n",
                   row.line, events::printable(*owner));
        key.clear();
      }
    }
    if (!owner) owner = server.post("IssueKey", request, organiser_key).fields().text("displayName");
    csv += fmt::format("{},{}\n", http::csv_text(*owner), key);
  }
  write_out(csv);
}

}  // namespace hnefatafl::cli
