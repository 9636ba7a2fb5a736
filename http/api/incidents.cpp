#include "http/api/incidents.h"

#include <fmt/core.h>

#include "actors/runtime/diagnostics.h"

namespace hnefatafl::http {

void report_incident(const events::Event& event, const events::Accounts& accounts, const events::Turns& turns) {
  using actors::Severity;
  on_event(
      event,
      [&](const events::GameEnded& ended) {
        if (ended.outcome.reason != engine::EndReason::timeout || !is_reported(Severity::info)) return;
        const auto turn = turns.games.find(ended.game);
        if (turn == turns.games.end()) return;
        std::string line = fmt::format("{} lost game {} on time", name_in_log(accounts, turn->second->second.mover()),
                                       number_of(ended.game));
        if (ended.turn_fetched)
          line += *ended.turn_fetched ? ", and had fetched the turn" : ", and never fetched the turn";
        report(Severity::info, line);
      },
      [&](const events::TournamentLeft& left) {
        if (left.reason != events::TournamentLeft::Reason::silent) return;
        report(Severity::warning, fmt::format("{} is absent, and withdrawn from tournament {}",
                                              name_in_log(accounts, left.player), number_of(left.tournament)));
      });
}

}  // namespace hnefatafl::http
