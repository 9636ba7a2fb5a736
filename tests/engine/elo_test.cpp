#include "engine/match/elo.h"

#include "tests/support/property.h"

namespace hnefatafl::test {

using namespace engine;

TEST_CASE("Elo changes match values worked out from the formula") {
  CHECK(elo_changes({1200, 1200}, Status::attackers_win).attackers == 16);
  CHECK(elo_changes({1200, 1200}, Status::draw).attackers == 0);
  CHECK(elo_changes({1216, 1184}, Status::attackers_win).attackers == 15);   // 14.53
  CHECK(elo_changes({1216, 1184}, Status::defenders_win).attackers == -17);  // -17.47
  CHECK(elo_changes({1200, 1600}, Status::attackers_win).attackers == 29);   // 32 * 10/11
  CHECK(elo_changes({1600, 1200}, Status::draw).attackers == -13);           // 32 * (1/2 - 10/11)
}

TEST_CASE("Elo is zero-sum") {
  check_property("and does not depend on the side", [] {
    const int mine = pick(0, 3000);
    const int theirs = pick(0, 3000);
    for (const auto& [result, mirrored] :
         {std::pair{Status::attackers_win, Status::defenders_win}, {Status::draw, Status::draw}}) {
      const BySide<int> changes = elo_changes({mine, theirs}, result);
      RC_ASSERT(changes.attackers + changes.defenders == 0);
      RC_ASSERT(elo_changes({theirs, mine}, mirrored).defenders == changes.attackers);
      RC_ASSERT(std::abs(changes.attackers) <= kEloKFactor);
    }
  });
}

}  // namespace hnefatafl::test
