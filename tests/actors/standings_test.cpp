#include "tests/actors/field.h"
#include "tests/support/catch.h"

namespace hnefatafl::test {
namespace {

using namespace events;
using namespace std::chrono_literals;

/// Each game is resigned by whom `loser` picks from its players' places.
void decide_games(Field& field, const std::function<std::size_t(std::size_t, std::size_t)>& loser) {
  const auto place = [&](const Seat& seat) { return number_of(seat.player) - number_of(field.players[0]); };
  for (auto games = field.active_games(); !games.empty(); games = field.active_games()) {
    const auto& [attackers, defenders] = games[0].setup.seats;
    field.simulation.ask<actors::ResignRequest>(
        {games[0].id(), field.players[loser(place(attackers), place(defenders))]});
  }
}

const Standings::Row& row_of(const Standings& standings, PlayerId player) {
  return *std::ranges::find(standings.rows, player, [](const Standings::Row& row) { return row.entrant.player; });
}

}  // namespace

TEST_CASE("equal points share a rank, and the tie-breaks give the place") {
  // 0 and 1 have two wins each, and 2 and 3 one. 1 has beaten 0, and 2 has beaten 3.
  const std::set<std::pair<std::size_t, std::size_t>> beats{{1, 0}, {0, 2}, {0, 3}, {1, 2}, {3, 1}, {2, 3}};
  Field field(4, {});
  decide_games(field, [&](std::size_t one, std::size_t other) { return beats.contains({one, other}) ? other : one; });
  const Standings standings = field.standings();
  const auto facts = [&](std::size_t place) {
    const Standings::Row& row = row_of(standings, field.players[place]);
    return std::tuple(row.rank, row.place, row.tie_breaks[0].value(), row.tie_breaks[1].value());
  };
  CHECK(facts(1) == std::tuple(1U, 1U, 2.0, 12.0));
  CHECK(facts(0) == std::tuple(1U, 2U, 0.0, 8.0));
  // Head to head comes first, though 3 has the better Sonneborn-Berger.
  CHECK(facts(2) == std::tuple(3U, 3U, 2.0, 4.0));
  CHECK(facts(3) == std::tuple(3U, 4U, 0.0, 8.0));
}

TEST_CASE("a Swiss goes by Buchholz, and by head to head only if all who are level have met") {
  Field field(5, {.format = TournamentFormat::swiss, .rounds = 2});
  field.play_out();
  // Round 1: 0 beats 1, 2 beats 3, and 4 has a bye. Round 2: 0 beats 2, 1 beats 4, and 3 has a bye.
  const Standings standings = field.standings();
  std::vector<std::tuple<std::size_t, double, std::vector<std::uint32_t>>> facts;
  for (const PlayerId player : field.players) {
    const Standings::Row& row = row_of(standings, player);
    CHECK_FALSE(row.tie_breaks[0]);
    facts.emplace_back(row.place, row.tie_breaks[2].value(), row.entrant.bye_rounds);
  }
  CHECK(facts == decltype(facts){{1, 4, {}}, {2, 6, {}}, {2, 6, {}}, {4, 2, {2}}, {4, 2, {1}}});
}

TEST_CASE("bots that never move all score nothing") {
  const std::uint32_t concurrency = GENERATE(1U, 2U, 6U);
  const auto rounds = GENERATE(std::optional<std::uint32_t>(), std::optional(4U));
  Field field(rounds ? 5 : 4, {.format = rounds ? TournamentFormat::swiss : TournamentFormat::round_robin,
                               .rounds = rounds,
                               .games_per_pair = GENERATE(2U, 6U),
                               .concurrency = concurrency});
  while (!field.active_games().empty()) field.simulation.pass(11s);
  for (const Standings::Row& row : field.standings().rows) {
    // In a Swiss, one may never be given a turn, and so be as good as any that is present.
    if (!rounds || row.entrant.timeouts > 0) CHECK(row.points == 0);
  }
}

TEST_CASE("points do not depend on the order in which entrants leave") {
  std::array<std::size_t, 3> leavers{1, 2, 3};
  do {
    Field field(5, {});
    for (const std::size_t place : leavers) field.change(Action::leave, place);
    field.play_out();
    CHECK(field.points() == std::vector<double>{8, 6, 0, 0, 0});
    const Standings standings = field.standings();
    for (const std::size_t place : leavers) {
      CHECK(row_of(standings, field.players[place]).entrant.forfeits == 8);
      CHECK(row_of(standings, field.players[place]).entrant.total().losses == 8);
    }
  } while (std::ranges::next_permutation(leavers).found);
}

TEST_CASE("an entrant's timeouts, refused moves and thinking time are counted") {
  Field field(2, {.random_plies = 0});
  field.simulation.pass(3s);
  field.simulation.ask<actors::MoveRequest>({GameId{1}, field.players[0], "a1a2"});
  field.play_moves(GameId{1}, 2);
  field.simulation.pass(9s);
  const Standings standings = field.standings();
  CHECK(row_of(standings, field.players[0]).entrant.conduct == Conduct{1, 1, 3s});
  CHECK(row_of(standings, field.players[0]).entrant.timeouts == 1);
  CHECK(row_of(standings, field.players[1]).entrant.conduct == Conduct{1, 0, 0s});
  CHECK(row_of(standings, field.players[1]).entrant.timeouts == 0);
}

}  // namespace hnefatafl::test
