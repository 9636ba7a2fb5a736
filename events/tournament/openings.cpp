#include "events/tournament/openings.h"

#include <numeric>

#include "engine/book/book.h"
#include "engine/rules/fen.h"

namespace hnefatafl::events {
namespace {

/// Each lap of the book after the first adds random plies. Two keep an opening balanced, but would give duplicates
/// after more laps than this.
constexpr std::size_t kLapsWithTwoPlies = 8;

/// A ladder's meetings have no length, so they begin this far apart in the book. It is a prime.
constexpr std::uint32_t kLadderStride = 383;

/// The seed chooses a start and a stride. The stride is coprime to the book's size, so a lap visits every opening once.
const engine::Position& from_book(const std::vector<engine::Position>& book, std::uint32_t seed, std::uint64_t number) {
  engine::Rng rng(seed);
  const std::size_t first = rng.below(book.size());
  std::size_t stride = rng.below(book.size());
  while (std::gcd(stride, book.size()) != 1) ++stride;
  return book[(first + number * stride) % book.size()];
}

}  // namespace

engine::Position opening_of(const TournamentRules& rules, std::uint32_t meeting, std::uint32_t pair) {
  const std::uint64_t number =
      std::uint64_t{meeting} * (rules.is_ladder() ? kLadderStride : rules.games_per_pair / 2) + pair;
  const engine::Rng rng(std::uint64_t{rules.seed} << 32 | number);
  if (!rules.openings.empty())
    return after_random_plies(rules.openings[number % rules.openings.size()], rules.random_plies.value_or(0), rng);
  if (rules.random_plies) return after_random_plies(engine::start_position(rules.variant), *rules.random_plies, rng);
  const std::vector<engine::Position>& book = engine::built_in_book(rules.variant);
  const std::size_t lap = pair / book.size();
  const std::size_t plies = lap <= kLapsWithTwoPlies ? 2 : 4;
  return after_random_plies(from_book(book, rules.seed, number), lap == 0 ? 0 : plies, rng);
}

}  // namespace hnefatafl::events
