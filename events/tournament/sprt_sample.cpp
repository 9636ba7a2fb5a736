#include "events/tournament/sprt_sample.h"

#include <cassert>
#include <span>
#include <utility>

namespace hnefatafl::events {

void SprtSample::add(std::uint32_t pair, PairScore score) {
  if (pair >= size()) early_.emplace(pair, score);
  while (const auto next = early_.extract(static_cast<std::uint32_t>(size()))) {
    scores_.push_back(static_cast<std::uint8_t>(next.mapped().value_or(kLeftOut)));
    if (next.mapped()) ++counts_.counts.at(scores_.back());
  }
}

void SprtSample::drop(std::uint32_t pair) {
  early_.erase(pair);
  if (pair >= size()) return add(pair, std::nullopt);
  if (const std::uint8_t score = std::exchange(scores_[pair], kLeftOut); score != kLeftOut) --counts_.counts.at(score);
}

SprtEnded SprtSample::judge(TournamentId tournament, const engine::Sprt& sprt, std::size_t undecided) const {
  assert(undecided <= size());
  const std::span fresh = std::span(scores_).subspan(undecided);
  SprtEnded ended{tournament, std::nullopt, counts_};
  for (const std::uint8_t score : fresh) {
    if (score != kLeftOut) --ended.pairs.counts.at(score);
  }
  for (const std::uint8_t score : fresh) {
    if (score == kLeftOut) continue;
    ++ended.pairs.counts.at(score);
    ended.verdict = sprt.verdict(ended.pairs);
    if (ended.verdict) break;
  }
  return ended;
}

}  // namespace hnefatafl::events
