#include "cli/bot/account.h"

#include <algorithm>
#include <filesystem>

#include "cli/support/flags.h"
#include "engine/util/ascii.h"
#include "events/accounts/keyring.h"
#include "events/formats/json_writer.h"
#include "events/formats/line_reader.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

namespace fs = std::filesystem;

/// The default file is named after the server and the player, so that a key is never sent to another server.
fs::path key_file_of(const BotOptions& options, const RetryingClient& server) {
  if (options.key_file) return *options.key_file;
  fs::path state = variable("XDG_STATE_HOME");
  if (state.empty() && variable("HOME").empty())
    throw std::runtime_error("HOME is not set; say where to keep the key with --key-file");
  if (state.empty()) state = fs::path(variable("HOME")) / ".local/state";
  return state / "hnefatafl" /
         fmt::format("{:016x}.key", engine::hash_of(engine::to_lower(server.base()) + events::name_key(options.name)));
}

void check_is_key(std::string_view key) {
  if (!std::ranges::all_of(key, [](unsigned char c) { return std::isalnum(c) != 0; }))
    throw events::BadRecord("it does not hold a key");
}

/// Empty if there is none.
std::string read_key(const fs::path& file) {
  if (!exists(file)) return {};
  events::LineReader lines(file);
  std::string key(lines.next().value_or(""));
  check_is_key(key);
  if (lines.next()) throw events::BadRecord("it holds more than a key");
  return key;
}

/// Says whether the server knows the key. One that was kept for this very name is trusted after a change of that.
bool try_key(const std::string& key, const std::string& name, bool is_kept_for_name, RetryingClient& server) {
  server.use_key(key);
  try {
    const std::string owner(server.get("Me").fields().text("displayName"));
    if (events::name_key(owner) == events::name_key(name)) return true;
    if (!is_kept_for_name) throw events::BadRecord("it holds the key of {}", events::printable(owner));
    server.foreground().tell(fmt::format("This player's name is now {}.", events::printable(owner)));
    return true;
  } catch (const Refused& refusal) {
    if (refusal.code != "unauthorized") throw;
    return false;
  }
}

void write_key(const fs::path& file, const std::string& key) {
  if (file.has_parent_path()) create_directories(file.parent_path());
  const auto descriptor =
      events::Descriptor::checked(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), "cannot write it");
  const std::string line = key + '\n';
  if (write(descriptor.get(), line.data(), line.size()) != std::ssize(line) ||
      ftruncate(descriptor.get(), std::ssize(line)) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write it");
}

/// The key is chosen here and stored first, so that no lost reply or crash can leave the name without it.
void register_into(const fs::path& file, std::string key, const BotOptions& options, RetryingClient& server) {
  if (!events::Keyring::has_form_of_key(key)) write_key(file, key = events::Keyring::random_key());
  try {
    const std::string request = events::json_object([&](auto& json) {
      json.field("displayName", options.name);
      json.field("registrationCode", options.registration_code);
      json.field("chosenKey", key);
    });
    const std::string given(server.post("Register", request).fields().text("apiKey"));
    check_is_key(given);
    if (given != key) write_key(file, given);  // An older server makes its own.
    server.use_key(given);
  } catch (const Refused& refusal) {
    if (refusal.code == "forbidden" && std::string_view(refusal.what()).ends_with("registration code."))
      throw std::invalid_argument(fmt::format("--registration-code: {}", refusal.what()));
    if (refusal.code == "forbidden")
      throw std::invalid_argument(fmt::format("{} Give it in HNEFATAFL_KEY.", refusal.what()));
    if (refusal.code != "name_taken") throw;
    throw events::BadRecord("it has no key that the server knows. {} If it is yours, give its key in HNEFATAFL_KEY.",
                            refusal.what());
  }
  server.foreground().tell(
      fmt::format("Registered {}; its key is in {}.", options.name, events::printable(file.string())));
}

}  // namespace

void sign_in(const BotOptions& options, RetryingClient& server) {
  const std::string given(variable("HNEFATAFL_KEY"));
  const fs::path source = given.empty() ? key_file_of(options, server) : "HNEFATAFL_KEY";
  try {
    check_is_key(given);
    const std::string key = given.empty() ? read_key(source) : given;
    if (!key.empty() && try_key(key, options.name, given.empty() && !options.key_file, server)) return;
    if (!given.empty()) throw events::BadRecord("the server knows no such key");
    register_into(source, engine::to_lower(key), options, server);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}: {}", events::printable(source.string()), error.what()));
  }
}

}  // namespace hnefatafl::cli
