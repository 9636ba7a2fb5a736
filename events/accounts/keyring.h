#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "events/support/ids.h"

namespace hnefatafl::events {

/// The hashes of the players' keys. They stay out of the log, which is public. Thread-safe.
class Keyring {
 public:
  using Hash = std::array<unsigned char, 32>;

  struct Entry {
    PlayerId player{};
    Hash hash{};
  };

  struct NewKey {
    std::string key;  ///< It cannot be read back from the entry.
    Entry entry;
  };

  /// A random key, which works once its entry is in a keyring.
  static NewKey make_key(PlayerId player);

  void add(const Entry& entry);

  /// Makes this the player's only key. It does not join `entries`, so the caller stores it.
  void replace(const Entry& entry);

  /// The entries in the order that they were added, without the first `skipped`.
  std::vector<Entry> entries(std::size_t skipped = 0) const;

  std::optional<PlayerId> owner_of(std::string_view key) const;

 private:
  static Hash hash_of(std::string_view key);

  mutable std::mutex mutex_;
  std::map<Hash, PlayerId> owners_;
  std::multimap<PlayerId, Hash> hashes_;
  std::vector<Entry> entries_;
};

}  // namespace hnefatafl::events
