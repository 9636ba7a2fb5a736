#include "engine/util/cpu.h"

namespace hnefatafl::engine {
namespace {

std::vector<InstructionSet> detect() {
  std::vector sets{InstructionSet::portable};
#ifdef __x86_64__
  const auto has_all = [](auto... features) { return (static_cast<bool>(features) && ...); };
  if (!has_all(__builtin_cpu_supports("avx2"), __builtin_cpu_supports("bmi"), __builtin_cpu_supports("bmi2"),
               __builtin_cpu_supports("popcnt")))
    return sets;
  sets.push_back(InstructionSet::avx2);
  if (has_all(__builtin_cpu_supports("avx512f"), __builtin_cpu_supports("avx512bw"), __builtin_cpu_supports("avx512vl"),
              __builtin_cpu_supports("avx512vpopcntdq")))
    sets.push_back(InstructionSet::avx512);
#endif
  return sets;
}

}  // namespace

const std::vector<InstructionSet>& instruction_sets() {
  static const std::vector<InstructionSet> sets = detect();
  return sets;
}

}  // namespace hnefatafl::engine
