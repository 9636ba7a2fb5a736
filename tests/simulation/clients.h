#pragma once

#include "tests/simulation/network.h"

namespace hnefatafl::test {

/// Has one of the players post a request. It goes by what is on disk, which may be out of date when it arrives.
void act_as_a_client(const Ledger& seen, engine::Rng& rng, Network& network);

/// Asks for all that the rating board and the director know.
void ask_for_everything(const Ledger& seen, Network& network);

void act_as_the_organiser(const Ledger& seen, engine::Rng& rng, Network& network);
void wind_everything_up(const Ledger& seen, Network& network);

}  // namespace hnefatafl::test
