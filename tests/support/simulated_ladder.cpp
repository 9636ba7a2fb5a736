#include "tests/support/simulated_ladder.h"

#include <algorithm>

#include "events/ladder/scale.h"

namespace hnefatafl::test {
namespace {

using namespace events;

constexpr TournamentId kLadder{1};
constexpr std::size_t kShortestGameMs = 10'000;
constexpr std::size_t kLongestGameMs = 40'000;

/// The mean length of a visit, and of an absence, in the ladder's games.
constexpr std::size_t kGamesInAVisit = 400;
constexpr std::size_t kGamesInAnAbsence = 200;

}  // namespace

SimulatedLadder::SimulatedLadder(const Style& style, std::uint64_t seed) : style_(style), rng_(seed) {
  for (Event& house : decide(Accounts{}, OpenHouse{}).events) {
    const auto& registered = std::get<PlayerRegistered>(house);
    bots_.push_back({registered.player, house_elo(registered.house_level.value())});
    record(std::move(house));
  }
  const CreateTournament command{
      .rules = {.name = "Ladder", .format = TournamentFormat::ladder, .clock = {std::chrono::minutes(1)}}};
  for (Event& event : decide(all_, command).events) record(std::move(event));
}

std::size_t SimulatedLadder::add_bot(double elo, bool comes_and_goes) {
  const PlayerId player{static_cast<std::uint32_t>(bots_.size() + 1)};
  bots_.push_back({player, elo, comes_and_goes});
  record(PlayerRegistered{player, std::to_string(bots_.size())});
  record(TournamentJoined{kLadder, player});
  return bots_.size() - 1;
}

void SimulatedLadder::record(Event event) { evolve(all_, {++seq_, now_, std::move(event)}); }

void SimulatedLadder::start(GameStarted started) {
  started.game = GameId{number_of(all_.last_game) + 1};
  const Slot slot = ladder_slot_of(started.origin).value();
  const auto elo_of = [&](engine::Side side) { return bots_[number_of(started.seats[side].player) - 1].elo; };
  unsigned of_attackers = 0;
  if (slot.game % 2 == 0) {
    const unsigned pair = play_pair(elo_of(engine::Side::attackers) - elo_of(engine::Side::defenders), style_, rng_);
    of_attackers = (pair + (rng_.one_in(2) ? 1U : 0U)) / 2;
    second_games_[slot.meeting] = pair - of_attackers;
  } else {
    of_attackers = 2 - second_games_.at(slot.meeting);
  }
  using enum engine::Status;
  const engine::Outcome outcome{std::array{defenders_win, draw, attackers_win}.at(of_attackers),
                                engine::EndReason::agreement};
  under_way_.emplace(now_ + Millis(kShortestGameMs + rng_.below(kLongestGameMs - kShortestGameMs)),
                     GameEnded{started.game, outcome});
  record(started);
}

/// Everyone who is present gets an opponent by lot, the house among them, for both games of a pair.
void SimulatedLadder::start_a_random_round() {
  std::vector<std::uint32_t> places;
  for (std::uint32_t place = 0; place < bots_.size(); ++place) {
    if (!bots_[place].is_present) continue;
    places.push_back(place);
    std::swap(places.back(), places[rng_.below(places.size())]);
  }
  for (std::size_t i = 0; i + 1 < places.size(); i += 2) {
    if (std::max(places[i], places[i + 1]) < kHouseLevels) continue;
    for (int game = 0; game < 2; ++game) start(ladder_game(all_, ladder(), places[i], places[i + 1]));
  }
}

void SimulatedLadder::pass_until(Instant time) {
  const auto span = static_cast<double>((time - now_).count());
  for (std::size_t place = kHouseLevels; place < bots_.size(); ++place) {
    if (!bots_[place].is_present) continue;
    time_present_ += span;
    if (ladder().entrants[place].playing > 0) time_playing_ += span;
  }
  now_ = time;
}

void SimulatedLadder::play_one(Pairing pairing) {
  const auto is_present = [this](PlayerId player, Instant /*since*/) {
    return bots_[number_of(player) - 1].is_present;
  };
  const auto come_and_go = [this] {
    for (Bot& bot : bots_) {
      if (bot.comes_and_goes && rng_.one_in(bot.is_present ? kGamesInAVisit : kGamesInAnAbsence))
        bot.is_present = !bot.is_present;
    }
  };
  come_and_go();
  while (pairing == Pairing::at_random && under_way_.empty()) {
    start_a_random_round();
    if (under_way_.empty()) come_and_go();
  }
  while (pairing == Pairing::real) {
    const Decision decision = pairer_.advance(all_, {kLadder}, is_present, now_);
    const auto look = pairer_.next_look();
    if (!decision.events.empty()) {
      start(std::get<GameStarted>(decision.events[0]));
    } else if (look && (under_way_.empty() || *look < under_way_.begin()->first)) {
      pass_until(*look);
    } else if (under_way_.empty()) {
      come_and_go();
    } else {
      break;
    }
  }
  pass_until(under_way_.begin()->first);
  const GameEnded ended = under_way_.extract(under_way_.begin()).mapped();
  for (const engine::Side side : engine::kSides) ++bots_[all_.games.at(ended.game).places[side]].games;
  record(ended);
}

std::vector<std::optional<engine::EloEstimate>> SimulatedLadder::ratings() const {
  std::vector<std::optional<engine::EloEstimate>> all(bots_.size());
  for (const Standings::Row& row : standings_of(ladder()).rows) all[number_of(row.entrant.player) - 1] = row.rating;
  return all;
}

}  // namespace hnefatafl::test
