#include <fmt/core.h>

#include <map>
#include <set>

#include "engine/book/book.h"
#include "engine/rules/fen.h"
#include "engine/rules/rules.h"
#include "events/tournament/openings.h"
#include "tests/actors/field.h"
#include "tests/support/property.h"
#include "tests/support/simulation.h"

namespace hnefatafl::test {
namespace {

using namespace actors;
using namespace events;
using namespace std::chrono_literals;
using engine::EndReason;

void do_something(Field& field) {
  const std::vector<Game> games = field.active_games();
  const int roll = pick(0, 30);
  if (roll == 0) field.change(Action::leave, static_cast<std::size_t>(pick(0, static_cast<int>(field.players.size()))));
  if (roll == 1 && pick(0, 5) == 0) field.change(Action::cancel, 0);
  if (roll == 2 || roll == 3) field.simulation.pass(12s);
  if (roll == 4 || roll == 5) {
    field.simulation.system().kill(static_cast<Role>(pick(0, 6)));
    field.simulation.pass(200ms);
  }
  if (roll < 6 || games.empty()) return;
  const Game& game = games[static_cast<std::size_t>(pick(0, static_cast<int>(games.size())))];
  const PlayerId mover = game.setup.seats[game.position().side_to_move].player;
  if (roll < 18) {
    field.simulation.ask<MoveRequest>({game.id(), mover, legal_moves(game.position())[0].name()});
  } else {
    field.simulation.ask<ResignRequest>({game.id(), mover});
  }
}

}  // namespace

TEST_CASE("a round robin plays each opening from both sides, within each player's concurrency") {
  Field field(4, {.games_per_pair = 4, .concurrency = 2});
  CHECK(field.active_games().size() == 4);
  field.play_out();
  CHECK(field.standings().tournament.status == TournamentStatus::finished);
  CHECK(field.points() == std::vector<double>{12, 8, 4, 0});
  std::map<std::string, std::vector<engine::BySide<Seat>>> seats_by_opening;
  for (const GameStarted& started : events_of<GameStarted>(field.simulation.log()))
    seats_by_opening[to_fen(started.terms.start)].push_back(started.seats);
  CHECK(seats_by_opening.size() == 12);
  for (const auto& [fen, seats] : seats_by_opening)
    CHECK(seats == std::vector{seats[0], {seats[0].defenders, seats[0].attackers}});
  CHECK(events_of<GameRated>(field.simulation.log()).empty());
}

TEST_CASE("a gauntlet sets the first entrant against the rest, and may be rated") {
  Field field(4, {.format = TournamentFormat::gauntlet, .rated = true});
  for (auto games = field.active_games(); !games.empty(); games = field.active_games()) {
    field.play_moves(games[0].id(), 2);
    field.win_for_the_earlier(games[0]);
  }
  CHECK(field.points() == std::vector<double>{6, 0, 0, 0});
  CHECK(field.simulation.ask<RatingRequest>({field.players[0]}).value.wins == 6);
}

TEST_CASE("a tournament's game is rated only once both sides have moved") {
  Field field(2, {.games_per_pair = 100, .concurrency = 100, .random_plies = 0, .rated = true});
  field.play_moves(GameId{1}, 1);
  field.play_moves(GameId{2}, 2);
  SECTION("when a player leaves") { field.change(Action::leave, 1); }
  SECTION("when time runs out") { field.simulation.pass(12s); }
  SECTION("when a player resigns") { field.play_out(); }
  CHECK(field.standings().tournament.games_played == 100);
  const auto rated = events_of<GameRated>(field.simulation.log());
  REQUIRE(rated.size() == 1);
  CHECK(rated[0].game == GameId{2});
  CHECK_FALSE(summary_of(field.simulation.game(GameId{1})).rated);
  field.verify_log();
}

TEST_CASE("a Swiss pairs the leaders, with no rematch and no second bye") {
  Field field(7, {.format = TournamentFormat::swiss, .rounds = 3});
  field.play_out();
  const Tournament tournament = field.standings().tournament;
  std::set<std::pair<std::uint32_t, std::uint32_t>> met;
  for (const Meeting& meeting : tournament.meetings) met.insert(std::minmax(meeting.first, meeting.second));
  CHECK(met.size() == 9);
  CHECK(tournament.meetings.at(3).second == 2);
  CHECK(std::ranges::count(tournament.entrants, 1U, [](const Entrant& entrant) { return entrant.bye_rounds.size(); }) ==
        3);
  CHECK(tournament.games_played == 18);
  CHECK(field.points().at(0) == 6);
}

TEST_CASE("a silent player is withdrawn after three losses on time, and holds nobody up") {
  Field field(3, {.games_per_pair = 20});
  const PlayerId silent = field.players[2];
  int waits = 0;
  for (auto games = field.active_games(); !games.empty(); games = field.active_games()) {
    const Game& game = games.at(0);
    const PlayerId mover = game.setup.seats[game.position().side_to_move].player;
    if (!game.side_of(silent)) {
      field.win_for_the_earlier(game);
    } else if (mover != silent) {
      field.simulation.ask<MoveRequest>({game.id(), mover, legal_moves(game.position())[0].name()});
    } else {
      field.simulation.pass(10s);
      field.simulation.pass(2ms);  // The director rests after many forfeits.
      ++waits;
    }
  }
  const Standings standings = field.standings();
  CHECK(waits == 3);
  CHECK(standings.tournament.status == TournamentStatus::finished);
  CHECK(standings.tournament.endings.at(static_cast<std::size_t>(EndReason::forfeit)) == 37);
  CHECK(standings.rows.at(2).entrant.withdrawn);
  CHECK(field.points() == std::vector<double>{40, 20, 0});
  CHECK(field.change(Action::join, 2).refusal.value().code == Refusal::Code::wrong_state);
}

TEST_CASE("games that time out together count once towards a withdrawal") {
  Field field(2, {.games_per_pair = 1000, .concurrency = 10, .random_plies = 0});
  for (int absences = 0; absences < 3; ++absences) {
    CHECK(events_of<TournamentLeft>(field.simulation.log()).empty());
    for (const Game& game : field.active_games()) {
      if (game.setup.seats.attackers.player == field.players[0]) field.play_moves(game.id(), 1);
    }
    field.simulation.pass(10s);
  }
  CHECK(events_of<TournamentLeft>(field.simulation.log()) ==
        std::vector{TournamentLeft{kFirst, field.players[1], TournamentLeft::Reason::silent}});
  field.verify_log();
}

TEST_CASE("a player who still moves in another game is not withdrawn") {
  Field field(2, {.games_per_pair = 20, .random_plies = 0});
  const GameId elsewhere = field.simulation.start_game(field.players[0], field.players[1]);
  for (int game = 0; game < 20; ++game) {
    field.simulation.pass(10s);
    if (game % 2 == 1) field.play_moves(elsewhere, 2);
  }
  CHECK(events_of<TournamentLeft>(field.simulation.log()).empty());
  CHECK(field.standings().tournament.endings.at(static_cast<std::size_t>(EndReason::timeout)) == 20);
}

TEST_CASE("the other actors have their turn while a long schedule is forfeited") {
  Field field(2, {.games_per_pair = 30'000, .random_plies = 0});
  bool is_answered = false;
  const events::ChangeTournament leave{Action::leave, kFirst, field.players[1]};
  const Reply<> reply([&](const Answer<>& answer) { is_answered = !answer.refusal; });
  field.simulation.system().send(ChangeTournamentRequest{leave, reply});
  for (int rests = 0; rests < 700; ++rests) {
    REQUIRE(field.standings().tournament.games_played <= 34 + 32U * static_cast<unsigned>(rests));
    field.simulation.pass(2ms);
  }
  CHECK(is_answered);
  CHECK(field.standings().tournament.status == TournamentStatus::running);
  for (int rests = 0; rests < 240; ++rests) field.simulation.pass(2ms);
  CHECK(field.standings().tournament.status == TournamentStatus::finished);
  CHECK(field.points() == std::vector<double>{30'000, 0});
}

TEST_CASE("many readers of a large tournament share its fits, and none is given an older one") {
  Field field(50, {.format = TournamentFormat::gauntlet});
  std::vector<std::uint32_t> games_seen;
  const auto ask = [&] {
    field.simulation.system().send(StandingsRequest{kFirst, Reply<StandingsRequest::Value>([&](const auto& answer) {
                                                      games_seen.push_back(answer.value->tournament.games_played);
                                                    })});
    field.simulation.run();
  };
  ask();
  field.win_for_the_earlier(field.active_games().at(0));
  for (int i = 0; i < 3; ++i) ask();
  for (const std::size_t fits : {1U, 1U, 0U}) CHECK(field.simulation.run_searches() == fits);
  ask();
  CHECK(field.simulation.run_searches() == 1);
  CHECK(games_seen == std::vector<std::uint32_t>{0, 1, 1, 1, 1});
}

TEST_CASE("a move that brings a Fischer deadline nearer moves the timer too") {
  Field field(2, {.random_plies = 0});
  const auto move = [&](std::size_t place, const char* text) {
    REQUIRE_FALSE(field.simulation.ask<MoveRequest>({GameId{1}, field.players[place], text}).refusal);
  };
  field.simulation.pass(9s);
  move(0, "e2d2");
  field.simulation.pass(2s);
  move(1, "e3h3");
  field.simulation.pass(1999ms);
  CHECK_FALSE(field.simulation.game(GameId{1}).is_over());
  field.simulation.pass(1ms);
  CHECK(field.simulation.game(GameId{1}).is_over());
}

TEST_CASE("an SPRT stops its match, with the same verdict in whatever order the games end") {
  const auto play = [](std::uint32_t concurrency) {
    Field field(2, {.games_per_pair = 60, .concurrency = concurrency, .sprt = engine::Sprt{0, 100}});
    field.play_out();
    return field.standings().tournament;
  };
  const Tournament one_by_one = play(1);
  CHECK(one_by_one.verdict == engine::Hypothesis::h1);
  CHECK(one_by_one.status == TournamentStatus::finished);
  CHECK(one_by_one.games_played == 2 * one_by_one.tested.pairs());
  CHECK(one_by_one.games_played < 60);
  CHECK(play(7).tested == one_by_one.tested);
}

TEST_CASE("openings come from the book, each once, and then with random plies") {
  const std::size_t size = engine::built_in_book().size();
  const TournamentRules rules{.name = "", .games_per_pair = 6000, .seed = 5};
  std::set<std::string> openings;
  for (std::uint32_t pair = 0; pair < size; ++pair) openings.insert(to_fen(opening_of(rules, 0, pair)));
  for (const engine::Position& opening : engine::built_in_book()) openings.insert(to_fen(opening));
  CHECK(openings.size() == size);
  for (std::uint32_t pair = 0; pair < 3 * size; ++pair) openings.insert(to_fen(opening_of(rules, 0, pair)));
  CHECK(openings.size() >= 3 * size - 3);
}

TEST_CASE("every tournament comes to an end that verifies and adds up") {
  check_property("through moves, timeouts, withdrawals and kills", [] {
    const auto count = [](int lowest, int end) { return static_cast<std::uint32_t>(pick(lowest, end)); };
    TournamentRules rules{.name = "",
                          .format = static_cast<TournamentFormat>(pick(0, 3)),
                          .games_per_pair = 2 * count(1, 3),
                          .concurrency = count(1, 4),
                          .rated = pick(0, 2) == 0};
    const std::uint32_t size = count(2, 6);
    if (rules.format == TournamentFormat::swiss) rules.rounds = count(1, 5);
    if (size == 2 && !rules.rounds) rules.sprt = {0, 400, 0.4, 0.4};
    Field field(size, rules);
    for (int steps = pick(0, 40); steps > 0; --steps) do_something(field);
    field.simulation.pass(200ms);
    field.play_out();

    const auto [tournament, rows, double_forfeits] = field.standings();
    RC_ASSERT(tournament.is_over());
    std::uint32_t half_points = 0;
    for (const auto& [meeting, games] : double_forfeits) half_points += 2 * games;
    for (const Entrant& entrant : tournament.entrants) half_points += entrant.total().half_points();
    RC_ASSERT(half_points == 2 * tournament.games_played);
    if (tournament.status == TournamentStatus::finished && !rules.sprt)
      RC_ASSERT(tournament.games_played == tournament.games_total());
    field.verify_log();
  });
}

}  // namespace hnefatafl::test
