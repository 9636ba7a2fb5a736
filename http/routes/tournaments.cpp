// The routes that make and show tournaments.

#include <fmt/core.h>

#include <random>

#include "engine/util/ascii.h"
#include "events/formats/json_parser.h"
#include "events/formats/timestamp.h"
#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/act_inputs.h"
#include "http/routes/clock_inputs.h"
#include "http/routes/table.h"
#include "http/routes/variant_inputs.h"
#include "http/views/common_fields.h"
#include "http/views/standings_csv.h"
#include "http/views/tournament_view.h"

namespace hnefatafl::http {
namespace {

using actors::Answer;
using events::TournamentId;
using events::TournamentStatus;

enum class StandingsForm { json, csv };
constexpr std::array<std::string_view, 2> kStandingsFormNames{"json", "csv"};

constexpr std::chrono::days kLatestStart{366};

std::vector<engine::Position> chosen_openings(const Inputs& inputs) {
  std::vector<engine::Position> openings;
  try {
    for (const Inputs& fen : inputs.items("openings"))
      openings.push_back(engine::parse_fen(fen.text("").value(), chosen_variant(inputs)));
  } catch (const engine::FenError& error) {
    throw ApiError(ErrorCode::bad_request, fmt::format("openings[{}]: {}", openings.size(), error.what()));
  }
  return openings;
}

std::optional<events::Instant> chosen_start_time(const Call& call) {
  const auto text = call.inputs().text("startsAt");
  if (!text) return std::nullopt;
  const auto time = events::parse_iso_8601(engine::trim(*text));
  if (!time)
    throw ApiError(
        ErrorCode::bad_request,
        fmt::format("startsAt must have a zone and look like 2026-12-25T09:30:00Z, not {}.", engine::quote(*text)));
  const events::Instant now = call.backend().environment().clock.now();
  if (*time >= now && *time <= now + kLatestStart) return time;
  throw ApiError(ErrorCode::bad_request,
                 fmt::format("startsAt must be within the next {} days. The server's time is {}.", kLatestStart.count(),
                             events::iso_8601(now)));
}

void create(Call& call) {
  const Inputs& inputs = call.inputs();
  if (inputs.as<bool>("rated").value() && !call.is_by_organiser() &&
      !call.backend().accounts().permissions.may_rate_tournaments)
    throw ApiError(ErrorCode::forbidden, "On this server, only the organiser creates rated tournaments.");
  events::CreateTournament command{call.player(),
                                   {.name = inputs.text("name").value(),
                                    .format = inputs.choice<events::TournamentFormat>("format"),
                                    .rounds = inputs.as<std::uint32_t>("rounds"),
                                    .games_per_pair = inputs.as<std::uint32_t>("gamesPerPair").value(),
                                    .concurrency = inputs.as<std::uint32_t>("concurrency").value(),
                                    .clock = chosen_clock(inputs),
                                    .openings = chosen_openings(inputs),
                                    .random_plies = inputs.as<std::uint32_t>("randomPlies"),
                                    .seed = inputs.as<std::uint32_t>("seed").value_or(std::random_device{}()),
                                    .rated = inputs.as<bool>("rated").value(),
                                    .starts_at = chosen_start_time(call),
                                    .withdraw_after = inputs.as<std::uint32_t>("withdrawAfter"),
                                    .variant = chosen_variant(inputs)}};
  for (const Inputs& level : inputs.items("house")) command.house_levels.push_back(level.as<int>("").value());
  for (const Inputs& name : inputs.items("invited")) command.rules.invited.push_back(name.text("").value());
  for (const Inputs& sprt : inputs.items("sprt")) {
    command.rules.sprt = {sprt.number("elo0").value(), sprt.number("elo1").value(), sprt.number("alpha").value(),
                          sprt.number("beta").value(), sprt.choice<engine::EloModel>("model")};
    command.rules.candidate = sprt.text("candidate");
  }
  call.ask<actors::CreateTournamentRequest>(std::move(command), [](Call& self, const Answer<TournamentId>& answer) {
    self.reply(json_object([&](JsonWriter& json) { json.field("tournamentId", number_of(answer.value)); }));
  });
}

void list_tournaments(Call& call) {
  const Inputs& inputs = call.inputs();
  call.ask<actors::TournamentsRequest>(
      {inputs.as<TournamentStatus>("status"), inputs.as<TournamentId>("before"),
       inputs.as<std::size_t>("limit").value(), inputs.as<events::TournamentFormat>("format"),
       inputs.as<bool>("standing").value(), chosen_variant_filter(inputs)},
      [](Call& self, const auto& answer) { self.reply(tournaments_view(answer.value, self.backend().accounts())); });
}

void show_csv(Call& call, const events::Standings& standings) {
  call.fetch([reply = tournament_view(standings, call.backend().accounts(),
                                      {})] { return standings_csv(events::JsonFields(events::parse_json(reply))); },
             [](Call& self, std::string& csv) { self.reply_with_text(std::move(csv), kCsvType); });
}

void show_standings(Call& call, const std::shared_ptr<const events::Standings>& standings) {
  if (call.inputs().choice<StandingsForm>("format") == StandingsForm::csv) return show_csv(call, *standings);
  constexpr std::size_t kMostQuickRows = 16;
  const events::Page page = chosen_page(call.inputs());
  const auto name = call.inputs().text("player");
  const auto player = name ? std::optional(call.backend().player_named(*name)) : std::nullopt;
  const auto estimate = [standings, page, player] { return crosstable_of(*standings, page, player); };
  const auto show = [standings](Call& self, const Crosstable& rows) {
    self.reply(tournament_view(*standings, self.backend().accounts(), rows,
                               [&self](events::PlayerId each) { return self.backend().is_connected(each); }));
  };
  const bool is_quick = standings->tournament.meetings.size() <= kMostQuickRows;
  is_quick ? show(call, estimate()) : call.fetch(estimate, show);
}

void show_when_changed(Call& call, TournamentState first_seen) {
  const TournamentId id = chosen_tournament(call);
  if (!has_ended(first_seen.status) && call.backend().state_of(id) == first_seen && call.may_wait())
    return call.wait_for(id, [first_seen](Call& self) { show_when_changed(self, first_seen); });
  call.ask<actors::StandingsRequest>(id, [](Call& self, const auto& answer) { show_standings(self, answer.value); });
}

void show_tournament(Call& call) { show_when_changed(call, call.backend().state_of(chosen_tournament(call))); }

Field sprt_input() {
  const auto error_rate = [](std::string_view name, std::string about) {
    return number(name, std::move(about), 0).with_example("0.05").by_default("0.05");
  };
  return object("sprt",
                "Stops a match of two once it is clear whether the candidate is elo0 or elo1 better than the other.",
                {number("elo0", "The difference under H0.", 0), number("elo1", "The difference under H1.", 10),
                 error_rate("alpha", "The chance of accepting H1 wrongly."),
                 error_rate("beta", "The chance of accepting H0 wrongly."),
                 choice("model", "The kind of Elo that elo0 and elo1 are in.", engine::kEloModelNames, "logistic")
                     .by_default("logistic"),
                 text("candidate",
                      "The name of the entrant to test, who has a place kept. By default the first to join.", "Astrid")
                     .at_most(kLongestTypedName)
                     .optional()});
}

std::vector<Field> creation_inputs() {
  using namespace events;
  const auto rare = [](Field field) { return std::move(field).optional().not_in_example(); };
  return {
      text("name", "What to call it, in up to 100 characters once trimmed.", "Yule Open").at_most(kLongestTypedName),
      choice("format",
             "A gauntlet sets the first to join against each of the rest. A ladder starts at once, and runs until it "
             "is ended.",
             kTournamentFormatNames, "round_robin")
          .by_default("round_robin"),
      rare(integer("rounds", "Needed for swiss.", 5).at_least(1).at_most(kMostRounds)),
      integer("gamesPerPair", "The games of two entrants when they meet. Even: each opening is played from both sides.",
              2)
          .at_least(2)
          .at_most(kMostTournamentGames)
          .by_default("2"),
      integer("concurrency", "The most games at once for each entrant.", 1)
          .at_least(1)
          .at_most(kMostGamesAtOnce)
          .by_default("1"),
      time_control_input(),
      move_time_input(),
      rare(list("openings", "FENs to use in turn. Without these or randomPlies, the built-in book.",
                text("", "A FEN.", engine::kStartFen))
               .at_most(kLargestPage)),
      rare(integer("randomPlies",
                   "Random moves from the start position, or after each of openings. 0 is the start itself.", 4)
               .at_least(0)
               .at_most(kMostRandomPlies)),
      rare(count_input("seed", "The same seed gives the same openings. By default a random one.", 7)),
      boolean("rated", "Whether the games in which both sides move count for the leaderboard.", false)
          .by_default("false"),
      list("house", "The levels of the house bots to enter. A ladder has all by default.",
           integer("", "A level.", kDefaultHouseLevel).at_least(1).at_most(kHouseLevels))
          .at_most(kHouseLevels)
          .optional(),
      rare(list("invited", "The names that may join, besides yours. By default anyone may.",
                text("", "A name.", "Astrid").at_most(kLongestTypedName))
               .at_most(kMostInvited)),
      rare(text("startsAt",
                "When to start by itself, with a zone. With fewer than two entrants then, it waits for two.",
                "2026-12-25T09:30:00Z")),
      rare(
          integer(
              "withdrawAfter",
              fmt::format(
                  "Withdraws an entrant after so many absences in a row; 0 is never. By default {}, and on a ladder 0.",
                  kUsualWithdrawAfter),
              kUsualWithdrawAfter)
              .at_least(0)
              .at_most(kHighestWithdrawAfter)),
      rare(sprt_input()),
      variant_input("The rules of its games. Whoever joins must name them too.")};
}

}  // namespace

std::vector<Route> tournament_routes() {
  return {
      {.method = Method::post,
       .name = "Tournaments",
       .access = Access::any_key,
       .about = "Opens a tournament for players to join, its creator included. An unknown option is refused.",
       .inputs = creation_inputs(),
       .unknown_inputs = UnknownInputs::refused,
       .replies = {response({integer("tournamentId", "The new tournament.", 1)}).named("NewTournament")},
       .refusals = {ErrorCode::limit_reached},
       .handle = create},
      {.method = Method::get,
       .name = "Tournaments",
       .access = Access::open,
       .about = "Lists tournaments, the newest first.",
       .inputs =
           {choice("status", "Only those that stand so.", events::kTournamentStatusNames, "open").optional(),
            count_input("before", "Only lower ids. For the next page, give the last tournamentId of this one.", 50)
                .optional(),
            limit_input(100),
            choice("format", "Only those of this format.", events::kTournamentFormatNames, "round_robin").optional(),
            boolean("standing", "Only the server's standing ladder, if it has one.", false).by_default("false"),
            variant_filter_input("Only those of this variant.")},
       .replies = {tournaments_view_shape()},
       .handle = list_tournaments},
      {.method = Method::get,
       .name = "Tournament",
       .access = Access::open,
       .about = "Shows a tournament's standings and statistics, and a page of its crosstable.",
       .inputs = {tournament_input(), limit_input(100), offset_input(),
                  choice("format", "csv gives the standings for a spreadsheet.", kStandingsFormNames, "json")
                      .by_default("json"),
                  text("player", "Keeps the crosstable to this player's meetings.", "Astrid")
                      .at_most(kLongestTypedName)
                      .optional(),
                  wait_input("its status changes, or it is paused or resumed").with_example("0")},
       .replies = {tournament_view_shape()},
       .refusals = {ErrorCode::not_found},
       .text_reply = {kCsvType, "With format=csv: a header, and a line for each entrant."},
       .handle = show_tournament},
  };
}

}  // namespace hnefatafl::http
