#include "cli/bot/tournament.h"

#include <fmt/format.h>

#include "cli/support/output.h"
#include "events/formats/json_writer.h"
#include "events/ladder/entries.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

using events::JsonFields;

/// A list of that one tournament, which costs the server far less than its standings.
JsonText summary_of(std::uint32_t id, RetryingClient& server) {
  return server.get("Tournaments", {{"before", std::to_string(id + 1)}, {"limit", "1"}, {"variant", "any"}});
}

std::uint32_t find_standing_ladder(const BotOptions& options, RetryingClient& server) {
  const JsonText list =
      server.get("Tournaments", {{"standing", "true"}, {"variant", std::string(name_of(options.variant))}});
  const auto rows = list.fields().objects("tournaments");
  if (!rows.empty() && rows[0].text("format") == "ladder") return rows[0].count("tournamentId");
  throw std::runtime_error(
      "--ladder: this server has no standing ladder for this variant. Start it with --ladder, or name another ladder "
      "with --tournament.");
}

/// The server would refuse it too, but in the words of its API.
void check_variant(std::uint32_t id, const JsonFields& row, engine::Variant wanted) {
  if (row.count("tournamentId") != id || !row.has("variant") || row.text("variant") == name_of(wanted)) return;
  throw std::runtime_error(fmt::format("tournament {0} is of the variant {1}. To play that, add --variant {1}.", id,
                                       events::printable(row.text("variant"))));
}

std::string rating_text(const JsonFields& row) {
  if (!row.has("rating")) return "";
  return fmt::format(", rating {:.0f}{}", row.number("rating"),
                     row.has("eloError") ? fmt::format(" +/- {:.0f}", row.number("eloError")) : "");
}

}  // namespace

std::string entry_request(std::uint32_t tournament, const BotOptions& options) {
  return events::json_object([&](events::JsonWriter& json) {
    json.field("tournamentId", tournament);
    json.field("version", options.version);
    options.write_variant(json);
  });
}

std::string current_name(RetryingClient& server) { return std::string(server.get("Me").fields().text("displayName")); }

TournamentEntry::TournamentEntry(const BotOptions& options, RetryingClient& server)
    : options_(options),
      server_(server),
      id_(options.tournament ? *options.tournament : find_standing_ladder(options, server)) {
  const JsonText list = summary_of(id_, server);
  const auto rows = list.fields().objects("tournaments");
  if (!rows.empty()) check_variant(id_, rows[0], options.variant);
  server.post("JoinTournament", entry_request(id_, options));
  is_ladder_ = !rows.empty() && rows[0].text("format") == "ladder";
}

bool TournamentEntry::is_over() const {
  const JsonText list = summary_of(id_, server_);
  const auto rows = list.fields().objects("tournaments");
  return !rows.empty() && (rows[0].text("status") == "finished" || rows[0].text("status") == "cancelled");
}

void TournamentEntry::leave_ladder() const {
  try {
    if (is_ladder_) server_.post("LeaveTournament", entry_request(id_, options_));
  } catch (const Refused& refusal) {
    if (refusal.code != "wrong_state") throw;
  }
}

void TournamentEntry::print_result() const {
  const std::string name = current_name(server_);
  const JsonText reply = server_.get("Tournament", {{"tournamentId", std::to_string(id_)}, {"limit", "1"}});
  const auto standings = reply.fields().objects("standings");
  for (const JsonFields& row : standings) {
    const std::string_view version = row.has("version") ? row.text("version") : "";
    if (row.text("displayName") != name) continue;
    if (is_ladder_ && !events::is_same_version(std::string(version), events::tidy_name(options_.version.value())))
      continue;
    write_out(fmt::format("tournament {} is {}: rank {} of {}, +{} ={} -{}{}{}\n", id_,
                          events::printable(reply.fields().text("status")), row.count("rank"), standings.size(),
                          row.count("wins"), row.count("draws"), row.count("losses"), rating_text(row),
                          row.boolean("withdrawn") && !is_ladder_ ? ", withdrawn" : ""));
  }
}

}  // namespace hnefatafl::cli
