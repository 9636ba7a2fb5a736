#include "engine/search/search.h"

#include <cassert>
#include <thread>

#include "engine/search/search_thread.h"

namespace hnefatafl::engine {

Searcher::Searcher(const SearchSettings& settings)
    : network_(settings.network), table_(std::make_unique<TranspositionTable>(settings.table_bytes)) {
  for (int i = 0; i < settings.threads; ++i) threads_.push_back(std::make_unique<SearchThread>(*table_));
}

Searcher::~Searcher() = default;

void Searcher::clear() {
  table_->clear();
  for (const auto& thread : threads_) thread->clear();
}

// Lazy SMP: helpers search the same position, and help only through what they leave in the transposition table.
SearchReport Searcher::search(const GameSoFar& game, const SearchLimits& limits) {
  assert(!outcome_of(game));
  const Network& network = network_ != nullptr ? *network_ : built_in_network(game.position.variant);
  table_->new_search();
  std::atomic<std::uint64_t> nodes = 0;
  std::vector<std::jthread> helpers;
  for (std::size_t i = 1; i < threads_.size(); ++i) {
    helpers.emplace_back([&, i](const std::stop_token& stop) {
      threads_[i]->search(game, network,
                          {.must_stop = [&stop] { return stop.stop_requested(); },
                           .only = limits.only,
                           .noise = limits.noise,
                           .seed = limits.seed},
                          nodes);
    });
  }
  SearchReport report = threads_.front()->search(game, network, limits, nodes);
  for (std::jthread& helper : helpers) helper.request_stop();
  return report;
}

}  // namespace hnefatafl::engine
