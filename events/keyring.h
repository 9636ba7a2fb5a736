#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "events/ids.h"

namespace hnefatafl::events {

/// The hashes of the players' keys. They stay out of the log, which is public. Thread-safe.
class Keyring {
 public:
  using Hash = std::array<unsigned char, 32>;

  struct Entry {
    PlayerId player{};
    Hash hash{};
  };

  /// Makes a random key for the player. It cannot be read back later.
  std::string issue(PlayerId player);

  void add(const Entry& entry);

  /// The entries in the order that they came, without the first `skipped`.
  std::vector<Entry> entries(std::size_t skipped = 0) const;

  std::optional<PlayerId> owner_of(std::string_view key) const;

 private:
  static Hash hash_of(std::string_view key);

  mutable std::mutex mutex_;
  std::map<Hash, PlayerId> owners_;
  std::vector<Entry> entries_;
};

}  // namespace hnefatafl::events
