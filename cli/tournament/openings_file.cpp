#include "cli/tournament/openings_file.h"

#include "cli/support/epd_file.h"
#include "engine/rules/epd.h"
#include "engine/rules/rules.h"
#include "events/support/bad_record.h"
#include "events/tournament/commands.h"

namespace hnefatafl::cli {

std::vector<engine::Position> read_openings(const std::string& path, engine::Variant variant) {
  std::vector<engine::Position> openings;
  read_epd_lines(path, [&](std::string_view line, std::size_t /*number*/) {
    if (openings.size() == events::kMostOpenings)
      throw events::BadRecord("there can be {} openings at most", openings.size());
    if (const auto over = outcome_of(openings.emplace_back(engine::parse_epd(line, variant))))
      throw events::BadRecord("the game is over already, as {}", over->describe());
  });
  if (openings.empty()) throw std::runtime_error(path + ": it has no opening; give a FEN a line");
  return openings;
}

}  // namespace hnefatafl::cli
