#pragma once

#include <chrono>
#include <functional>
#include <stdexcept>
#include <thread>

namespace hnefatafl::test {

/// Waits until the condition holds. Throws after a minute.
inline void eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("the condition never held");
    std::this_thread::yield();
  }
}

}  // namespace hnefatafl::test
