#include <map>

#include "tests/actors/field.h"
#include "tests/support/catch.h"
#include "tests/support/property.h"

namespace hnefatafl::test {
namespace {

using namespace actors;
using namespace events;
using namespace std::chrono_literals;

std::vector<Game> all_games(Field& field) {
  std::vector<Game> games;
  for (const GameStarted& started : events_of<GameStarted>(field.simulation.log()))
    games.push_back(field.simulation.game(started.game));
  return games;
}

std::vector<PlayerRating> leaders_of(Field& field) { return field.simulation.ask<LeadersRequest>({{0, 100}}).value; }

void repair_at_random(Field& field) {
  const auto any_place = [&] { return static_cast<std::size_t>(pick(0, static_cast<int>(field.players.size()))); };
  const std::vector<Game> games = all_games(field);
  const int roll = pick(0, 24);
  if (roll == 0) field.steer(Steer::remove, any_place());
  if (roll == 1) field.change(Action::leave, any_place());
  if (roll == 2 || roll == 3) field.steer(Steer::reinstate, any_place());
  if (roll == 4) field.steer(pick(0, 2) == 0 ? Steer::pause : Steer::resume);
  if (roll == 5) field.simulation.pass(12s);
  if (roll == 6 && field.players.size() < 6) {
    field.players.push_back(field.simulation.add_player(fmt::format("p{}", field.players.size())));
    field.steer(Steer::add, field.players.size() - 1);
  }
  if (roll >= 7 && roll < 11)
    field.void_game(games.at(static_cast<std::size_t>(pick(0, static_cast<int>(games.size())))).id(), pick(0, 3) > 0);
  const std::vector<Game> active = field.active_games();
  if (roll < 11 || active.empty()) return;
  const Game& game = active.at(static_cast<std::size_t>(pick(0, static_cast<int>(active.size()))));
  field.play_moves(game.id(), pick(0, 4));
  field.simulation.ask<ResignRequest>(
      {game.id(), game.setup.seats[engine::kSides.at(static_cast<std::size_t>(pick(0, 2)))].player});
}

/// Counts the games that are not voided afresh, pair by pair.
void check_counts(Field& field) {
  const auto all = fold<Tournaments>(field.simulation.log());
  const Tournament& tournament = all.all.at(0);
  std::map<PlayerId, std::array<std::uint32_t, 3>> by_player;  // Half points, moves and rated games.
  std::map<std::pair<PlayerId, PlayerId>, std::size_t> games_between;
  using PairKey = std::tuple<PlayerId, PlayerId, std::size_t>;
  std::map<GameId, PairKey> pair_of;
  std::map<PairKey, std::vector<unsigned>> pairs;
  std::uint32_t played = 0;
  for (const Game& game : all_games(field)) {
    const std::pair<PlayerId, PlayerId> two =
        std::minmax(game.setup.seats.attackers.player, game.setup.seats.defenders.player);
    const auto voided = replay_of(game.setup.origin);
    pair_of[game.id()] = voided ? pair_of.at(*voided) : PairKey{two.first, two.second, games_between[two]++ / 2};
    if (game.is_voided || !game.is_over() || !game.outcome->counts()) continue;
    ++played;
    if (game.outcome->reason != engine::EndReason::forfeit)
      pairs[pair_of[game.id()]].push_back(half_points(game.status(), game.side_of(two.first).value()));
    for (const engine::Side side : engine::kSides) {
      auto& counts = by_player[game.setup.seats[side].player];
      counts = {counts[0] + half_points(game.status(), side), counts[1] + game.conduct[side].moves,
                counts[2] + (game.elo_changes ? 1 : 0)};
    }
  }
  engine::Pentanomial expected;
  for (const auto& [key, scores] : pairs) {
    if (scores.size() == 2) ++expected.counts.at(scores[0] + scores[1]);
  }
  engine::Pentanomial counted;
  for (const Meeting& meeting : tournament.meetings)
    counted += tournament.entrants[meeting.first].player < tournament.entrants[meeting.second].player
                   ? meeting.pairs
                   : meeting.pairs.for_opponent();
  RC_ASSERT(counted.counts == expected.counts);
  RC_ASSERT(tournament.games_played == played);
  int surplus = 0;
  for (const Entrant& entrant : tournament.entrants) {
    const PlayerRating rating = field.simulation.ask<RatingRequest>({entrant.player}).value;
    RC_ASSERT((std::array{entrant.total().half_points(), entrant.conduct.moves, rating.games()} ==
               by_player[entrant.player]));
    surplus += rating.elo - engine::kStartingElo;
  }
  RC_ASSERT(surplus == 0);
}

}  // namespace

TEST_CASE("whatever is repaired, a tournament's counts are those of its games that stand") {
  check_property("in any format", [] {
    TournamentRules rules{.format = static_cast<TournamentFormat>(pick(0, 3)),
                          .games_per_pair = pick(0, 2) == 0 ? 2U : 4U,
                          .concurrency = static_cast<std::uint32_t>(pick(1, 4)),
                          .random_plies = 0,
                          .rated = true};
    if (rules.format == TournamentFormat::swiss) rules.rounds = 3;
    Field field(static_cast<std::size_t>(pick(2, 5)), rules);
    for (int step = 0; step < 40; ++step) repair_at_random(field);
    check_counts(field);
    field.steer(Steer::resume);
    field.play_out();
    check_counts(field);
    const Tournament tournament = field.standings().tournament;
    RC_ASSERT(tournament.status == TournamentStatus::finished);
    RC_ASSERT(tournament.games_played == tournament.games_total());
    field.steer(Steer::void_all);
    check_counts(field);
    RC_ASSERT(field.points() == std::vector<double>(tournament.entrants.size()));
    RC_ASSERT(leaders_of(field).empty());
    field.verify_log();
  });
}

TEST_CASE("a pause stops the clocks and starts no game, and they go on from where they were") {
  Field field(2, {});
  field.simulation.pass(4s);
  REQUIRE_FALSE(field.steer(Steer::pause));
  field.simulation.pass(1h);
  REQUIRE_FALSE(field.steer(Steer::resume));
  field.simulation.pass(5900ms);
  CHECK_FALSE(field.simulation.game(GameId{1}).is_over());
  field.simulation.pass(200ms);
  CHECK(field.simulation.game(GameId{1}).outcome->reason == engine::EndReason::timeout);

  field.steer(Steer::pause);
  field.simulation.pass(1min);
  field.play_moves(GameId{2}, 2);
  CHECK(field.simulation.game(GameId{2}).conduct.attackers.thinking < 200ms);
  field.play_out();
  CHECK(field.standings().tournament.status == TournamentStatus::running);
  field.steer(Steer::resume);
  CHECK(field.standings().tournament.status == TournamentStatus::finished);
}

TEST_CASE("a reinstated entrant plays the games whose forfeits finished the tournament") {
  Field field(2, {.games_per_pair = 200, .rated = true});
  field.play_moves(GameId{1}, 2);
  field.change(Action::leave, 0);
  REQUIRE(field.standings().tournament.status == TournamentStatus::finished);
  REQUIRE(leaders_of(field).size() == 2);

  for (int tries = 0; tries < 2; ++tries) REQUIRE_FALSE(field.steer(Steer::reinstate, 0));
  CHECK(events_of<GameVoided>(field.simulation.log()).size() == 200);
  CHECK(leaders_of(field).empty());
  const Game again = field.active_games().at(0);
  CHECK(replay_of(again.setup.origin) == GameId{1});
  CHECK(again.setup.terms == field.simulation.game(GameId{1}).setup.terms);
  field.play_out();
  CHECK(field.points() == std::vector<double>{200, 0});
  field.verify_log();
}

TEST_CASE("a director that dies while it voids a tournament is followed by one that finishes that") {
  Field field(2, {.games_per_pair = 400});
  field.change(Action::leave, 1);
  const Reply<std::uint64_t> unheard([](const auto& /*lost*/) {});
  field.simulation.system().send(SteerTournamentRequest{{Steer::void_all, kFirst}, unheard});
  field.simulation.run();
  field.simulation.run_searches();
  REQUIRE(events_of<GameVoided>(field.simulation.log()).size() == kMostEventsInAStep);
  field.simulation.system().kill(Role::director);
  field.simulation.pass(200ms);
  while (field.simulation.run_searches() > 0) continue;
  CHECK(events_of<GameVoided>(field.simulation.log()).size() == 400);
  field.verify_log();
}

TEST_CASE("a creator wins no rating by removing the opponent") {
  Field field(2, {.rated = true});
  field.play_moves(GameId{1}, 2);
  const auto remove_by = [&](std::size_t place) {
    return field
        .await<SteerTournamentRequest>({Steer::remove, kFirst, Act::of(field.players[place]), field.players[1 - place]})
        .refusal;
  };
  CHECK(remove_by(1).value().code == Refusal::Code::forbidden);
  REQUIRE_FALSE(remove_by(0));
  CHECK(field.points() == std::vector<double>{2, 0});
  CHECK(leaders_of(field).empty());
  field.verify_log();
}

TEST_CASE("withdrawAfter says after how many absences an entrant is withdrawn") {
  const auto [after, timeouts] = GENERATE(std::pair(1U, 1U), std::pair(5U, 5U), std::pair(0U, 20U));
  Field field(2, {.games_per_pair = 20, .random_plies = 0, .withdraw_after = after});
  for (auto games = field.active_games(); !games.empty(); games = field.active_games()) {
    if (games[0].setup.seats.attackers.player == field.players[0]) field.play_moves(games[0].id(), 1);
    field.simulation.pass(10'100ms);
  }
  const Entrant silent = field.standings().tournament.entrants[1];
  CHECK(silent.timeouts == timeouts);
  CHECK(silent.withdrawn == (after > 0));
  field.verify_log();
}

TEST_CASE("pairs that end during a pause give the verdict that they would have given without one") {
  const auto pairs_tested = [](bool pauses) {
    Field field(2, {.games_per_pair = 400, .concurrency = 100, .sprt = engine::Sprt{0, 100}});
    if (pauses) field.steer(Steer::pause);
    for (const Game& game : field.active_games()) field.win_for_the_earlier(game);
    field.steer(Steer::resume);
    field.play_out();
    field.verify_log();
    return field.standings().tournament.tested.pairs();
  };
  CHECK(pairs_tested(true) == pairs_tested(false));
}

TEST_CASE("a voided game's pair leaves the SPRT, and a test that has ended plays nothing again") {
  Field field(2, {.games_per_pair = 400, .sprt = engine::Sprt{0, 100}});
  for (int games = 0; games < 4; ++games) field.win_for_the_earlier(field.active_games().at(0));
  REQUIRE(field.standings().tournament.tested.pairs() == 2);
  REQUIRE_FALSE(field.void_game(GameId{1}, true));
  REQUIRE_FALSE(field.void_game(GameId{5}, false));
  CHECK(field.standings().tournament.tested.pairs() == 1);
  field.play_out();
  CHECK(field.standings().tournament.verdict == engine::Hypothesis::h1);
  CHECK(field.void_game(GameId{3}, true).value().code == Refusal::Code::wrong_state);
  field.steer(Steer::void_all);
  CHECK_FALSE(field.standings().tournament.verdict);
  field.verify_log();
}

}  // namespace hnefatafl::test
