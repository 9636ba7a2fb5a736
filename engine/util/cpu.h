#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace hnefatafl::engine {

/// The hot loops are written once and compiled for each of these. All give the same results.
enum class InstructionSet : std::uint8_t { portable, avx2, avx512 };

inline constexpr std::array<std::string_view, 3> kInstructionSetNames{"portable", "avx2", "avx512"};

constexpr std::string_view name_of(InstructionSet set) {
  return kInstructionSetNames.at(static_cast<std::size_t>(set));
}

/// Those that this processor runs, the fastest last.
const std::vector<InstructionSet>& instruction_sets();

inline InstructionSet best_instruction_set() { return instruction_sets().back(); }

// `flatten` puts all that the kernel calls inside these functions. So no shared function is ever compiled with
// instructions that a processor may lack, as it could be in a file with its own -m flags.
namespace compiled {

template <class Kernel>
[[gnu::flatten, gnu::noinline]] auto portable(const Kernel& kernel) {
  return kernel();
}

#ifdef __x86_64__
template <class Kernel>
[[gnu::flatten, gnu::target("avx2,bmi,bmi2,popcnt")]] auto avx2(const Kernel& kernel) {
  return kernel();
}

template <class Kernel>
[[gnu::flatten, gnu::target("avx512f,avx512bw,avx512vl,avx512vpopcntdq,bmi,bmi2,popcnt")]] auto avx512(
    const Kernel& kernel) {
  return kernel();
}
#endif

}  // namespace compiled

/// Runtime dispatch: runs `kernel` as compiled for one of `instruction_sets()`.
template <class Kernel>
auto run_with([[maybe_unused]] InstructionSet set, const Kernel& kernel) {
#ifdef __x86_64__
  if (set == InstructionSet::avx512) return compiled::avx512(kernel);
  if (set == InstructionSet::avx2) return compiled::avx2(kernel);
#endif
  return compiled::portable(kernel);
}

}  // namespace hnefatafl::engine
