#include "engine/match/rating_fit.h"
#include "engine/rules/fen.h"
#include "events/log/snapshot.h"
#include "events/projections/endings.h"
#include "tests/actors/field.h"
#include "tests/support/catch.h"
#include "tests/support/simulated_ladder.h"

namespace hnefatafl::test {
namespace {

using namespace std::chrono_literals;

/// Its two bots are absent until they attend. The house never moves unless searches are run.
struct Ladder : Field {
  Ladder() : Field(2, {.format = events::TournamentFormat::ladder}) {
    // Nobody has asked for a turn yet.
    CHECK(active_games().empty());
  }

  void attend(std::size_t place) {
    visits.at(place) = simulation.system().attend({players[place]});
    simulation.run();
  }

  std::optional<events::Refusal> change_as(Action action, std::size_t place, const std::string& version) {
    return await<actors::ChangeTournamentRequest>({action, kFirst, players[place], {}, version}).refusal;
  }

  void resign(const events::Game& game, std::size_t place) {
    simulation.ask<actors::ResignRequest>({game.id(), players[place]});
  }

  events::Game only_game() {
    const auto games = active_games();
    REQUIRE(games.size() == 1);
    return games[0];
  }

  std::vector<events::Standings::Row> rows_of(std::size_t place) {
    auto rows = standings().rows;
    std::erase_if(rows, [&](const auto& row) { return row.entrant.player != players[place]; });
    std::ranges::sort(rows, {}, [](const auto& row) { return row.entrant.version; });
    return rows;
  }

