#include "actors/runtime/memory_gauge.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "actors/runtime/diagnostics.h"
#include "engine/util/ascii.h"

namespace hnefatafl::actors {

MemoryGauge::MemoryGauge() : statm_(::open("/proc/self/statm", O_RDONLY | O_CLOEXEC)) {}

std::size_t MemoryGauge::resident_bytes() const {
  std::array<char, 128> bytes{};
  const ssize_t size = ::pread(statm_.get(), bytes.data(), bytes.size(), 0);
  std::string_view numbers(bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  engine::take_word(numbers);
  const auto pages =
      engine::parse_number<std::size_t>(engine::take_word(numbers), 0, std::numeric_limits<std::size_t>::max());
  return pages.value_or(0) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

bool MemoryGauge::has_reached(std::size_t limit, std::size_t active_games) {
  constexpr std::size_t kBytesToFinishGame = 4096;
  const bool is_full = resident_bytes() + active_games * kBytesToFinishGame >= limit;
  if (had_reached_.exchange(is_full) != is_full) {
    report(Severity::warning,
           is_full
               ? fmt::format("memory has reached {} MiB; new accounts, games and tournaments are refused", limit >> 20)
               : "memory is below its limit again");
  }
  return is_full;
}

}  // namespace hnefatafl::actors
