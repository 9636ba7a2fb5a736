#include <fmt/core.h>

#include "tests/simulation/clients.h"

namespace hnefatafl::test {
namespace {

using Steer = events::SteerTournament::Action;

void moderate(const Ledger& seen, const events::PlayerRegistered& account, engine::Rng& rng, Network& network) {
  const std::size_t roll = rng.below(8);
  if (roll == 0) return network.post<actors::BanRequest>({account.name, true, {.reason = "Flooding"}});
  if (roll < 3) return network.post<actors::RenameRequest>({account.name, fmt::format("r{}", rng.below(30))});
  if (roll == 3) return network.post<actors::IssueKeyRequest>({account.name});
  if (roll == 4) return network.post<actors::SettingsRequest>({!rng.one_in(4)});
  if (!seen.accounts.bans.empty())
    network.post<actors::BanRequest>({seen.accounts.at(seen.accounts.bans.begin()->first).name, false});
}

void steer(const events::Tournament& tournament, events::PlayerId player, engine::Rng& rng, Network& network) {
  Steer action = rng.pick(std::array{Steer::pause, Steer::remove, Steer::add, Steer::reinstate, Steer::reinstate});
  if (tournament.steering.is_paused && rng.one_in(2)) action = Steer::resume;
  if (rng.one_in(30)) action = Steer::void_all;
  if (action != Steer::add && !tournament.entrants.empty()) player = rng.pick(tournament.entrants).player;
  const events::Act act = rng.one_in(3) ? events::Act::of(tournament.creator.value()) : events::Act{};
  network.post<actors::SteerTournamentRequest>({action, tournament.id, act, player, rng.one_in(6)});
}

}  // namespace

void act_as_the_organiser(const Ledger& seen, engine::Rng& rng, Network& network) {
  if (seen.accounts.players.empty()) return;
  const events::PlayerRegistered& account = rng.pick(seen.accounts.players);
  const std::size_t roll = rng.below(4);
  if (roll == 0) return moderate(seen, account, rng, network);
  if (roll == 1 && !seen.games().empty()) {
    const events::Game& game = rng.pick(seen.games());
    return network.post<actors::VoidGameRequest>(
        {.tournament = tournament_of(game.setup.origin), .game = game.id(), .replay = rng.one_in(2)});
  }
  // A strong house level would spend the seed's time on its searches.
  if (!seen.tournaments.all.empty() && account.house_level <= 2)
    steer(seen.tournaments.all[rng.below(seen.tournaments.all.size())], account.player, rng, network);
}

void wind_everything_up(const Ledger& seen, Network& network) {
  for (const events::Tournament& tournament : seen.tournaments.all) {
    if (tournament.steering.is_paused) network.post<actors::SteerTournamentRequest>({Steer::resume, tournament.id});
    if (tournament.is_ladder() && !tournament.is_over())
      network.post<actors::ChangeTournamentRequest>(
          {events::ChangeTournament::Action::cancel, tournament.id, tournament.creator});
  }
}

}  // namespace hnefatafl::test
