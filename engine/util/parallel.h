#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

namespace hnefatafl::engine {

inline int cores() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

/// Calls `work(i)` for each i below `count`, on this thread and `threads - 1` others. `work` must not throw.
template <class Work>
void parallel_for(std::size_t count, int threads, const Work& work) {
  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    for (std::size_t i = next++; i < count; i = next++) work(i);
  };
  std::vector<std::jthread> helpers;
  for (int i = 1; i < threads; ++i) helpers.emplace_back(drain);
  drain();
}

}  // namespace hnefatafl::engine
