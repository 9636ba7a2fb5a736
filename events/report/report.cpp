#include "events/report/report.h"

#include "engine/util/hash.h"

namespace hnefatafl::events {
namespace {

std::uint64_t fingerprint_of_play(const Game& game) {
  const GameStarted& setup = game.setup;
  std::uint64_t hash = engine::hash_of(game.outcome->describe());
  const auto add = [&hash](auto number) { hash = engine::mix(hash + static_cast<std::uint64_t>(number)); };
  add(opening_of(setup.terms.start).value_or(engine::OpeningId{}));
  for (const engine::Side side : engine::kSides) add(setup.seats[side].player);
  for (const engine::Move move : game.moves) add(move.from.index() * engine::kSquareCount + move.to.index());
  return hash;
}

void add_habits(Report& report, const History& history, engine::Side side, bool is_distinct) {
  const auto found = find_lapses(history.legal_part());
  for (std::size_t index = 0; index < kHabitNames.size(); ++index) {
    const auto habit = static_cast<Habit>(index);
    HabitRecord& record = report.habits[habit];
    const Lapses& own = found[side][habit];
    const Lapses& theirs = found[opponent_of(side)][habit];
    if (is_distinct) {
      record.own[side].add_game(own.hits, own.chances);
      record.opponents[opponent_of(side)].add_game(theirs.hits, theirs.chances);
    }
    if (own.hits == 0) continue;
    const GamePly at{history.game.id(), own.last_ply};
    const bool has_won = history.game.status() == win_for(side);
    record.examples.add(at, has_won ? 0 : 1);
    if (!has_won) record.not_won.add(at);
  }
}

}  // namespace

Tally GameGroup::distinct_total() const {
  Tally sum;
  for (const auto& [stratum, games] : distinct) sum += games;
  return sum;
}

void GameGroup::add(const GameGroup& more) {
  tally += more.tally;
  for (const auto& [stratum, games] : more.distinct) distinct[stratum] += games;
  examples.add(more.examples);
  newest = std::max(newest, more.newest);
}

void Report::add_game(const History& history) {
  const Game& game = history.game;
  if (!game.outcome || !game.outcome->counts() || game.is_voided) {
    ++left_out;
    return;
  }
  const engine::Side side = game.side_of(player).value();
  const PlayerId opponent = game.setup.seats[opponent_of(side)].player;
  const unsigned half_points = engine::half_points(game.status(), side);
  const bool is_distinct = fingerprints.insert(fingerprint_of_play(game));

  GameGroup one{.newest = game.id()};
  ++one.tally.of(half_points);
  if (is_distinct) one.distinct[{opponent, side}] = one.tally;
  one.examples.add({game.id(), static_cast<std::uint32_t>(game.moves.size())}, -std::int64_t{half_points});
  for (GameGroup* group : {&total, &by_side[side], &by_opponent[opponent], &by_ending[game.outcome->reason],
                           &by_opening[opening_of(game.setup.terms.start)], &by_seat[seat_in(game.setup.origin)]})
    group->add(one);

  add_habits(*this, history, side, is_distinct);
  timing.add_game(history, side);
  mishaps.add_game(history, side);
}

AskVersions Report::ask_versions() const {
  AskVersions question{player, {}};
  for (const auto& [seat, games] : by_seat) question.seats.push_back(seat);
  return question;
}

void Report::name_versions(const std::vector<VersionName>& answer) {
  by_version.clear();
  auto name = answer.begin();
  for (const auto& [seat, games] : by_seat) by_version[*name++].add(games);
}

}  // namespace hnefatafl::events
