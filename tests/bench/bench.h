// What the benchmarks share.

#pragma once

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hnefatafl::test {

using Stopwatch = std::chrono::steady_clock;

inline double seconds_since(Stopwatch::time_point start) {
  return std::chrono::duration<double>(Stopwatch::now() - start).count();
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// One run of a benchmark: its `--name VALUE` arguments, and whether it has met its targets.
class Bench {
 public:
  /// Gives the exit status: 1 if a target was missed, and 2 if the benchmark could not run.
  static int run(int argc, char** argv, const std::vector<std::string>& names,
                 const std::function<void(Bench&)>& body) {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    rlimit descriptors{};
    getrlimit(RLIMIT_NOFILE, &descriptors);
    descriptors.rlim_cur = descriptors.rlim_max;
    setrlimit(RLIMIT_NOFILE, &descriptors);
    try {
      Bench bench;
      for (int i = 1; i < argc; i += 2) {
        if (i + 1 == argc || std::ranges::count(names, argv[i]) == 0)
          throw std::invalid_argument(fmt::format("the options, each with a value, are [{}]", fmt::join(names, " ")));
        bench.options_[argv[i]] = argv[i + 1];
      }
      body(bench);
      return bench.all_met_ ? 0 : 1;
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s\n", error.what());
      return 2;
    }
  }

  std::optional<std::string> option(const std::string& name) const {
    return options_.contains(name) ? std::optional(options_.at(name)) : std::nullopt;
  }

  /// The command of a program to compare with. Says so if none was given.
  std::optional<std::string> peer(const std::string& name) const {
    if (!option(name)) fmt::print("SKIPPED: the comparison that needs {}\n", name);
    return option(name);
  }

  /// Runs each part, or the one that `--only` names.
  void run_parts(const std::vector<std::pair<std::string, std::function<void(Bench&)>>>& parts) {
    const auto only = option("--only");
    if (only && std::ranges::none_of(parts, [&only](const auto& part) { return part.first == only; }))
      throw std::invalid_argument("there is no part named " + *only);
    for (const auto& [name, part] : parts) {
      if (only.value_or(name) == name) part(*this);
    }
  }

  void at_least(std::string_view what, double measured, double target) {
    judge(what, measured, "at least", target, measured >= target);
  }
  void at_most(std::string_view what, double measured, double target) {
    judge(what, measured, "at most", target, measured <= target);
  }

 private:
  void judge(std::string_view what, double measured, std::string_view bound, double target, bool is_met) {
    fmt::print("{}: {:.2f} (target: {} {}){}\n", what, measured, bound, target, is_met ? "" : " MISSED");
    all_met_ = all_met_ && is_met;
  }

  std::map<std::string, std::string> options_;
  bool all_met_ = true;
};

}  // namespace hnefatafl::test
