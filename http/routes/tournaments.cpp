// The routes that make, change and show tournaments.

#include <fmt/core.h>

#include <random>

#include "engine/util/ascii.h"
#include "events/formats/json_parser.h"
#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/act_inputs.h"
#include "http/routes/table.h"
#include "http/views/common_fields.h"
#include "http/views/standings_csv.h"
#include "http/views/tournament_view.h"

namespace hnefatafl::http {
namespace {

using actors::Answer;
using events::TournamentId;
using events::TournamentStatus;
using Action = events::ChangeTournament::Action;

enum class StandingsForm { json, csv };
constexpr std::array<std::string_view, 2> kStandingsFormNames{"json", "csv"};

constexpr std::string_view kUsualTimeControl = "60+1";

constexpr std::array<std::string_view, 4> kConfirmations{
    "You are in the tournament. GET /api/Hnefatafl/Turns for your games.", "You have left the tournament.",
    "The tournament has started.", "The tournament is cancelled."};

events::TimeControl chosen_clock(const Inputs& inputs) {
  const auto text = inputs.text("timeControl");
  if (const auto move_time = inputs.as<events::Millis>("moveTimeMs")) {
    if (text) throw ApiError(ErrorCode::bad_request, "Give timeControl or moveTimeMs, not both.");
    return {*move_time};
  }
  if (const auto clock = events::parse_fischer(text.value_or(std::string(kUsualTimeControl)))) return *clock;
  throw ApiError(ErrorCode::bad_request,
                 fmt::format("timeControl must be {}, not {}.", events::kFischerForm, engine::quote(*text)));
}

std::vector<engine::Position> chosen_openings(const Inputs& inputs) {
  std::vector<engine::Position> openings;
  try {
    for (const Inputs& fen : inputs.items("openings")) openings.push_back(engine::parse_fen(fen.text("").value()));
  } catch (const engine::FenError& error) {
    throw ApiError(ErrorCode::bad_request, fmt::format("openings[{}]: {}", openings.size(), error.what()));
  }
  return openings;
}

void create(Call& call) {
  const Inputs& inputs = call.inputs();
  events::CreateTournament command{call.caller(),
                                   {.name = inputs.text("name").value(),
                                    .format = inputs.choice<events::TournamentFormat>("format"),
                                    .rounds = inputs.as<std::uint32_t>("rounds"),
                                    .games_per_pair = inputs.as<std::uint32_t>("gamesPerPair").value(),
                                    .concurrency = inputs.as<std::uint32_t>("concurrency").value(),
                                    .clock = chosen_clock(inputs),
                                    .openings = chosen_openings(inputs),
                                    .random_plies = inputs.as<std::uint32_t>("randomPlies"),
                                    .seed = inputs.as<std::uint32_t>("seed").value_or(std::random_device{}()),
                                    .rated = inputs.as<bool>("rated").value()}};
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

TournamentId chosen_tournament(const Call& call) { return call.inputs().as<TournamentId>("tournamentId").value(); }

template <Action Wanted>
void change(Call& call) {
  call.ask<actors::ChangeTournamentRequest>(
      {Wanted, chosen_tournament(call), call.caller()}, [](Call& self, const Answer<>& /*answer*/) {
        self.reply(json_object([&](JsonWriter& json) {
          json.field("tournamentId", number_of(chosen_tournament(self)));
          json.field("status", name_of(self.backend().status_of(chosen_tournament(self))));
          json.field("message", kConfirmations.at(static_cast<std::size_t>(Wanted)));
        }));
      });
}

void list_tournaments(Call& call) {
  const Inputs& inputs = call.inputs();
  call.ask<actors::TournamentsRequest>(
      {inputs.as<TournamentStatus>("status"), inputs.as<TournamentId>("before"),
       inputs.as<std::size_t>("limit").value()},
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
  const auto estimate = [standings, page] { return crosstable_of(*standings, page); };
  const auto show = [standings](Call& self, const std::vector<CrosstableRow>& rows) {
    self.reply(tournament_view(*standings, self.backend().accounts(), rows));
  };
  const bool is_quick = std::min(page.limit, standings->tournament.meetings.size()) <= kMostQuickRows;
  is_quick ? show(call, estimate()) : call.fetch(estimate, show);
}

void show_when_changed(Call& call, TournamentStatus first_seen) {
  const TournamentId id = chosen_tournament(call);
  if (!has_ended(first_seen) && call.backend().status_of(id) == first_seen && call.may_wait())
    return call.wait_for(id, [first_seen](Call& self) { show_when_changed(self, first_seen); });
  call.ask<actors::StandingsRequest>(id, [](Call& self, const auto& answer) { show_standings(self, answer.value); });
}

void show_tournament(Call& call) { show_when_changed(call, call.backend().status_of(chosen_tournament(call))); }

Field tournament_input() { return count_input("tournamentId", "The tournament.", 1); }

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
      choice("format", "A gauntlet sets the first to join against each of the rest.", kTournamentFormatNames,
             "round_robin")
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
      text("timeControl", fmt::format("A Fischer clock in seconds. Without it or moveTimeMs, {}.", kUsualTimeControl),
           kUsualTimeControl)
          .or_number()
          .optional(),
      rare(integer("moveTimeMs", "The time for each move, in place of timeControl.", 1000)
               .at_least(1)
               .at_most(TimeControl::kLongest.count())),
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
      list("house", "The levels of the house bots to enter.",
           integer("", "A level.", kDefaultHouseLevel).at_least(1).at_most(kHouseLevels))
          .at_most(kHouseLevels)
          .optional(),
      rare(list("invited", "The names that may join, besides yours. By default anyone may.",
                text("", "A name.", "Astrid").at_most(kLongestTypedName))
               .at_most(kMostInvited)),
      rare(sprt_input())};
}

template <Action Wanted>
Route change_route(std::string_view name, std::string_view about, std::string_view status_after) {
  std::vector refusals{ErrorCode::not_found, ErrorCode::forbidden, ErrorCode::wrong_state};
  if (Wanted == Action::join || Wanted == Action::start) refusals.push_back(ErrorCode::limit_reached);
  return {.method = Method::post,
          .name = name,
          .access = Access::keyed,
          .about = about,
          .inputs = {tournament_input()},
          .replies = {response({integer("tournamentId", "The tournament.", 1),
                                choice("status", "How it stands now.", events::kTournamentStatusNames, status_after),
                                message_field(kConfirmations.at(static_cast<std::size_t>(Wanted)))})},
          .refusals = refusals,
          .handle = change<Wanted>};
}

}  // namespace

std::vector<Route> tournament_routes() {
  return {
      {.method = Method::post,
       .name = "Tournaments",
       .access = Access::keyed,
       .about = "Opens a tournament for players to join, you included. An unknown option is refused.",
       .inputs = creation_inputs(),
       .unknown_inputs = UnknownInputs::refused,
       .replies = {response({integer("tournamentId", "The new tournament.", 1)})},
       .refusals = {ErrorCode::limit_reached},
       .handle = create},
      change_route<Action::join>("JoinTournament", "Enters you in an open tournament.", "open"),
      change_route<Action::leave>("LeaveTournament", "Takes you out. In a running tournament, you forfeit the rest.",
                                  "open"),
      change_route<Action::start>("StartTournament", "Starts a tournament that you created.", "running"),
      change_route<Action::cancel>("CancelTournament", "Ends a tournament that you created, and its active games.",
                                   "cancelled"),
      {.method = Method::get,
       .name = "Tournaments",
       .access = Access::open,
       .about = "Lists tournaments, the newest first.",
       .inputs = {choice("status", "Only those that stand so.", events::kTournamentStatusNames, "open").optional(),
                  count_input("before", "Only lower ids. For the next page, give the last tournamentId of this one.",
                              50)
                      .optional(),
                  limit_input(100)},
       .replies = {tournaments_view_shape()},
       .handle = list_tournaments},
      {.method = Method::get,
       .name = "Tournament",
       .access = Access::open,
       .about = "Shows a tournament's standings and statistics, and a page of its crosstable.",
       .inputs = {tournament_input(), limit_input(100), offset_input(),
                  choice("format", "csv gives the standings for a spreadsheet.", kStandingsFormNames, "json")
                      .by_default("json"),
                  wait_input("its status changes").with_example("0")},
       .replies = {tournament_view_shape()},
       .refusals = {ErrorCode::not_found},
       .text_reply = {kCsvType, "With format=csv: a header, and a line for each entrant."},
       .handle = show_tournament},
  };
}

}  // namespace hnefatafl::http