  std::array<std::unique_ptr<actors::RollCall::Visit>, 2> visits;
};

TEST_CASE_METHOD(Ladder, "a lone bot plays the house from both sides of an opening, and an absent one loses no more") {
  attend(0);
  const events::Game first = only_game();
  resign(first, 0);
  const events::Game second = only_game();
  CHECK(second.setup.terms == first.setup.terms);
  CHECK(second.setup.seats.attackers == first.setup.seats.defenders);
  CHECK(second.setup.seats.defenders == first.setup.seats.attackers);

  // Its request is still held, as on a connection that has gone dead.
  simulation.run_searches();
  simulation.pass(1min);
  simulation.pass(1min);
  CHECK(active_games().empty());
  CHECK(rows_of(0).at(0).entrant.timeouts == 1);
  attend(0);
  CHECK(only_game().side_of(players[0]));
  verify_log();
}

TEST_CASE_METHOD(Ladder, "a bot that hangs up is not paired, and its pair's second game waits for it") {
  attend(0);
  const events::Game first = only_game();
  visits[0].reset();
  resign(first, 0);
  simulation.system().kill(actors::Role::director);
  simulation.pass(1min);
  CHECK(active_games().empty());
  attend(0);
  CHECK(ladder_slot_of(only_game().setup.origin) == events::Slot{0, 1});
}

TEST_CASE_METHOD(Ladder, "each version keeps its row, and leaving forfeits nothing") {
  for (const char* label : {"typo", "1.0"}) change_as(Action::join, 0, label);
  REQUIRE(rows_of(0).size() == 1);
  attend(0);
  resign(only_game(), 0);
  const events::Game of_old = only_game();
  change_as(Action::join, 0, "2.0");
  change_as(Action::leave, 0, "1.0");
  CHECK(only_game().id() == of_old.id());
  resign(of_old, 0);
  change_as(Action::leave, 0, " 2.0 ");
  resign(only_game(), 0);
  CHECK(active_games().empty());

  change_as(Action::join, 0, "1.0");
  const auto rows = rows_of(0);
  REQUIRE(rows.size() == 2);
  CHECK((rows[0].entrant.total().losses == 2 && !rows[0].entrant.withdrawn && rows[0].rating));
  CHECK((rows[1].entrant.total().losses == 1 && rows[1].entrant.withdrawn && !rows[1].rating));
  CHECK(change_as(Action::join, 0, std::string(65, 'v'))->code == events::Refusal::Code::bad_request);

  change(Action::cancel, 0);
  CHECK(standings().tournament.status == events::TournamentStatus::finished);
  CHECK(active_games().empty());
  CHECK(change_as(Action::join, 0, "3.0")->code == events::Refusal::Code::wrong_state);
  verify_log();
}

TEST_CASE_METHOD(Ladder, "a ladder can be paused, and a voided game leaves the row of its own version") {
  attend(0);
  for (const char* label : {"2", "1", "2", "1"}) {
    const events::Game game = only_game();
    change_as(Action::join, 0, label);
    resign(game, 0);
  }
  steer(Steer::pause);
  resign(only_game(), 0);
  CHECK(active_games().empty());
  const auto pairs = [this] {
    std::uint32_t sum = 0;
    for (const events::Meeting& meeting : standings().tournament.meetings) sum += meeting.pairs.pairs();
    return sum;
  };
  REQUIRE(pairs() == 2);
  CHECK(void_game(events::GameId{2}, true)->code == events::Refusal::Code::wrong_state);
  CHECK_FALSE(void_game(events::GameId{2}, false));
  CHECK(pairs() == 1);
  CHECK(rows_of(0).at(1).entrant.total().losses == 2);
  CHECK(rows_of(0).at(2).entrant.total().losses == 1);
  steer(Steer::resume);
  steer(Steer::remove, 0);
  CHECK(active_games().empty());
  CHECK(change_as(Action::join, 0, "9")->code == events::Refusal::Code::forbidden);
  steer(Steer::void_all);
  CHECK(pairs() == 0);
  CHECK(standings().tournament.games_played == 0);
  verify_log();
}

TEST_CASE("a short clock weakens the house in no rated challenge") {
  const auto move_of_house = [](bool rated, events::Millis time) {
    Simulation simulation;
    const events::PlayerId player = simulation.add_player("Astrid");
    simulation.ask<actors::ChallengeRequest>({{.challenger = player,
                                               .opponent = events::PlayerId{4},
                                               .side = events::WantSide::defenders,
                                               .start = engine::start_position(),
                                               .clock = {time},
                                               .rated = rated}});
    simulation.run_searches();
    return simulation.game(events::GameId{1}).moves.at(0);
  };
  CHECK(move_of_house(true, 1ms) == move_of_house(false, 1h));
  CHECK(move_of_house(false, 1ms) != move_of_house(false, 1h));
}

TEST_CASE("a ladder finds its bots' ratings, mixes their opponents, and stops growing") {
  SimulatedLadder ladder(kOneSided, 1);
  for (int bot = 0; bot < 6; ++bot) ladder.add_bot(300 + 80 * bot, true);
  const auto size_after = [&ladder](std::uint32_t games) {
    while (ladder.ladder().games_played < games) ladder.play_one(SimulatedLadder::Pairing::real);
    return packed(ladder.state()).size();
  };
  const std::size_t early = size_after(2000);
  CHECK(size_after(20'000) < early * 3 / 2);
  const auto ratings = ladder.ratings();
  for (std::size_t bot = events::kHouseLevels; bot < ratings.size(); ++bot) {
    CHECK(ratings[bot]->error < 15);
    CHECK(std::abs(ratings[bot]->elo - ladder.bots()[bot].elo) < 2 * ratings[bot]->error.value());
  }
  CHECK(ladder.ladder().meetings.size() > 15);
  CHECK(ladder.share_spent_playing() > 0.85);
}

TEST_CASE("a fit on anchors keeps their scale, and bounds only what results tie to them") {
  const engine::Pentanomial three_to_one{{0, 0, 1000, 2000, 1000}};
  const std::vector<engine::ScaledPlayer> players{{.anchor = 500}, {}, {.baseline = 1}, {}, {}, {}};
  const std::vector<engine::HeadToHead> results{
      {1, 0, three_to_one}, {2, 1, three_to_one}, {3, 2, {{0, 0, 0, 0, 9}}}, {4, 5, three_to_one}};
  const auto fitted = fit_to_anchors(players, results);
  CHECK(fitted[0].rating->elo == 500);
  CHECK(fitted[1].rating->elo == Approx(500 + 190.8).margin(0.2));
  CHECK(fitted[2].rating->elo == Approx(500 + 381.7).margin(0.3));
  // The errors of a chain add up, and a difference has those of its own link alone.
  CHECK(fitted[2].rating->error.value() == Approx(std::sqrt(2) * fitted[1].rating->error.value()).epsilon(0.01));
  CHECK(fitted[2].over_baseline->error.value() == Approx(fitted[1].rating->error.value()).epsilon(0.01));
  CHECK_FALSE(fitted[3].rating.value().error);
  CHECK_FALSE(fitted[4].rating);
}

TEST_CASE("the endings that are kept say when they lack some") {
  events::Turns turns;
  events::Endings endings(0);
  events::Seq seq = 0;
  const auto add = [&](events::Event event) {
    const events::Recorded recorded{++seq, {}, std::move(event)};
    endings.add(recorded, turns);
    evolve(turns, recorded);
  };
  const events::PlayerId one{1};
  for (int players = 0; players < 2; ++players) add(events::PlayerRegistered{});
  for (std::uint32_t game = 1; game <= events::Endings::kMostGamesKept + 1; ++game) {
    add(events::GameStarted{events::GameId{game}, {{one}, {events::PlayerId{2}}}});
    add(events::GameEnded{events::GameId{game}, {}});
  }
  CHECK(endings.of(one, 4, 8, 2).is_complete);
  CHECK_FALSE(endings.of(one, 3, 8, 9).is_complete);
  CHECK_FALSE(endings.of(one, 4, 8, 1).is_complete);
  CHECK(endings.of(one, 4, 8, 1).endings.at(0)->game == events::GameId{3});
}

}  // namespace
}  // namespace hnefatafl::test
