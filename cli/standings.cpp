#include <fmt/core.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include "cli/display/standings_text.h"
#include "cli/source/api_client.h"
#include "cli/source/indexed_source.h"
#include "cli/source/server.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "events/support/unicode.h"
#include "http/limits.h"
#include "http/views/tournament_view.h"

namespace hnefatafl::cli {
namespace {

using events::BadRecord;

struct StandingsOptions {
  std::string source;
  std::optional<std::uint32_t> tournament;
  StandingsFormat format;
};

std::uint32_t chosen_tournament(const StandingsOptions& options, std::size_t count) {
  if (count == 0) throw BadRecord("it has no tournament");
  const auto id = options.tournament.value_or(static_cast<std::uint32_t>(count));
  if (id == 0 || id > count) throw BadRecord("there is no tournament {}; the number of tournaments is {}", id, count);
  if (!options.tournament && count > 1)
    fmt::print(stderr, "This is tournament {}, the latest. --tournament chooses another.\n", id);
  return id;
}

std::string reply_from_log(const StandingsOptions& options) {
  IndexedSource source(options.source);
  const events::Tournaments all = source.tournaments();
  const auto only = source.reader().header().tournament;
  const events::TournamentId id{only ? options.tournament.value_or(number_of(*only))
                                     : chosen_tournament(options, all.all.size())};
  if (all.find(id) == nullptr)
    throw BadRecord("there is no tournament {}; it holds tournament {} alone", number_of(id), number_of(*only));
  const events::Standings standings = standings_of(*all.find(id));
  return http::tournament_view(standings, source.reader().state().accounts,
                               http::crosstable_of(standings, {0, options.format.crosstable_rows()}));
}

/// Unlike `parse_json`, it keeps whole numbers whole, so that the reply can be written out again.
rapidjson::Document reparse(const JsonText& reply) {
  rapidjson::Document document;
  document.Parse<rapidjson::kParseFullPrecisionFlag>(reply.text.c_str());
  if (!document.IsObject() || !document.HasMember("crosstable") || !document["crosstable"].IsArray())
    throw BadRecord("its reply has no crosstable");
  return document;
}

/// The first page, with the crosstable's rows from all the pages that are wanted.
std::string reply_from_server(const StandingsOptions& options) {
  ApiClient client(options.source);
  const JsonText list = client.get_patiently("Tournaments", {{"limit", "1"}, {"variant", "any"}});
  const auto newest = list.fields().objects("tournaments");
  const std::uint32_t id = chosen_tournament(options, newest.empty() ? 0 : newest[0].count("tournamentId"));
  const std::size_t page_size = std::min<std::size_t>(options.format.crosstable_rows(), http::kLargestPage);
  const auto page_at = [&](std::size_t offset) {
    return client.get_patiently("Tournament", {{"tournamentId", std::to_string(id)},
                                               {"limit", std::to_string(page_size)},
                                               {"offset", std::to_string(offset)}});
  };
  const JsonText first = page_at(0);
  const std::size_t rows =
      std::min<std::size_t>(first.fields().count("crosstableRows"), options.format.crosstable_rows());
  if (rows <= page_size) return first.text;
  rapidjson::Document whole = reparse(first);
  for (std::size_t offset = page_size; offset < rows; offset += page_size) {
    const rapidjson::Document page = reparse(page_at(offset));
    for (const rapidjson::Value& row : page["crosstable"].GetArray())
      whole["crosstable"].PushBack(rapidjson::Value(row, whole.GetAllocator()), whole.GetAllocator());
  }
  rapidjson::StringBuffer text;
  rapidjson::Writer writer(text);
  whole.Accept(writer);
  return text.GetString();
}

void show_standings(const StandingsOptions& options) {
  try {
    print_standings(is_url(options.source) ? reply_from_server(options) : reply_from_log(options), options.format);
  } catch (const BadRecord& fault) {
    throw std::runtime_error(fmt::format("{}: {}", events::printable(options.source), fault.what()));
  }
}

void declare(const Command& command, StandingsOptions& options) {
  add_source(command, options.source);
  command.flag("--tournament", "ID", "The tournament (default: the latest)",
               [&](const FlagValue& given) { options.tournament = given.count(); });
  add_standings_format(command, options.format);
}

}  // namespace

void add_standings(const Command& program) {
  program.add("standings", "Print a tournament's standings", declare, show_standings);
}

}  // namespace hnefatafl::cli
