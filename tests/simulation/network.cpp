#include "tests/simulation/network.h"

namespace hnefatafl::test {

bool Network::deliver_one(const Simulation& server) {
  if (unsent_.empty()) return false;
  std::swap(unsent_.back(), unsent_[rng_.below(unsent_.size())]);
  const ErrandPtr errand = unsent_.back();
  const bool comes_twice = rng_.one_in(10);
  if (!comes_twice) unsent_.pop_back();
  unanswered_.push_back(errand);
  errand->send(server, errand);
  return true;
}

void Network::take(const ErrandPtr& errand, const actors::MovesRequest::Question& moves,
                   const Answer<actors::MovesRequest::Value>& answer) {
  if (answer.refusal) unsettled_.push_back({errand, answer.as_of, true});
  for (std::size_t i = 0; i < answer.value.size(); ++i) {
    // The games have gone on while the rest of the batch was played.
    unsettled_.emplace_back(hear(i == 0 ? errand : nullptr, moves.at(i), answer.value[i])).agrees = nullptr;
  }
}

void Network::settle(const events::Log& log, const Ledger& live, const Ledger& disk) {
  for (Heard& heard : std::exchange(unsettled_, {})) {
    if (heard.is_unavailable || log.was_dropped(heard.as_of)) {
      if (heard.errand && rng_.one_in(2)) unsent_.push_back(heard.errand);
      continue;
    }
    if (const auto check = std::exchange(heard.agrees, nullptr))
      require(check(live), "an answer as of event {} is not what the fold of the log gives", heard.as_of.seq);
    if (heard.as_of.seq > log.head(events::Head::committed)) {
      unsettled_.push_back(std::move(heard));
    } else if (heard.is_kept) {
      require(heard.is_kept(disk), "a write acknowledged as of event {} is not on disk", heard.as_of.seq);
      ++acknowledged_;
    }
  }
}

void Network::cut() {
  require(unanswered_.empty(), "{} requests were never answered", unanswered_.size());
  for (const Heard& heard : std::exchange(unsettled_, {})) {
    if (heard.errand) unsent_.push_back(heard.errand);
  }
}

}  // namespace hnefatafl::test
