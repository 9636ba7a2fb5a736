#include "events/tournament/sprt_sample.h"

#include <cassert>
#include <span>

namespace hnefatafl::events {

void SprtSample::add(std::uint32_t pair, PairScore score) {
  early_.emplace(pair, score);
  while (const auto next = early_.extract(next_pair_)) {
    ++next_pair_;
    if (!next.mapped()) continue;
    scores_.push_back(static_cast<std::uint8_t>(*next.mapped()));
    ++counts_.counts.at(scores_.back());
  }
}

SprtEnded SprtSample::judge(TournamentId tournament, const engine::Sprt& sprt, std::size_t undecided) const {
  assert(undecided <= size());
  const std::span fresh = std::span(scores_).subspan(undecided);
  SprtEnded ended{tournament, std::nullopt, counts_};
  for (const std::uint8_t score : fresh) --ended.pairs.counts.at(score);
  for (const std::uint8_t score : fresh) {
    ++ended.pairs.counts.at(score);
    ended.verdict = sprt.verdict(ended.pairs);
    if (ended.verdict) break;
  }
  return ended;
}

}  // namespace hnefatafl::events
