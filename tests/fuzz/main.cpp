// libFuzzer's way in. FUZZ_TARGET names the target.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "engine/util/ascii.h"
#include "engine/util/rng.h"
#include "tests/fuzz/targets.h"

namespace hnefatafl::test {
namespace {

std::string_view target_name() {
  static const char* const name = std::getenv("FUZZ_TARGET");
  return name == nullptr ? "" : name;
}

void set_number(std::string& line, std::string_view label, std::size_t number) {
  const std::size_t found = line.find(label);
  if (found == std::string::npos) return;
  const std::size_t start = found + label.size();
  line.replace(start, line.find_first_not_of("0123456789", start) - start, std::to_string(number));
}

/// Drops, copies or swaps events, and numbers them again. Changing bytes would almost never get that far.
std::string shuffle_events(std::string_view text, engine::Rng rng) {
  std::vector<std::string> lines;
  while (!text.empty()) lines.emplace_back(engine::take_until(text, "\n"));
  if (lines.size() < 2) return {};
  const auto any_event = [&] { return lines.begin() + 1 + static_cast<std::ptrdiff_t>(rng.below(lines.size() - 1)); };
  switch (rng.below(4)) {
    case 0: lines.erase(any_event()); break;
    case 1: lines.erase(any_event(), lines.end()); break;
    case 2: lines.insert(any_event(), std::string(*any_event())); break;
    default: std::iter_swap(any_event(), any_event());
  }
  set_number(lines[0], R"("events":)", lines.size() - 1);
  std::string shuffled;
  for (std::size_t seq = 0; std::string & line : lines) {
    set_number(line, R"("seq":)", seq++);
    shuffled.append(line).append("\n");
  }
  return shuffled;
}

}  // namespace
}  // namespace hnefatafl::test

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most, unsigned seed) {
  using namespace hnefatafl;
  const bool shuffles = test::target_name() == "export" && seed % 2 == 0;
  const std::string shuffled = shuffles ? test::shuffle_events({data, size}, engine::Rng(seed)) : "";
  return shuffled.empty() ? LLVMFuzzerMutate(data, size, most) : shuffled.copy(data, most);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const auto target = hnefatafl::test::kFuzzTargets.at(std::string(hnefatafl::test::target_name()));
  target({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
