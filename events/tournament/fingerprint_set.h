#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

namespace hnefatafl::events {

/// A set that takes 8 bytes a member: a sorted array, into which the newest are merged now and then.
struct FingerprintSet {
  static constexpr std::size_t kMostUnmerged = 4096;

  std::vector<std::uint64_t> merged;
  std::set<std::uint64_t> newest;

  /// Says whether it is new.
  bool insert(std::uint64_t fingerprint) {
    if (std::ranges::binary_search(merged, fingerprint) || !newest.insert(fingerprint).second) return false;
    if (newest.size() == kMostUnmerged) {
      const auto middle = merged.insert(merged.end(), newest.begin(), newest.end());
      std::inplace_merge(merged.begin(), middle, merged.end());
      newest.clear();
    }
    return true;
  }
};

}  // namespace hnefatafl::events
