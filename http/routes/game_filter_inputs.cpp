#include "http/routes/game_filter_inputs.h"

#include <fmt/core.h>

#include "events/archive/archive.h"
#include "events/formats/timestamp.h"
#include "http/routes/variant_inputs.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

std::optional<events::Instant> chosen_time(const Inputs& inputs, std::string_view name, events::DayPart bare_date) {
  const auto typed = inputs.text(name);
  if (!typed) return std::nullopt;
  if (const auto time = parse_typed_time(*typed, bare_date)) return time;
  throw ApiError(ErrorCode::bad_request, fmt::format("{} must be {}.", name, events::kTypedTimeForms));
}

}  // namespace

std::vector<Field> game_filter_inputs(events::OutcomeFilters by_outcome) {
  std::vector<Field> inputs{
      text("opponent", "With player: the other one.", "Ragnar").optional(),
      choice("side", "With player: the side that they had.", engine::kSideNames, "defenders").optional(),
      count_input("tournamentId", "The games of this tournament.", 1).optional(),
      text("opening", "The id of the opening that it began from, or none for the usual start.", "none")
          .optional()
          .not_in_example(),
      text("since", "It began at this date or time, or later. A time is in UTC unless it has an offset.",
           "2026-12-25T09:30")
          .optional()
          .not_in_example(),
      text("until", "It began at this time, or earlier. A date alone takes in that whole day.", "2026-12-31")
          .optional()
          .not_in_example(),
      count_input("before", "Only lower ids. For the next page, give the last gameId of this one.", 500).optional(),
      variant_filter_input(
          "Only games of this variant. With tournamentId or an opening's id, there is no need for it.")};
  if (by_outcome == events::OutcomeFilters::left_out) return inputs;
  return joined(std::move(inputs),
                {choice("result", "With player: how it ended for them, if it counts.", events::kGameResultNames, "win")
                     .optional(),
                 choice("status", "How the game stands.", engine::kStatusNames, "defenders_win").optional(),
                 choice("endReason", "Why it ended.", engine::kEndReasonNames, "timeout").optional()});
}

events::GameFilter chosen_game_filter(const Call& call) {
  const Inputs& inputs = call.inputs();
  events::GameFilter filter{.tournament = inputs.as<events::TournamentId>("tournamentId"),

                            .side = inputs.as<engine::Side>("side"),
                            .opening = chosen_opening(inputs),
                            .since = chosen_time(inputs, "since", events::DayPart::first),
                            .until = chosen_time(inputs, "until", events::DayPart::last),
                            .before = inputs.as<events::GameId>("before"),
                            .limit = inputs.as<std::size_t>("limit").value()};
  if (inputs.declares("result")) {
    filter.result = inputs.as<events::GameResult>("result");
    filter.status = inputs.as<engine::Status>("status");
    filter.reason = inputs.as<engine::EndReason>("endReason");
  }
  const bool implies_variant = filter.tournament || filter.opening.value_or(events::Opening());
  filter.variant = implies_variant ? chosen_variant_filter(inputs, std::nullopt) : chosen_variant_filter(inputs);
  if (const auto name = inputs.text("player")) filter.player = call.backend().player_named(*name);
  if (const auto name = inputs.text("opponent")) filter.opponent = call.backend().player_named(*name);
  if (!filter.player && (filter.opponent || filter.result || filter.side))
    throw ApiError(ErrorCode::bad_request, "opponent, result and side are a player's, so they need player.");
  if (filter.earliest_start() > filter.latest_start())
    throw ApiError(ErrorCode::bad_request, "since is later than until.");
  return filter;
}

std::optional<events::Opening> chosen_opening(const Inputs& inputs) {
  const auto typed = inputs.text("opening");
  if (!typed) return std::nullopt;
  if (const auto opening = events::parse_opening_filter(*typed)) return opening;
  throw ApiError(ErrorCode::bad_request, fmt::format("opening must be {}.", events::kOpeningFilterForms));
}

void with_games(Call& call, const events::GameFilter& filter,
                std::function<void(Call&, const std::vector<events::GameSummary>&)> then) {
  const Backend& backend = call.backend();
  const auto recent = backend.catalog().select(filter);
  const auto for_archive = backend.catalog().for_archive(filter);
  if (!for_archive) return then(call, recent);
  call.fetch([&archive = backend.environment().log.archive(), for_archive] { return archive.select(*for_archive); },
             [recent, next = std::move(then), limit = filter.limit](Call& self,
                                                                    const std::vector<events::GameSummary>& archived) {
               next(self, merged(recent, archived, limit));
             });
}

}  // namespace hnefatafl::http
